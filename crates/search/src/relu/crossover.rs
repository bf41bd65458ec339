//! The domain size from which the ReLU memoriser has fewer units than one layer of signum units needs.

use crate::limits;
use crate::network::Readout;
use crate::theory::{Case, Level, are_too_few, last_crossing};
use std::sync::OnceLock;

/// From this m at the latest, 95% of targets need more signum units than Lemma 2.2 has ReLUs.
pub fn crossover(d: usize) -> Option<u64> {
    // It takes a thousand evaluations of the counting bound, and a series asks for it at each m.
    static KNOWN: [OnceLock<Option<u64>>; limits::DIMENSIONS + 1] = [const { OnceLock::new() }; _];
    match KNOWN.get(d) {
        Some(known) => *known.get_or_init(|| find_crossover(d)),
        None => find_crossover(d),
    }
}

fn find_crossover(d: usize) -> Option<u64> {
    let relus = |m: u64| (2 * ((4 * (m - 1) - 1).isqrt() + 1) - 1).max(5);
    // Both sides grow in steps, and a step of the memoriser lasts about √m points.
    last_crossing(1024, |m| {
        let (d, n, readout) = (d as u64, relus(m), Readout::Plain);
        n <= m && are_too_few(Case { d, m, n, readout }, Level::default())
    })
}
