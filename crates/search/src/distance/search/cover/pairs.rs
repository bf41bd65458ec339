//! Constraint generation: which pair constraints a node looks at. There are too many to give each a
//! multiplier, and the short ones matter.

use super::constraints::Ends;
use super::matrix::Matrix;
use super::node::Node;
use crate::bits::words;
use crate::control::Context;
use crate::distance::search::poll::polls_stop;
use crate::distance::search::variables::Variables;
use crate::distance::tuning::search::POLL_WORK;

/// For each kept point, up to `each` of the shortest pair constraints that the node's units miss. Its free
/// variables are laid out in `matrix`. Returns the constraints, unless the run stops, and the work done.
#[inline(always)]
pub fn shortest_missed(
    variables: &Variables,
    node: &Node,
    matrix: &Matrix,
    each: usize,
    context: &Context,
) -> (Option<Vec<Ends>>, usize) {
    let mut chosen = Vec::new();
    let (mut partners, mut keys) = (Vec::new(), Vec::new());
    let (mut work, mut next_poll) = (0, POLL_WORK);
    for point in words::ones(&node.kept_points) {
        missed_partners(variables, node, point, &mut partners);
        // A key is a constraint's length, above its other point.
        keys.clear();
        words::for_each_one(&partners, |other| keys.push(other as u64));
        for word in 0..matrix.unit_words {
            let (right, free) = (matrix.right(word), matrix.free[word]);
            for key in &mut keys {
                let held = variables.serving(right[point], right[*key as u32 as usize]) & free;
                *key += u64::from(held.count_ones()) << 32;
            }
        }
        work += 40 + keys.len() * (10 + 3 * matrix.unit_words);
        if keys.len() > each {
            keys.select_nth_unstable(each);
            keys.truncate(each);
        }
        let ends = |&key: &u64| {
            [
                (key as u32).min(point as u32),
                (key as u32).max(point as u32),
            ]
        };
        chosen.extend(keys.iter().map(ends));
        if polls_stop(work, &mut next_poll, context) {
            return (None, work);
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    (Some(chosen), work)
}

/// Every pair constraint of `point` that the node's variables miss.
pub fn all_missed(variables: &Variables, node: &Node, point: usize) -> Vec<Ends> {
    let mut partners = Vec::new();
    missed_partners(variables, node, point, &mut partners);
    let ends = |other: usize| [point.min(other) as u32, point.max(other) as u32];
    words::ones(&partners).map(ends).collect()
}

/// The kept points whose constraint with `point` holds none of the node's units.
#[inline(always)]
fn missed_partners(variables: &Variables, node: &Node, point: usize, partners: &mut Vec<u64>) {
    let labelled = |is_partner: bool| u64::from(is_partner).wrapping_neg();
    let is_positive = variables.is_positive(point);
    let positives = labelled(!is_positive);
    let negatives = labelled(is_positive || variables.readout.covers_negative_pairs());
    let by_word = node.kept_points.iter().zip(&variables.positive);
    partners.clear();
    partners.extend(
        by_word.map(|(kept, positive)| kept & (positive & positives | !positive & negatives)),
    );
    partners[point / 64] &= !(1 << (point % 64));
    for &unit in &node.chosen_units {
        let wrong = variables.wrong(unit);
        let is_right = u64::from(!words::get(wrong, point)).wrapping_neg();
        for (partners, wrong) in partners.iter_mut().zip(wrong) {
            *partners &= !variables.serving(is_right, !wrong);
        }
    }
}
