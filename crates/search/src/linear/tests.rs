//! The searches against Gram–Schmidt in floats on every set of units.

use super::*;
use crate::control::{Context, Effort};
use crate::distance::Solver;
use crate::domain::{Domain, Shape, Target};
use crate::fewest::{orthonormal, sign};
use crate::network::Readout;
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use crate::theory::{Case, Level};
use itertools::Itertools;
use proptest::prelude::*;

/// One of each pair of units, on the rows.
fn units_of(rows: &Domain) -> Vec<Vec<f64>> {
    let (points, places) = rows.group_rows();
    let dictionary = dictionary_of(&points);
    let masks = (0..dictionary.len()).map(|unit| dictionary.unit_word(unit, 0));
    let on_rows = |mask: u64| {
        places
            .iter()
            .map(|place| sign(mask >> place & 1 == 1))
            .collect()
    };
    masks.filter(|mask| mask & 1 == 0).map(on_rows).collect()
}

fn gain(direction: &[f64], target: &Target) -> f64 {
    let along: f64 = direction
        .iter()
        .zip(target.iter())
        .map(|(x, label)| x * sign(label))
        .sum();
    along * along
}

/// The most that `n` more of `units` add to the projection on `basis`.
fn most_gain(units: &[Vec<f64>], target: &Target, n: usize, basis: &mut Vec<Vec<f64>>) -> f64 {
    let with = |unit: usize| {
        let direction = orthonormal(units[unit].clone(), basis);
        let own = gain(&direction, target);
        basis.push(direction);
        let rest = most_gain(&units[unit + 1..], target, n - 1, basis);
        basis.pop();
        own + rest
    };
    (0..units.len())
        .take_while(|_| n > 0)
        .map(with)
        .fold(0.0, f64::max)
}

fn brackets(solver: &Solver, target: &Target, ns: &[usize]) -> Vec<LinearBracket> {
    LinearSolver::new(solver)
        .unwrap()
        .distances(target, ns)
        .unwrap()
}

fn assert_brute_force_agrees(rows: &Domain, seed: u64, ns: &[usize]) {
    let (units, target) = (units_of(rows), Target::random(rows.m(), seed, 0));
    let solver = Solver::new(rows, 3, Effort::default()).unwrap();
    for (&n, found) in ns.iter().zip(brackets(&solver, &target, ns)) {
        let truth = rows.m() as f64 - most_gain(&units, &target, n, &mut Vec::new());
        assert_eq!(found.lower, found.upper, "n = {n}");
        assert!(
            (found.upper.to_f64() - truth).abs() < 1e-9,
            "n = {n}: {} {truth}",
            found.upper
        );
        assert!(found.network.units.len() <= n);
    }
}

#[test]
fn sixteen_points_match_brute_force() {
    for shape in [Shape::Uniform, Shape::Grid] {
        assert_brute_force_agrees(&Domain::generate(shape, 2, 16, 0).unwrap(), 0, &[1, 2, 3]);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn degenerate_domains_match_brute_force(
        points in crowded_points(7),
        repeats in prop::collection::vec(0..7usize, 0..6),
        seed: u64,
    ) {
        let repeated = repeats.iter().map(|index| &points[index % points.len()]);
        let rows = domain_of(&points.iter().chain(repeated).cloned().collect_vec());
        assert_brute_force_agrees(&rows, seed, &[1, 2, 3]);
    }
}

#[test]
fn forward_selection_is_never_better_and_proposals_come_near_the_dictionary() {
    let (domain, ns) = (
        Domain::generate(Shape::Uniform, 2, 64, 0).unwrap(),
        (1..=8).collect_vec(),
    );
    let (units, solver) = (
        units_of(&domain),
        Solver::new(&domain, 8, Effort::default()).unwrap(),
    );
    let unlisted =
        Solver::without_dictionary(&domain, 8, Effort::times(0.2).unwrap(), &Context::default());
    for index in 0..3 {
        let (target, mut basis, mut forward) = (Target::random(64, 0, index), Vec::new(), 64.0);
        let found = brackets(&solver, &target, &ns);
        for bracket in &found {
            let directions = units.iter().map(|unit| orthonormal(unit.clone(), &basis));
            let best = directions
                .max_by(|a, b| gain(a, &target).total_cmp(&gain(b, &target)))
                .unwrap();
            forward -= gain(&best, &target);
            basis.push(best);
            assert!(bracket.upper.to_f64() <= forward + 1e-9);
        }
        assert!(found[7].upper.to_f64() < forward - 1.0);
        let proposed = LinearSolver::unlisted(&unlisted)
            .distances(&target, &[2])
            .unwrap()
            .remove(0);
        assert!(proposed.upper >= found[1].upper && proposed.lower <= found[1].lower);
        assert!(proposed.upper.to_f64() < found[0].upper.to_f64());
    }
}

#[test]
fn the_direct_floor_has_its_known_value_and_ends_at_zero() {
    let floor = |m, n| {
        direct_floor(
            Case {
                d: 2,
                m,
                n,
                readout: Readout::Plain,
            },
            Level::default(),
        )
    };
    assert_eq!(
        [floor(64, 1), floor(64, 8), floor(1, 1), floor(3, 64)],
        [38, 0, 0, 0]
    );
}
