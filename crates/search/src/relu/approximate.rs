//! Theorem 3.1: networks of width about 2N for a Hölder function on [0, 1]^d.
//!
//! The proof takes strips of width δ ≈ 1/N!, which a double loses from N = 14. The network's
//! height on the strips is in fact polynomial in N, so δ is too here; the strips are then measured.

use crate::construction::interpolate::{Knot, hinges, pad, through, two_layers};
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::network::{Layer, ReluNetwork};
use dashu_base::NthRoot;
use dashu_int::UBig;
use dashu_ratio::RBig;
use itertools::Itertools;

/// A function on [0, 1]^d, which may fail to be finite.
pub type Function<'a> = &'a (dyn Fn(&[f64]) -> Result<f64> + Sync);

/// The promise |f(x) − f(y)| ≤ ν·‖x − y‖^α.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Holder {
    /// The constant ν.
    pub nu: f64,
    /// The exponent α.
    pub alpha: f64,
}

impl Holder {
    #[doc(hidden)]
    pub fn checked(self) -> Result<Self> {
        if !(self.alpha > 0.0 && self.alpha <= 1.0) {
            refuse!(
                "α = {} is outside (0, 1]; give `alpha` above 0 and at most 1",
                self.alpha
            );
        }
        if !(1e-100..=1e100).contains(&self.nu) {
            refuse!(
                "ν = {:?} is out of range; give a positive `nu`, from 1e-100 to 1e100",
                self.nu
            );
        }
        Ok(self)
    }

    /// The theorem's bound on the L¹ error.
    pub fn bound(self, d: usize, n: usize) -> f64 {
        let factor = if d == 1 {
            1.0
        } else {
            libm::pow(2.0 * (d as f64).sqrt(), self.alpha)
        };
        2.0 * factor * self.nu * libm::pow(n as f64, -2.0 * self.alpha / d as f64)
    }
}

/// The network, and where its strips are: each axis has `side` equal cells, which end in a strip.
pub struct Approximant {
    pub network: ReluNetwork,
    pub d: usize,
    pub side: usize,
    pub delta: Rational,
}

fn ratio(above: usize, below: usize) -> RBig {
    RBig::from_parts(above.into(), below.into())
}

/// ⌊N^(2/d)⌋.
fn cells_on_an_axis(d: usize, n: usize) -> usize {
    usize::try_from(NthRoot::nth_root(&UBig::from(n * n), d)).expect("a root of N² is at most N²")
}

fn value_at(function: Function, point: &[RBig]) -> Result<RBig> {
    let value = function(&point.iter().map(|x| x.to_f64().value()).collect_vec())?;
    Ok(Rational::from_decimal(value)
        .expect("the function is finite")
        .0)
}

impl Approximant {
    pub fn check_size(d: usize, n: usize) -> Result<()> {
        if !(1..=limits::APPROXIMATION_DIMENSIONS).contains(&d) {
            refuse!(
                "the approximation takes `d` from 1 to {}, not {d}",
                limits::APPROXIMATION_DIMENSIONS
            );
        }
        if !(1..=limits::APPROXIMATION_N).contains(&n) {
            refuse!(
                "the approximation takes `n` from 1 to {}, not {n}",
                limits::APPROXIMATION_N
            );
        }
        Ok(())
    }

    /// No fewer than the network has.
    pub fn most_parameters(d: usize, n: usize) -> usize {
        let first = if d == 1 {
            0
        } else {
            2 * d * cells_on_an_axis(d, n)
        };
        first * (d + 1) + (2 * n + 4) * (2 * n + 5 + first)
    }

    pub fn new(function: Function, d: usize, n: usize, context: &Context) -> Result<Self> {
        Self::check_size(d, n)?;
        if d == 1 {
            Self::on_the_line(function, n, context)
        } else {
            Self::on_the_cube(function, d, n, context)
        }
    }

    /// Widths [2N, 2N + 1] through the values at i/N², and just before each i/N.
    fn on_the_line(function: Function, n: usize, context: &Context) -> Result<Self> {
        let delta = ratio(1, 16 * n.pow(3));
        let places = (0..=n * n)
            .map(|i| ratio(i, n * n))
            .chain((1..=n).map(|i| ratio(i, n) - &delta))
            .sorted();
        let sample = |x: RBig| Ok((x.clone(), value_at(function, &[x])?));
        let samples: Vec<Knot> = places.map(sample).collect::<Result<_>>()?;
        Ok(Self {
            network: two_layers(&samples, n, &[1.into()], context)?,
            d: 1,
            side: n,
            delta: Rational(delta),
        })
    }

    /// Widths [2d⌊N^(2/d)⌋, 2N + 2, 2N + 3]. The first layer numbers the cell that a point is in,
    /// with a staircase on each axis; the others pass through the values at the cells' corners.
    fn on_the_cube(function: Function, d: usize, n: usize, context: &Context) -> Result<Self> {
        let side = cells_on_an_axis(d, n);
        let delta = ratio(1, 16 * d * side * (n + 1).pow(2));
        let treads = (0..side).flat_map(|i| {
            [
                (ratio(i, side), i.into()),
                (ratio(i + 1, side) - &delta, i.into()),
            ]
        });
        let stairs: Vec<Knot> = treads.chain([(RBig::ONE, (side - 1).into())]).collect();
        let (rises, _) = through(&stairs);
        let (mut first, mut cell_number) = (Layer::of_units([]), Vec::new());
        let place_value = |axis: usize| side.pow((d - 1 - axis) as u32);
        for axis in 0..d {
            let layer = hinges(
                &stairs,
                &(0..d)
                    .map(|other| i64::from(other == axis).into())
                    .collect_vec(),
            );
            first.weights.extend(layer.weights);
            first.biases.extend(layer.biases);
            cell_number.extend(
                rises
                    .iter()
                    .map(|rise| Rational(&rise.0 * UBig::from(place_value(axis)))),
            );
        }
        let sample = |cell: usize| {
            let corner = (0..d)
                .map(|axis| ratio(cell / place_value(axis) % side, side))
                .collect_vec();
            Ok((cell.into(), value_at(function, &corner)?))
        };
        let mut samples: Vec<Knot> = (0..side.pow(d as u32)).map(sample).collect::<Result<_>>()?;
        pad(&mut samples, (n + 1) * (n + 2) + 1);
        let mut network = two_layers(&samples, n + 1, &cell_number, context)?;
        network.layers.insert(0, first);
        Ok(Self {
            network,
            d,
            side,
            delta: Rational(delta),
        })
    }
}
