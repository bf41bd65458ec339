//! The constants of the searches over the dictionary. Work is in steps of about one processor cycle.

/// Moves of the first annealing, for each squared unit and word of points. That usually finds the optimum
/// of a small problem, so that one refutation closes the bracket.
pub const FIRST_MOVES: f64 = 6.0;
/// The work of refuting one less than the upper end, in such moves. Past it, climbing from below is
/// the surer use of the budget.
pub const DIRECT_MOVES: f64 = 100_000.0;
/// The most steps that are spent before there is a lower end to show for a stop.
pub const QUICK_WORK: f64 = 3e7;
/// Raising the lower end takes at least about this many times the work of the last raise, so it is not
/// begun with less.
pub const GROWTH: f64 = 2.5;
/// Annealing's steps for each of covering's, so that a hard proof does not starve the upper end.
pub const ANNEALING_SHARE: f64 = 0.25;
/// Steps between two looks at the clock: about a millisecond.
pub const POLL_WORK: usize = 4_000_000;
/// Temperatures in a cooling. Each costs one exponential.
pub const STAGES: usize = 16;
/// The first temperature, in errors, for up to 8 points a unit. One more error is then allowed once in 20.
pub const HOT: f64 = 0.33;
/// The last temperature, where that happens once in 200.
pub const COLD: f64 = 0.19;
/// c² times these steps are split into c chains, so that chains grow in both number and length.
pub const CHAIN_WORK: f64 = 1e9;
/// Larger groups of units are halved first, since merging takes quadratic time.
pub const MERGED_AT_ONCE: usize = 512;
/// Children of a cluster. Fewer cost more branches, more cost longer scans.
pub const FAN: usize = 4;
/// The work of trying a cluster, besides its scan, in units scanned.
pub const BRANCH_WORK: usize = 64;
/// Steps of one stack in one round, from the steps of an annealing move: a dozen nodes or so. Shorter
/// rounds reach many cores sooner, and lose more of what the nodes of one stack share.
pub fn slice(work_of_a_move: usize) -> usize {
    (400 * work_of_a_move).clamp(1_500_000, 6_000_000)
}
/// A round is at most this part of the work before it, as its other stacks are wasted if one finds a
/// solution.
pub const ROUND_SHARE: usize = 6;
/// Stacks in a round: a few for each core of a large server.
pub const MOST_STACKS: usize = 256;
/// The constraints that each point brings to the root. Every one slows each subgradient step.
pub const FIRST_CONSTRAINTS: usize = 3;
/// Subgradient steps at the root. On few points, branching is cheaper than the last of its gains.
pub fn root_steps(points: usize) -> usize {
    (points / 4).clamp(16, 100)
}
/// Those at a new node, which starts from its parent's multipliers.
pub fn child_steps(points: usize) -> usize {
    (8 + points / 32).clamp(10, 16)
}
/// Those at a node whose child was closed. It has lost only one variable.
pub const RETURN_STEPS: usize = 10;
/// In 256ths of the price: how near it a unit's load must be to count as a tie. Sharing among ties
/// damps the zigzag of the subgradient.
pub const UNIT_BAND: u64 = 8;
/// The same for a point.
pub const POINT_BAND: u64 = 3;
/// In 64ths: how much of the last direction is kept, which damps it too.
pub const MOMENTUM: i32 = 45;
/// In 64ths: how much a step aims to remove of the slack above the least seen.
pub const EXCESS_SHARE: u64 = 48;
/// In 64ths: how much of that least. The optimum is unknown, so this stands for the way to it.
pub const LEAST_SHARE: u64 = 24;
/// In 64ths of a point's load: how much more, so that a slack near 0 still turns negative.
pub const OVERSHOOT: u64 = 12;
