//! The constants of the search for the fewest units.

/// With no dictionary each n costs a tuning of weights, so the climb skips one n for so many below it.
pub const CLIMB_STEP: usize = 16;
/// On a dictionary of up to so many points every n is searched, each from the one before. That takes
/// seconds at most, and ends narrower than shrinking does.
pub const EVERY_N_POINTS: usize = 160;
/// Above so many units the searches of a dictionary cost seconds, and seldom beat a shrunk network.
pub const MOST_LISTED_UNITS: usize = 20;
/// On a larger dictionary each n first gets this share of a search's budget. The next n costs several
/// times the last, so the whole budget would prove about one more.
pub const SPRINT_SHARE: f64 = 0.1;
/// The whole budget is spent only on a bracket that is within so many units of closing.
pub const NEAR: usize = 3;
/// A shrunk network gets small coefficients if evaluating it takes at most this many products.
pub const MOST_SIMPLIFIED: usize = 500_000;
