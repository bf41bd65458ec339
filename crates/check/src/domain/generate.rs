//! The domains that flags can name.

use super::numerators::{Numerators, bytes_of};
use super::points::{Domain, check_size_up_to};
use crate::control::{Context, Purpose, Stream};
use crate::error::{Result, refuse};
use crate::limits;
use dashu_int::{IBig, UBig};
use hashbrown::HashSet;

/// A family of domains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// Seeded random points of the cube [0, 2^24)^d, in general position.
    Uniform,
    /// {0, …, k − 1}^d, the last coordinate fastest.
    Grid,
    /// {0, 1}^d, the last coordinate fastest.
    Cube,
    /// The points (t, t², …, t^d) for t = 0, …, m − 1.
    Moment,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[Self::Uniform, Self::Grid, Self::Cube, Self::Moment];

    /// Its name in settings and results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Grid => "grid",
            Self::Cube => "cube",
            Self::Moment => "moment",
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

/// The largest prime below 2^24. Small enough for planar predicates to fit 64 bits.
const PRIME: usize = 16_777_213;

/// Only the moment curve's numbers can need more than a machine word.
fn check_size(shape: Shape, d: usize, m: usize) -> Result<()> {
    let coordinates = match shape {
        Shape::Moment => limits::COORDINATES,
        Shape::Uniform | Shape::Grid | Shape::Cube => limits::GENERATED_COORDINATES,
    };
    check_size_up_to(d, m, coordinates)
}

impl Domain {
    /// The m points of `shape` in R^d. Only [`Shape::Uniform`] uses the seed.
    pub fn generate(shape: Shape, d: usize, m: usize, seed: u64) -> Result<Self> {
        Self::generate_within(shape, d, m, seed, &Context::default())
    }

    /// The memory that [`Self::generate`] takes, or 0 if it would refuse.
    #[doc(hidden)]
    pub fn bytes_to_generate(shape: Shape, d: usize, m: usize) -> usize {
        let bits = |power: usize| power * m.next_power_of_two().ilog2() as usize;
        match shape {
            _ if check_size(shape, d, m).is_err() => 0,
            Shape::Moment if check_moment_curve(d, m).is_err() => 0,
            Shape::Moment if bits(d) >= 64 => m * (1..=d).map(bits).map(bytes_of).sum::<usize>(),
            _ => d * m * size_of::<i64>(),
        }
    }

    #[doc(hidden)]
    pub fn generate_within(
        shape: Shape,
        d: usize,
        m: usize,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        check_size(shape, d, m)?;
        let numerators = match shape {
            Shape::Uniform => uniform(d, m, seed, context)?,
            Shape::Grid => grid(d, m, grid_side(d, m)?),
            Shape::Cube if m.is_power_of_two() && m.ilog2() as usize == d => grid(d, m, 2),
            Shape::Cube => refuse!("the {d}-cube has 2^{d} points, not {m}; change `m` or `d`"),
            Shape::Moment => moment_curve(d, m, context)?,
        };
        let general_position = d == 1 || matches!(shape, Shape::Uniform | Shape::Moment);
        let denominators = vec![UBig::ONE; d];
        Ok(Self::from_parts(numerators, denominators, general_position))
    }
}

/// Coordinate j of a point is a_j·t^j + b_j modulo a prime, for its own random t. Any d + 1 points
/// have a Vandermonde determinant that is not 0 modulo the prime, so they are in general position
/// with no test; and the curve fills the cube evenly, by Weil's bound on exponential sums.
fn uniform(d: usize, m: usize, seed: u64, context: &Context) -> Result<Numerators> {
    let mut stream = Stream::new(seed, Purpose::Points, d as u64);
    let maps: Vec<_> = (0..d)
        .map(|_| {
            (
                1 + stream.below(PRIME - 1) as u64,
                stream.below(PRIME) as u64,
            )
        })
        .collect();
    let mut coordinates = Vec::with_capacity(d * m);
    let mut drawn = HashSet::with_capacity(m);
    let draws = std::iter::repeat_with(|| stream.below(PRIME));
    for t in draws.filter(|&t| drawn.insert(t as u32)).take(m) {
        if coordinates.len() % (1024 * d) == 1023 * d {
            context.check()?;
        }
        let mut power = 1;
        for (factor, offset) in &maps {
            power = power * t as u64 % PRIME as u64;
            coordinates.push(((factor * power + offset) % PRIME as u64) as i64);
        }
    }
    Ok(Numerators::Small(coordinates))
}

fn grid_side(d: usize, m: usize) -> Result<usize> {
    let (side, is_exact) = UBig::from(m).nth_root_with_exact(d);
    if !is_exact {
        refuse!(
            "{m} points do not fill a grid in {d} dimensions; give `m` as k^{d}, such as {side}^{d} = {}",
            side.pow(d)
        );
    }
    Ok(side.try_into().expect("a root of m is at most m"))
}

fn grid(d: usize, m: usize, side: usize) -> Numerators {
    let digits = |index: usize| {
        (0..d as u32)
            .rev()
            .map(move |place| (index / side.pow(place) % side) as i64)
    };
    Numerators::Small((0..m).flat_map(digits).collect())
}

fn check_moment_curve(d: usize, m: usize) -> Result<()> {
    if d * m.ilog2() as usize > 256 {
        refuse!(
            "the moment curve's coordinates would pass 2^256 at d = {d}, m = {m}; lower `d`, or give `domain=uniform`"
        );
    }
    Ok(())
}

fn moment_curve(d: usize, m: usize, context: &Context) -> Result<Numerators> {
    check_moment_curve(d, m)?;
    let mut numerators = Numerators::Small(Vec::new());
    for t in 0..m {
        context.check()?;
        let mut power = IBig::ONE;
        for _ in 0..d {
            power *= t;
            numerators.push(power.clone());
        }
    }
    Ok(numerators)
}
