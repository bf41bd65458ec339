//! Lists sets that are easier to recognise than to build from units.

use super::part::{Part, Sink};
use crate::bits::words;
use crate::distance::Membership;
use crate::network::Readout;
use std::ops::ControlFlow;

/// Every function of `part` that passes a test of membership. At most 63 points.
pub fn sifted(
    points: usize,
    part: Part,
    membership: &Membership,
    sink: &mut Sink,
) -> ControlFlow<()> {
    (0..1u64 << (points - part.depth)).try_for_each(|free| {
        let function = [free << part.depth | part.values];
        sink(if membership.contains(&function) {
            &function
        } else {
            &[]
        })
    })
}

/// S_n on a line whose points come in `order`: the labellings with at most n changes of sign,
/// less, in the plain class, those with an even n changes that start with −1.
pub fn on_a_line(
    order: &[usize],
    n: usize,
    readout: Readout,
    part: Part,
    sink: &mut Sink,
) -> ControlFlow<()> {
    for start in [false, true]
        .into_iter()
        .filter(|&start| part.allows(order[0], start))
    {
        let changes =
            n - usize::from(!readout.is_closed_under_negation() && !start && n.is_multiple_of(2));
        change_from(
            order,
            1,
            changes,
            part,
            &mut words::from_fn(order.len(), |_| start),
            sink,
        )?;
    }
    ControlFlow::Continue(())
}

/// `labels` is constant from place `first - 1` on, and is left as it was found.
fn change_from(
    order: &[usize],
    first: usize,
    changes: usize,
    part: Part,
    labels: &mut [u64],
    sink: &mut Sink,
) -> ControlFlow<()> {
    let sign = words::get(labels, order[first - 1]);
    // The present run can reach no further than the first point that the part fixes against it.
    let end = (first..order.len())
        .find(|&place| !part.allows(order[place], sign))
        .unwrap_or(order.len());
    sink(if end == order.len() { labels } else { &[] })?;
    if changes > 0 {
        for place in (first..order.len()).rev() {
            words::flip(labels, order[place]);
            if place <= end && part.allows(order[place], !sign) {
                change_from(order, place + 1, changes - 1, part, labels, sink)?;
            }
        }
        order[first..]
            .iter()
            .for_each(|&point| words::flip(labels, point));
    }
    ControlFlow::Continue(())
}
