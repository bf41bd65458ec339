//! The checker's own list of units, and each of its rules on a proof made by hand. The search's
//! proofs are checked, and damaged, in `distance::prover`.

use super::tally::RowCounts;
use super::*;
use crate::control::Context;
use crate::domain::{Domain, Shape};
use crate::error::{Error, Result};
use crate::network::Readout;
use crate::testing::domain_of;
use dashu_int::UBig;
use itertools::Itertools;

fn units_of(points: &Domain) -> Units {
    Units::of(points, &Context::default()).unwrap()
}

fn count(points: &Domain) -> usize {
    2 * units_of(points).needed(&UBig::ZERO, Readout::Any).count()
}

#[test]
fn the_units_are_as_many_as_published() {
    let generated = |shape, d, m| count(&Domain::generate(shape, d, m, 0).unwrap());
    let cubes = [1, 2, 3, 4].map(|d| generated(Shape::Cube, d, 1 << d));
    assert_eq!(cubes, [4, 14, 104, 1882]);
    let grids = [1, 2, 3, 5, 9].map(|side| generated(Shape::Grid, 2, side * side));
    assert_eq!(grids, [2, 14, 58, 402, 4082]);
    assert_eq!(generated(Shape::Uniform, 2, 70), 70 * 70 - 70 + 2);
    assert_eq!(generated(Shape::Moment, 9, 11), (1 << 11) - 2);
}

#[test]
fn a_domain_with_too_many_units_is_refused_by_its_rank() {
    let generated = |d, m| Domain::generate(Shape::Uniform, d, m, 0).unwrap();
    for points in [
        generated(2, 2_600),
        generated(40, 60),
        generated(1, 100_000),
    ] {
        let units = Units::of(&points, &Context::default());
        assert!(matches!(units, Err(Error::OutOfReach(_))));
    }
    let on_a_line = (0..60).map(|step| vec![step; 40]).collect_vec();
    assert_eq!(count(&domain_of(&on_a_line)), 120);
}

/// The labels +1, −1, +1, −1 on a line. A unit is right on at most one of the pairs (1, 2) and
/// (0, 1), and the needed units are 1000, 1110 and 0011.
fn alternating(readout: Readout) -> CoverFormula {
    let points = domain_of(&[vec![0], vec![1], vec![2], vec![3]]);
    let units = match readout {
        Readout::Any => ["0111", "0001", "0011", "0000"].as_slice(),
        _ => ["1000", "1110", "0011"].as_slice(),
    };
    let units = units.iter().map(|unit| unit.parse().unwrap()).collect();
    let tally = RowCounts::once(&"1010".parse().unwrap());
    CoverFormula::new(&units_of(&points), tally, readout, units).unwrap()
}

fn mu(weights: &[(usize, u8)]) -> Weighting {
    let widened = |&(point, weight): &(usize, u8)| (point, weight.into());
    weights.iter().map(widened).collect()
}

#[test]
fn each_class_allows_its_own_weightings() {
    let members = |readout, weights: &[(usize, u8)]| {
        let (constraint, mut members) = (
            alternating(readout).constraint(&mu(weights)).ok()?,
            Vec::new(),
        );
        constraint.for_each(|variable| members.push(variable));
        Some(members)
    };
    let (pair, unequal) = ([(0, 1), (1, 1)], [(0, 2), (1, 1)]);
    let balanced = [(0, 1), (1, 2), (2, 1)];
    assert_eq!(members(Readout::Plain, &pair), Some(vec![0, 3, 4]));
    assert_eq!(members(Readout::Plain, &unequal), Some(vec![0, 1, 3, 4]));
    assert_eq!(members(Readout::Plain, &[(3, 1)]), Some(vec![0, 1, 6]));
    assert_eq!(members(Readout::Bias, &balanced), Some(vec![0, 2, 3, 4, 5]));
    assert_eq!(members(Readout::Any, &pair), Some(vec![0, 4, 5]));
    assert_eq!(members(Readout::Bias, &unequal), None);
    assert_eq!(members(Readout::Any, &balanced), None);
    for &readout in Readout::ALL {
        let unsound: [&[_]; 4] = [&[], &[(0, 1), (2, 1)], &[(0, 1), (1, 0)], &[(1, 1), (4, 1)]];
        assert!(unsound.iter().all(|mu| members(readout, mu).is_none()));
    }
}

fn bound(constraints: &[usize], unit_price: u64, point_price: u64) -> Step {
    Step::Bound(Bound {
        constraints: constraints
            .iter()
            .map(|&constraint| (constraint, 1))
            .collect(),
        unit_price,
        point_price,
    })
}

/// The constraints hold the units 0, 2 and 1.
fn proof_of(steps: &[Step]) -> Proof {
    Proof {
        constraints: (0..3).map(|p| mu(&[(p, 1), (p + 1, 1)])).collect(),
        steps: steps.to_vec(),
    }
}

fn follow(n: usize, lower: usize, steps: &[Step]) -> Result<()> {
    let formula = alternating(Readout::Plain);
    let mut checker = Checker::new(&formula, LowerClaim { n, lower });
    checker.follow(&proof_of(steps), &Context::default())?;
    checker.finish()
}

#[test]
fn each_step_is_held_to_its_meaning() {
    let cause = |n, lower, steps: &[Step]| follow(n, lower, steps).unwrap_err().to_string();
    let (all_constraints, take) = (
        || bound(&[0, 1, 2], 1, 2),
        |unit| Step::Take(Variable::Unit(unit)),
    );
    follow(2, 1, &[all_constraints()]).unwrap();
    // A slack of 0 closes nothing.
    assert!(cause(3, 1, &[all_constraints()]).contains("still open"));
    assert!(cause(1, 2, &[all_constraints()]).contains("still open"));
    assert!(cause(2, 1, &[all_constraints(), all_constraints()]).contains("after the end"));
    assert!(cause(2, 1, &[bound(&[3], 0, 0)]).contains("does not exist"));

    let branches = [take(0), bound(&[1], 0, 0), bound(&[0], 0, 0)];
    follow(1, 1, &branches).unwrap();
    assert!(cause(1, 1, &branches[..2]).contains("still open"));
    assert!(cause(1, 1, &branches[1..]).contains("still open"));
    assert!(cause(1, 1, &[take(0), bound(&[0], 0, 0)]).contains("a taken item meets"));
    for variable in [
        Variable::Unit(0),
        Variable::Unit(1),
        Variable::Unit(3),
        Variable::Point(0),
        Variable::Point(4),
    ] {
        assert!(cause(1, 1, &[take(0), Step::Take(variable)]).contains("not free"));
    }

    // One unit must meet constraint 0, which strikes the others. Two units leave them free.
    let striking = [bound(&[0], 1, 0), bound(&[1], 0, 0)];
    follow(1, 1, &striking).unwrap();
    assert!(cause(2, 1, &striking).contains("still open"));
}

#[test]
fn trimming_keeps_only_what_the_end_relies_on() {
    let trim = |n, steps: &[Step]| {
        let (formula, claim) = (alternating(Readout::Plain), LowerClaim { n, lower: 1 });
        trim::trimmed(&formula, claim, proof_of(steps), &Context::default()).unwrap()
    };
    let (take, empty_constraint) = (
        |unit| Step::Take(Variable::Unit(unit)),
        |constraint| bound(&[constraint], 0, 0),
    );
    let with_an_idle_branch = [
        take(1),
        empty_constraint(0),
        take(0),
        empty_constraint(1),
        empty_constraint(0),
    ];
    let trimmed = trim(1, &with_an_idle_branch);
    assert_eq!(trimmed.steps, with_an_idle_branch[2..]);
    assert_eq!(trimmed.constraints, proof_of(&[]).constraints[..2]);

    let striking = [bound(&[0], 1, 0), empty_constraint(1)];
    assert_eq!(trim(1, &striking).steps, striking);
    let closing = bound(&[0, 1, 2], 1, 0);
    assert_eq!(
        trim(1, &[bound(&[0], 1, 0), closing.clone()]).steps,
        [closing]
    );
}
