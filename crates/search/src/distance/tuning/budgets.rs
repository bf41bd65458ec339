//! The work that each technique gets for one target and one n, at effort 1.
//!
//! Searches over a dictionary count steps, about 4·10^9 a second on one core. Geometry
//! counts rays sorted, about 5·10^7 a second.

/// Steps of a search in the time of sorting one ray.
pub const WORDS_PER_RAY: f64 = 80.0;

/// Above so many mask words a dictionary is large. Its search is then slow to find networks of many
/// units, so the techniques that need no list go on where it leaves a bracket open.
pub const LARGE_DICTIONARY_WORDS: f64 = 8e6;

/// The most mask words of a dictionary that is listed. The largest take over a gigabyte. Where the
/// points are few for their rank, one or two units fit almost any target, and the other techniques
/// show that sooner.
pub fn dictionary_words(points: usize, rank: usize) -> f64 {
    if rank > 3 && points > 4 * rank {
        4.5e7
    } else {
        LARGE_DICTIONARY_WORDS.min(1.3e9 / libm::exp2(rank as f64))
    }
}

/// The most rays that listing it may take.
pub const DICTIONARY_RAYS: f64 = 1e9;
/// For one unit alone, a sweep for each target is preferred to a dictionary of more words than this.
pub const SMALL_DICTIONARY_WORDS: f64 = 3e5;

/// The exact sweep for one unit, in rays: 16,384 points in the plane.
pub const SWEEP_RAYS: f64 = 2.7e8;
/// Not even `--exact` starts a longer sweep: days of one core for each target.
pub const HOPELESS_RAYS: f64 = 1e13;
/// The sweeps that check all the groups of matched pairs, in rays. In few dimensions the search
/// itself is far quicker than that.
pub fn group_rays(rank: usize) -> f64 {
    if rank <= 5 { SWEEP_RAYS } else { 5e7 }
}

/// Tuning the weights on pairs, in points visited by the search of boxes: about 10^8 a second.
pub fn tuning(points: usize, rank: usize) -> f64 {
    (4e4 * (points * (rank - 2).pow(3)) as f64).clamp(6e7, 6e8)
}

/// The searches over a dictionary, on masks of `width` words.
pub fn search(width: usize, is_large: bool) -> f64 {
    2e9 * width.clamp(if is_large { 4 } else { 1 }, 8) as f64
}

/// Annealing and refitting without a dictionary, in points slid past: about 5·10^8 a second. Training
/// has its own work, in `local`.
pub fn local(n: usize, points: usize, d: usize) -> f64 {
    (500.0 * (n.min(8) * points.max(500) * (d + 10)) as f64).min(2e8 + 2e5 * d as f64)
}

/// Annealing among the heavy units of tuned weights, in the same units.
pub fn stock(n: usize, points: usize) -> f64 {
    (2e4 * (n.min(8) * points) as f64).min(6e8)
}

/// The staircases along natural directions for all n together, in the same units.
pub const STAIRCASES: f64 = 5e7;

/// The linear programmes for one unit, in floats multiplied: about 10^9 a second.
pub const SEPARATION: f64 = 5e8;
/// The same in exact numbers, where floats leave a doubt.
pub const EXACT_SEPARATION: f64 = 4e9;

/// A network that is searched for without a dictionary has at most this many units. The checker takes
/// about half a second over them.
pub fn most_units(points: usize, d: usize) -> usize {
    (60_000_000 / (points * (d + 2))).max(8)
}

/// The memory that a thread needs for one target without a dictionary. Only a domain that can be swept
/// has its weights tuned.
pub fn bytes_without_dictionary(points: usize, d: usize, units: usize, can_sweep: bool) -> f64 {
    let tuning = if can_sweep { 4_000 } else { 0 };
    (points
        * (64
            + 6 * d.min(super::local::MOST_ANNEALED_DIMENSIONS)
            + 2 * units.min(most_units(points, d))
            + tuning)) as f64
}

/// The proofs on all the blocks of one size.
pub fn blocks(points: usize) -> f64 {
    1.2e7 * (points as f64).sqrt()
}

/// In general position, the points of a group or a block must be over twice the rank to force errors.
/// Above this rank no effort sweeps so many.
pub const MOST_PAIRED_RANK: usize = 20;

/// More blocks than this are not solved.
pub const BLOCKS: f64 = 1024.0;
