//! The cases that an audit tries.

use super::statements::STATEMENTS;
use crate::census::Histogram;
use crate::commands::shared::check_seed;
use crate::control::Effort;
use crate::domain::Shape;
use crate::error::{Result, quoted, refuse};
use crate::limits;
use crate::lists::ascending;
use crate::setting::Setting;
use crate::theory::Level;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The settings of `audit`. It tries every combination of the lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audit {
    /// Decides the generated points.
    pub seed: u64,
    /// The shapes of the domains.
    pub shapes: Vec<Shape>,
    /// The dimensions.
    pub d: Vec<usize>,
    /// The numbers of points, up to 32.
    pub m: Vec<usize>,
    /// The numbers of units.
    pub n: Vec<usize>,
    /// The values of λ.
    pub lambda: Vec<f64>,
    /// The statements to try, from [`Self::statement_names`]; all of them if empty.
    pub statements: Vec<String>,
    /// Scales the work that one set may take. Larger sets are skipped, and counted.
    pub effort: f64,
}

impl Default for Audit {
    fn default() -> Self {
        Self {
            seed: 0,
            shapes: vec![Shape::Uniform, Shape::Moment],
            d: vec![1, 2, 3, 10],
            m: (1..=20).collect(),
            n: (1..=4).collect(),
            lambda: vec![0.1, 0.25, 0.5, 0.75, 0.9, 1.0],
            statements: Vec::new(),
            effort: 1.0,
        }
    }
}

impl Audit {
    pub(super) const COMMAND: &str = "audit";

    /// The names of the statements that can be tried.
    pub fn statement_names() -> impl Iterator<Item = &'static str> {
        STATEMENTS.iter().map(|statement| statement.name)
    }

    /// The settings with their lists in order, if they are in range.
    pub(super) fn checked(&self) -> Result<Self> {
        check_seed(self.seed)?;
        Effort::times(self.effort)?;
        for &lambda in &self.lambda {
            Level {
                lambda,
                ..Level::default()
            }
            .checked()?;
        }
        for name in &self.statements {
            if !Self::statement_names().contains(name.as_str()) {
                refuse!(
                    "there is no statement {}; give one of {}",
                    quoted(name),
                    Self::statement_names().join(", ")
                );
            }
        }
        let has_too_many_points = self.m.iter().any(|&m| Histogram::check_size(m).is_err());
        if has_too_many_points || self.n.iter().any(|&n| n > limits::UNITS) {
            refuse!(
                "an audit visits all 2^m functions; give `m` up to 32 and `n` up to {}",
                limits::UNITS
            );
        }
        if self.d.iter().any(|&d| d > limits::DIMENSIONS) {
            refuse!("an audit takes `d` up to {}", limits::DIMENSIONS);
        }
        Ok(Self {
            shapes: self
                .shapes
                .iter()
                .copied()
                .unique_by(Shape::to_string)
                .collect(),
            d: ascending(Setting::D, &self.d)?,
            m: ascending(Setting::M, &self.m)?,
            n: ascending(Setting::N, &self.n)?,
            ..self.clone()
        })
    }
}
