//! Sizes of S_n that need no list.

use crate::control::{Context, Effort};
use crate::dictionary::Geometry;
use crate::domain::Domain;
use crate::error::Result;
use crate::network::Readout;
use dashu_int::UBig;

/// Counting the units of a degenerate domain may take this many rays: a few minutes of one core.
const COUNTING_RAYS: f64 = 1e10;

/// C(`from`, 0), C(`from`, 1), … up to C(`from`, `most`).
fn binomials(from: usize, most: usize) -> impl Iterator<Item = UBig> {
    let next = move |term: &mut UBig, size: usize| {
        let following = &*term * from.saturating_sub(size) / (size + 1);
        Some(std::mem::replace(term, following))
    };
    (0..=most).scan(UBig::ONE, next)
}

/// card S_n for m points on a line.
pub fn on_a_line(m: usize, n: usize, readout: Readout) -> UBig {
    binomials(m - 1, n)
        .enumerate()
        .map(|(changes, count)| {
            if !readout.is_closed_under_negation() && changes == n && n.is_multiple_of(2) {
                count
            } else {
                count * 2u8
            }
        })
        .sum()
}

/// Whether S_n holds every function, by Theorem 4.1 or because the points are affinely independent.
pub fn is_everything(domain: &Domain, geometry: Option<&Geometry>, n: usize) -> bool {
    n >= domain.m()
        || geometry.is_some_and(Geometry::is_shattered)
        || domain.in_general_position() && domain.m() <= domain.d() + 1
}

/// card S_n on distinct points, where a formula or a count of chambers gives it. One unit gives
/// the dictionary in every class.
pub fn size_without_listing(
    domain: &Domain,
    n: usize,
    readout: Readout,
    effort: Effort,
    context: &Context,
) -> Result<Option<UBig>> {
    let (m, geometry) = (domain.m(), Geometry::new(domain));
    Ok(match geometry {
        _ if is_everything(domain, geometry.as_ref(), n) => Some(UBig::ONE << m),
        Some(geometry) if geometry.rank() == 2 => Some(on_a_line(m, n, readout)),
        _ if n == 1 && domain.in_general_position() => {
            Some(binomials(m - 1, domain.d()).sum::<UBig>() * 2u8)
        }
        Some(geometry) if n == 1 && geometry.sweep_work(m) <= effort.limit(COUNTING_RAYS) => {
            Some(geometry.count_units(context)?.into())
        }
        _ => None,
    })
}
