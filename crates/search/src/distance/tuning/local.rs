//! The constants of the upper ends that need no dictionary: training, annealing and staircases. Those of
//! training were fitted to random and planted targets from d = 10 to 1,000, where the optimum is flat.

/// Annealing turns a unit about one axis at a time, and gains nothing on training above this dimension.
pub const MOST_ANNEALED_DIMENSIONS: usize = 7;

/// Up to this dimension the boxes settle one unit in less time than further tries would take.
pub const MOST_QUICK_DIMENSIONS: usize = 3;

/// The tries for one n at effort 1. Effort is spent half on more tries, and half on longer ones.
pub struct Tries {
    pub usual: f64,
    /// For a target with structure, or a run's only one. Their tries differ far more.
    pub most: f64,
    /// Those end early after so many without a gain.
    pub patience: f64,
}

impl Tries {
    /// In few dimensions the local minima differ widely.
    pub const ANNEALED: Self = Self {
        usual: 7.0,
        most: 56.0,
        patience: 21.0,
    };

    /// In many, the tries on a random target end nearly alike. There is one, or up to four that together
    /// take a fifth of a second.
    pub fn new(n: usize, rows: usize, d: usize) -> Self {
        if d <= MOST_ANNEALED_DIMENSIONS {
            return Self::ANNEALED;
        }
        let work = PASSES * (n * rows * row_work(d + 1)) as f64;
        let usual = (3e9 / work).floor().clamp(1.0, 4.0);
        Self {
            usual,
            most: 10.0 + 10.0 * usual,
            patience: 4.0 + 4.0 * usual,
        }
    }
}

/// Tries run this many at a time, and then share their best network.
pub const AT_ONCE: usize = 4;

/// How one network is trained. A pair is a first and a last value, between which it falls geometrically.
pub struct Recipe {
    /// The work, in passes over all rows.
    pub passes: f64,
    /// Steps in a pass. Smaller batches add noise.
    pub batches: usize,
    /// The half-width of a unit's step, in standard deviations of a height.
    widths: [f32; 2],
    /// The width falls as this power of the progress, so most work goes to the wide steps that place the units.
    lingering: f32,
    /// The ε of the loss.
    tolerances: [f32; 2],
    /// A step's length, in widths.
    rates: [f32; 2],
    /// A row is kept awake within so many widths of a unit that could change its output.
    pub reach: f32,
    /// A step's length for the output weights, whose mean square is 1.
    pub output_rate: f32,
    /// Units to be merged away.
    pub spare: usize,
}

/// A recipe at one moment.
pub struct Phase {
    pub width: f32,
    pub tolerance: f32,
    /// In radians.
    pub rate: f32,
    /// The share of the spare units that are left.
    pub spare: f32,
}

impl Recipe {
    /// For equal output weights. With many rows for each parameter, many rows must be given up, and the last
    /// that can be won lie closer to the hyperplane.
    pub fn for_votes(n: usize, rows: usize, rank: usize) -> Self {
        let load = (rows as f32 / (n * rank) as f32).clamp(1.0, 400.0);
        Self {
            // One unit has no others to part from, and is done sooner.
            passes: if n == 1 { 300.0 } else { PASSES },
            batches: 3,
            widths: [3.0, 0.02 / load],
            lingering: 1.9,
            tolerances: [0.012 * load * load.sqrt(), 0.006],
            rates: [1.4, 0.05],
            reach: 1.0,
            output_rate: 0.0,
            spare: 0,
        }
    }

    /// A hyperplane that holds many points can be tilted slightly to divide those as well. So on a lattice the
    /// narrow steps gain much, and get more of the work.
    pub fn for_lattice(n: usize, rows: usize, rank: usize) -> Self {
        let votes = Self::for_votes(n, rows, rank);
        Self {
            widths: [2.0, votes.widths[1]],
            lingering: 1.0,
            rates: [votes.rates[0], 0.2],
            ..votes
        }
    }

    /// For a target that a network nearly fits: sharper from the start, and insisting on most rows.
    pub fn for_structure(n: usize) -> Self {
        Self {
            passes: 300.0,
            batches: 5,
            widths: [0.65, 0.003],
            lingering: 7.0,
            tolerances: [0.07, 0.025],
            rates: [2.0, 0.09],
            reach: 1.6,
            output_rate: if n == 1 { 0.0 } else { 0.04 },
            spare: if (2..=MOST_MERGED).contains(&n) {
                (n + 2).min(6)
            } else {
                0
            },
        }
    }

    /// For mending a network, which must keep its shape.
    pub const MENDING: Self = Self {
        passes: 200.0,
        batches: 2,
        widths: [0.2, 0.003],
        lingering: 2.0,
        tolerances: [0.05, 0.02],
        rates: [0.5, 0.05],
        reach: 1.6,
        output_rate: 0.0,
        spare: 0,
    };

    /// `progress` goes from 0 to 1. The spare units go between 10% and 50% of the way.
    pub fn at(&self, progress: f32) -> Phase {
        let between = |[first, last]: [f32; 2], share| first * libm::powf(last / first, share);
        let width = between(self.widths, libm::powf(progress, self.lingering));
        Phase {
            width,
            tolerance: between(self.tolerances, progress),
            rate: width * between(self.rates, progress),
            spare: ((0.5 - progress) / 0.4).clamp(0.0, 1.0),
        }
    }
}

/// The work of one unit on one row, in products: about 10^10 a second. The loss takes as long as 40.
fn row_work(rank: usize) -> usize {
    rank + 40
}

/// The passes that one try can afford: a quarter of a second where annealing has its turn too. Elsewhere it
/// is a second, and 3 ms more for each dimension.
pub fn affordable_passes(units: usize, rows: usize, rank: usize) -> f64 {
    let is_annealed = rank <= MOST_ANNEALED_DIMENSIONS + 1;
    let work = if is_annealed {
        3e9
    } else {
        1.2e10 + 4e7 * rank as f64
    };
    work / (units * rows * row_work(rank)) as f64
}

/// The rows in a thread's part of a batch: at least 0.1 ms of work, and at most 32 parts to add up.
pub fn rows_in_a_part(units: usize, rows: usize, rank: usize) -> usize {
    (1_000_000 / (units * row_work(rank)))
        .max(rows / 32)
        .max(256)
}

/// The units in the second vote of a product of two. It is odd, so that the vote has no ties.
pub fn second_vote(n: usize) -> usize {
    if n < 6 { 1 } else { 3 }
}

/// The passes of a vote. Three times as many gain about 1% of its errors.
const PASSES: f64 = 800.0;
/// Training is not begun with fewer passes than this.
pub const LEAST_PASSES: f64 = 2.0;
/// Where passes are few, batches shrink until there are this many steps.
pub const LEAST_STEPS: f64 = 1000.0;
/// Passes over the rows that are awake, between two surveys of all rows.
pub const BETWEEN_SURVEYS: f64 = 16.0;
/// Where passes are few, surveys come sooner, so that there are this many.
pub const LEAST_SURVEYS: f64 = 15.0;
/// The share of its momentum, and of its gradient's mean square, that a unit keeps at each step.
pub const MEMORY: f32 = 0.9;
/// The c of the loss: the weight of a vote's variance beside its squared mean.
pub const VARIANCE: f32 = 0.45;
/// Added to that term, in squared output weights, so that a vote of sharp units still has a slope.
pub const LEAST_VARIANCE: f32 = 0.04;
/// The usual size of a row's factor in the gradient, as an integer. It rounds well and is seldom cut off.
pub const PULL: f32 = 400.0;
/// Spare units are given only to networks of up to this many, since a merger compares every two.
pub const MOST_MERGED: usize = 64;

/// The least number of slides in one visit of annealing.
pub const SLIDES: usize = 12;
/// The first and last temperatures of a cooling, as shares of the one at which a random target freezes.
/// A gentle one keeps the shape of the network that it starts from.
pub const GENTLE: [f64; 2] = [0.3, 0.1];
pub const THOROUGH: [f64; 2] = [1.0, 0.12];
/// The same among a stock of units, where moves are coarser.
pub const AMONG_A_STOCK: [f64; 2] = [1.4, 0.35];
/// Up to this many units, an output of the class `any` is searched as a table of their patterns.
pub const MOST_TABULATED: usize = 16;
/// Refitting leaves a unit after this many errors in a row that it cannot mend.
pub const REFIT_PATIENCE: usize = 12;

/// Directions of staircases at any effort: both diagonals, the means' line, and the plane's axes.
pub const LEAST_DIRECTIONS: usize = 5;
/// Steps of a staircase at any effort: enough for parity on any cube that a domain can hold.
pub const LEAST_STAIRS: usize = 24;
/// The work of sorting a point, in points slid past.
pub const SORTING: usize = 50;

/// A network gets small coefficients if evaluating it takes at most this many products.
pub const MOST_SIMPLIFIED: usize = 2_000_000;
