//! The order in which growth takes the points: each as far as can be from those before it.
//!
//! Two near points with opposite labels leave a network little room, so such a member has few
//! descendants. With near pairs last, the members on the first points are more alike in that.

use crate::domain::Domain;
use itertools::Itertools;

/// Each point by the ranks of its coordinates, so that no axis outweighs another.
fn ranks(domain: &Domain) -> Vec<Vec<u64>> {
    let mut ranks = vec![Vec::new(); domain.m()];
    for axis in 0..domain.d() {
        let values = (0..domain.m()).map(|point| domain.numerator(point, axis));
        let sorted = values.clone().sorted().collect_vec();
        for (ranks, value) in ranks.iter_mut().zip(values) {
            ranks.push(sorted.partition_point(|other| *other < value) as u64);
        }
    }
    ranks
}

/// The points of `domain`, from `first` on.
pub fn farthest_first(domain: &Domain, first: usize) -> Vec<usize> {
    let ranks = ranks(domain);
    let mut gaps = vec![u64::MAX; domain.m()];
    let farthest = |&last: &usize| {
        for (gap, point) in gaps.iter_mut().zip(&ranks) {
            let squares = point
                .iter()
                .zip(&ranks[last])
                .map(|(a, b)| a.abs_diff(*b).pow(2));
            *gap = squares.sum::<u64>().min(*gap);
        }
        gaps.iter().position_max()
    };
    std::iter::successors(Some(first), farthest)
        .take(domain.m())
        .collect()
}
