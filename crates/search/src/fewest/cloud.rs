//! Points in floats, and the one move of a hyperplane among them: a line search over a pencil, as in
//! Murthy, Kasif and Salzberg, *A system for induction of oblique decision trees*.

use crate::control::Stream;
use itertools::Itertools;

/// No point is nearer a unit's hyperplane than this share of its coefficients' total size. Rounding
/// the points and the coefficients to 24 bits then changes no side.
const CLEARANCE: f64 = 1.0 / (1 << 22) as f64;
/// A turn ends only in a gap of at least this width, in radians. A narrower one seldom clears.
const LEAST_GAP: f64 = 16.0 * CLEARANCE;
/// The reach of a turn that may pass every point: within 0.06° of a right angle.
const FULL_REACH: f64 = 1e3;
/// A turn holds the heights of up to so many points. Each costs a step of Gram–Schmidt.
const MOST_PIVOTS: usize = 8;
/// A pivot is the nearest to the hyperplane of so many random points.
const PIVOT_DRAWS: usize = 4;

/// A factor for each column.
pub type Form = Vec<f64>;

/// Points lifted to vectors of about length 1, column by column. Hyperplanes pass through the origin.
pub struct Cloud {
    pub columns: Vec<Vec<f64>>,
}

/// A hyperplane that is clear of every point.
#[derive(Clone)]
pub struct Cut {
    pub form: Form,
    /// The points above it.
    pub sides: Vec<u64>,
}

/// How a hyperplane is moved.
#[derive(Clone, Copy)]
pub struct Turning {
    /// The number of line searches.
    pub turns: usize,
    /// About how many points each may pass.
    pub passed: usize,
    /// Costs that differ by less than this may be taken for equal, so that the hyperplane drifts.
    pub noise: f64,
}

/// The sum is taken in a fixed order that vectorises, so every CPU gives the same bits. `b` may be
/// the longer.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b);
    lanes.into_iter().chain(rest).sum()
}

#[inline(always)]
pub fn add_multiple(to: &mut [f64], factor: f64, of: &[f64]) {
    for (to, of) in to.iter_mut().zip(of) {
        *to += factor * of;
    }
}

/// The part of `vector` that is orthogonal to `basis`, with length 1 or else 0.
pub fn orthonormal(mut vector: Vec<f64>, basis: &[Vec<f64>]) -> Vec<f64> {
    for other in basis {
        let along = dot(&vector, other);
        add_multiple(&mut vector, -along, other);
    }
    let length = dot(&vector, &vector).sqrt();
    let scale = if length > 1e-9 { 1.0 / length } else { 0.0 };
    vector.into_iter().map(|entry| entry * scale).collect()
}

impl Cloud {
    pub fn m(&self) -> usize {
        self.columns[0].len()
    }

    pub fn rank(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn subset(&self, points: &[usize]) -> Self {
        let chosen = |column: &Vec<f64>| points.iter().map(|&point| column[point]).collect();
        Self {
            columns: self.columns.iter().map(chosen).collect(),
        }
    }

    pub(super) fn point(&self, point: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[point]).collect()
    }

    pub(super) fn heights(&self, form: &[f64]) -> Vec<f64> {
        let mut heights = vec![0.0; self.m()];
        for (column, &factor) in self.columns.iter().zip(form) {
            add_multiple(&mut heights, factor, column);
        }
        heights
    }

    /// `None` if a point is too near the hyperplane for its side to be sure.
    pub fn cut(&self, form: Form) -> Option<Cut> {
        let clearance = CLEARANCE * form.iter().map(|factor| factor.abs()).sum::<f64>();
        let heights = self.heights(&form);
        let word = |heights: &[f64]| {
            let bits = heights.iter().map(|&height| u64::from(height > 0.0));
            bits.zip(0..).fold(0, |word, (bit, at)| word | bit << at)
        };
        let is_clear = |is_clear, height: &f64| is_clear & (height.abs() > clearance);
        heights.iter().fold(true, is_clear).then(|| Cut {
            form,
            sides: heights.chunks(64).map(word).collect(),
        })
    }

    /// A random hyperplane through fewer points than the rank.
    fn through(&self, pivots: &[usize], stream: &mut Stream) -> Form {
        let mut basis = Vec::new();
        for &pivot in pivots {
            basis.push(orthonormal(self.point(pivot), &basis));
        }
        let random = (0..self.rank()).map(|_| stream.fraction() - 0.5);
        orthonormal(random.collect(), &basis)
    }

    /// A random hyperplane that passes near a random point.
    pub fn random_form(&self, stream: &mut Stream) -> Form {
        let point = stream.below(self.m());
        let mut form = self.through(&[point], stream);
        let offset = (stream.fraction() - 0.5) / (self.m() + 100) as f64;
        add_multiple(&mut form, offset, &self.point(point));
        form
    }

    /// Moves `form` to lower a cost, and returns the change in that cost. `heights` are those of
    /// `form`. `flip` hears of each point that changes sides, and says how that changes the cost.
    pub(super) fn turn(
        &self,
        form: &mut Form,
        mut heights: Vec<f64>,
        turning: Turning,
        stream: &mut Stream,
        mut flip: impl FnMut(usize) -> f64,
    ) -> f64 {
        let reach = match turning.passed {
            passed if passed < self.m() => passed as f64 / self.m() as f64,
            _ => FULL_REACH,
        };
        let (mut change, mut events) = (0.0, Vec::new());
        for _ in 0..turning.turns {
            let pivot = |_| {
                let drawn = (0..PIVOT_DRAWS).map(|_| stream.below(self.m()));
                drawn.min_by_key(|&point| heights[point].abs().to_bits())
            };
            let pivots = (2..self.rank()).take(MOST_PIVOTS).filter_map(pivot);
            let direction = self.through(&pivots.collect_vec(), stream);
            let rates = self.heights(&direction);
            events.clear();
            for (point, (height, rate)) in heights.iter().zip(&rates).enumerate() {
                if height.abs() < reach * rate.abs() {
                    events.push((-height / rate, point));
                }
            }
            events.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (step, gain) = best_step(&events, reach, turning.noise, stream, &mut flip);
            change += gain;
            add_multiple(form, step, &direction);
            add_multiple(&mut heights, step, &rates);
            let scale = 1.0 / dot(form, form).sqrt();
            form.iter_mut().for_each(|factor| *factor *= scale);
            heights.iter_mut().for_each(|height| *height *= scale);
        }
        change
    }

    /// Moves `form` to lower the total of `stakes` on the points above it, less that on those below.
    /// Returns that difference.
    pub(super) fn settle(
        &self,
        form: &mut Form,
        mut stakes: Vec<f64>,
        turning: Turning,
        stream: &mut Stream,
    ) -> f64 {
        let heights = self.heights(form);
        for (stake, &height) in stakes.iter_mut().zip(&heights) {
            *stake = if height > 0.0 { *stake } else { -*stake };
        }
        self.turn(form, heights, turning, stream, |point| {
            stakes[point] = -stakes[point];
            stakes[point]
        });
        stakes.iter().sum()
    }

    /// A unit that correlates well with `residuals`: the better of two random starts. This is the
    /// weak learner of boosting.
    pub fn correlated(&self, residuals: &[f64], stream: &mut Stream) -> Option<Cut> {
        /// Twice the turns, or the starts, gained nothing in the plane.
        const FROM_AFAR: Turning = Turning {
            turns: 6,
            passed: 150,
            noise: 1e-9,
        };
        let counted = residuals.iter().positions(|&residual| residual != 0.0);
        let points = Some(counted.collect_vec()).filter(|points| !points.is_empty())?;
        let (cloud, stakes) = (self.subset(&points), points.iter().map(|&p| -residuals[p]));
        let [first, second] = [(); 2].map(|()| {
            let mut form = cloud.random_form(stream);
            let cost = cloud.settle(&mut form, stakes.clone().collect(), FROM_AFAR, stream);
            (cost, form)
        });
        self.cut(if first.0 < second.0 { first } else { second }.1)
    }
}

/// The step within `reach` of least cost, and the change in cost. Each of `events`, which ascend, is
/// the step at which a point changes sides. The points up to the chosen step are left flipped.
fn best_step(
    events: &[(f64, usize)],
    reach: f64,
    noise: f64,
    stream: &mut Stream,
    flip: &mut impl FnMut(usize) -> f64,
) -> (f64, f64) {
    let here = events.partition_point(|&(step, _)| step < 0.0);
    let mut cost: f64 = events[..here].iter().map(|&(_, point)| flip(point)).sum();
    let (mut least, mut passed, mut best) = (f64::MAX, here, (0.0, 0.0));
    let mut from = -reach;
    for place in 0..=events.len() {
        let to = events.get(place).map_or(reach, |&(step, _)| step);
        if cost <= least && to - from > LEAST_GAP {
            let noisy = cost + noise * stream.fraction();
            if noisy < least {
                let step = from + (to - from) * (0.25 + 0.5 * stream.fraction());
                (least, passed, best) = (noisy, place, (step, cost));
            }
        }
        cost += events.get(place).map_or(0.0, |&(_, point)| flip(point));
        from = to;
    }
    for &(_, point) in &events[passed..] {
        flip(point);
    }
    best
}
