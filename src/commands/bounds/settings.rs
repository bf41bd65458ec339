//! The sizes at which the formulas are read.

use crate::commands::shared::{Subject, readouts};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::lists::ascending;
use crate::network::Readout;
use crate::setting::Setting;
use crate::store::Identity;
use crate::theory::{Case, Level};
use itertools::iproduct;
use serde::{Deserialize, Serialize};

/// The settings of `bounds`. There is one result for each d, m and output class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bounds {
    /// The dimensions.
    pub d: Vec<u64>,
    /// The numbers of points, up to 2^53.
    pub m: Vec<u64>,
    /// The numbers of units.
    pub n: Vec<u64>,
    /// The output classes.
    pub readout: Vec<Readout>,
    /// The values at which the statements are read.
    pub level: Level,
    /// The exponent of Eq. 9.
    pub r: f64,
    /// The size of any set of functions, in place of the counting bound.
    pub k: Option<Rational>,
    /// Also trace the range of Eq. 8 up to m, as in the paper's Figures 2 to 5.
    pub figures: bool,
}

impl Bounds {
    /// The formulas for m points of R^d, at these numbers of units.
    pub fn new(d: u64, m: u64, n: impl IntoIterator<Item = u64>) -> Self {
        Self {
            d: vec![d],
            m: vec![m],
            n: n.into_iter().collect(),
            readout: vec![Readout::Plain],
            level: Level::default(),
            r: 1.0,
            k: None,
            figures: false,
        }
    }

    pub(super) fn stored(&self) -> Result<Vec<BoundsSettings>> {
        let dimensions = ascending(Setting::D, &self.d)?;
        let sizes = ascending(Setting::M, &self.m)?;
        let n = ascending(Setting::N, &self.n)?;
        if dimensions.len() * sizes.len() * n.len() > limits::LIST {
            refuse!(
                "the lists make over {} cases; shorten `d`, `m` or `n`",
                limits::LIST
            );
        }
        let stored = |(d, m, readout)| {
            let settings = BoundsSettings {
                d,
                m,
                n: n.clone(),
                readout,
                level: self.level,
                r: self.r,
                k: self.k.clone(),
                figures: self.figures,
            };
            settings.check().map(|()| settings)
        };
        iproduct!(dimensions, sizes, readouts(&self.readout)?)
            .map(stored)
            .collect()
    }
}

/// The settings of one result of `bounds`, as it stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoundsSettings {
    /// The dimension.
    pub d: u64,
    /// The number of points.
    pub m: u64,
    /// The numbers of units, ascending.
    pub n: Vec<u64>,
    /// The output class.
    #[serde(default)]
    pub readout: Readout,
    /// The values at which the statements are read.
    #[serde(flatten)]
    pub level: Level,
    /// The exponent of Eq. 9.
    pub r: f64,
    /// The size that stands in for the counting bound.
    pub k: Option<Rational>,
    /// Whether the result has `curves`.
    pub figures: bool,
}

impl BoundsSettings {
    pub(super) const COMMAND: &str = "bounds";

    pub(super) fn case(&self, n: u64) -> Case {
        let Self { d, m, readout, .. } = *self;
        Case { d, m, n, readout }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.level.checked()?;
        for &n in self.n.iter().chain([&1]) {
            Case::new(self.d, self.m, n, self.readout)?;
        }
        if !(0.0..=100.0).contains(&self.r) {
            refuse!("r = {:?} is out of range; give `r` from 0 to 100", self.r);
        }
        if self.k.as_ref().is_some_and(|k| *k < 1.into()) {
            refuse!("a set has at least one member; give `k=1` or more");
        }
        Ok(())
    }

    pub(super) fn subject(&self) -> Subject {
        let identity = Identity::new(Self::COMMAND, None)
            .with("d", self.d)
            .with("m", self.m)
            .with("n", &self.n)
            .with("lambda", self.level.lambda)
            .with("p", self.level.p)
            .with("confidence", self.level.confidence)
            .with("r", self.r)
            .with("k", &self.k)
            .with("figures", self.figures);
        Subject::new(identity)
            .labelled(format!("d{}-m{}", self.d, self.m))
            .with_readout(self.readout)
    }
}
