//! The boxes and the sweep against the dictionary, and their proofs against the checker.

use super::*;
use crate::bits::Kernel;
use crate::certificate::Places;
use crate::control::{Context, Purpose, Stream};
use crate::distance::tests::{on_threads, problem_on, uniform};
use crate::distance::{BoxProver, Solver};
use crate::domain::{Domain, Shape, Target};
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use proptest::prelude::*;

fn prepare(rows: &Domain, context: &Context) -> PreparedDomain {
    PreparedDomain::new(rows, 1, Effort::default(), context)
}

fn cost_of(problem: &Problem, unit: &[u64]) -> u32 {
    (0..problem.len())
        .map(|point| problem.cost(point, words::get(unit, point)))
        .sum()
}

fn least_cost(points: &Domain, problem: &Problem) -> u32 {
    let dictionary = dictionary_of(points);
    let costs = (0..dictionary.len()).map(|index| cost_of(problem, &dictionary.unit(index)));
    costs.min().unwrap()
}

fn pass(prepared: &PreparedDomain, problem: &Problem, cutoff: u32) -> Pass {
    let (geometry, rows) = (
        prepared.geometry.as_ref().unwrap(),
        signed_rows(prepared, problem),
    );
    Search::new(prepared, geometry, problem, &rows, f64::INFINITY)
        .with_leaves()
        .pass(cutoff, f64::INFINITY)
}

/// The boxes find the least cost, with a unit and a proof. Returns the boxes that were closed exactly.
fn assert_exact(rows: &Domain, seed: u64) -> usize {
    let (context, target) = (Context::default(), Target::random(rows.m(), seed, 0));
    let ((points, problem), prepared) = (problem_on(rows, seed), prepare(rows, &context));
    let (least, found) = (
        least_cost(&points, &problem),
        pass(&prepared, &problem, rows.m() as u32 + 1),
    );
    let best = found.best.unwrap();
    assert!(found.is_complete);
    assert_eq!(best.cost, least);
    let unit = separate(&prepared, &problem, &best.right)
        .unwrap()
        .unit()
        .unwrap();
    let errors = problem.offset + least as usize;
    assert_eq!(
        unit.sides(rows).unwrap().differences(&target).count(),
        errors
    );
    let prover = BoxProver::new(rows, Effort::EXACT, &context);
    prover.check(&target, errors).unwrap();
    let too_high = prover.check(&target, errors + 1).unwrap_err();
    assert!(too_high.to_string().contains("is false"));
    found.leaves.len()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_sweep_finds_the_best_unit_of_the_dictionary(points in crowded_points(24), seed: u64) {
        let (points, problem) = problem_on(&domain_of(&points), seed);
        let (geometry, dictionary) = (Geometry::new(&points).unwrap(), dictionary_of(&points));
        let best = sweep::best_unit(&geometry, &problem, u32::MAX, &Context::default());
        let (cost, unit) = best.unwrap().unwrap();
        prop_assert_eq!(cost, least_cost(&points, &problem));
        prop_assert_eq!(cost, cost_of(&problem, &unit));
        prop_assert!((0..dictionary.len()).any(|index| dictionary.unit(index) == unit));
    }

    #[test]
    fn boxes_are_exact_on_crowded_and_repeated_points(points in crowded_points(24), seed: u64) {
        let rows = domain_of(&points);
        prop_assume!(rows.distinct().m() > 1);
        assert_exact(&rows, seed);
    }
}

#[test]
fn boxes_are_exact_on_grids_cubes_and_points_a_hair_off_them() {
    let stream = &mut Stream::new(0, Purpose::Points, 0);
    let mut near_grid = |d: u32, side: i64| {
        let mut coordinate =
            |point: i64, axis| ((point / side.pow(axis) % side) << 50) + stream.below(3) as i64;
        let points =
            (0..side.pow(d)).map(|point| (0..d).map(|axis| coordinate(point, axis)).collect());
        domain_of(&points.collect_vec())
    };
    let generated = |shape, d, m| Domain::generate(shape, d, m, 0).unwrap();
    for rows in [
        generated(Shape::Grid, 2, 81),
        generated(Shape::Grid, 3, 27),
        generated(Shape::Cube, 4, 16),
        near_grid(2, 6),
        near_grid(3, 3),
    ] {
        let closed_exactly: usize = (0..4).map(|seed| assert_exact(&rows, seed)).sum();
        assert!(
            closed_exactly > 0,
            "halving alone settled {} points",
            rows.m()
        );
    }
}

#[test]
fn the_checker_rejects_a_damaged_proof_or_a_greater_claim() {
    let (rows, context) = (
        Domain::generate(Shape::Grid, 2, 81, 0).unwrap(),
        Context::default(),
    );
    let (prepared, places) = (prepare(&rows, &context), Places::of(&rows));
    let with_leaves = |seed| {
        let (points, problem) = problem_on(&rows, seed);
        let least = least_cost(&points, &problem);
        let proof = prove(&prepared, &problem, least, 1.0).unwrap();
        (!proof.leaves.is_empty()).then_some((seed, least as usize, proof))
    };
    let (seed, least, sound) = (0..20).find_map(with_leaves).unwrap();
    let tally = places.tally(&Target::random(rows.m(), seed, 0));
    let cause = |lower, damage: fn(&mut BoxProof)| {
        let mut proof = sound.clone();
        damage(&mut proof);
        proof
            .check(&places.points, &tally, lower, &context)
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(cause(least, |_| {}), None);
    assert!(cause(least + 1, |_| {}).is_some());
    assert!(
        cause(least, |proof| proof.leaves.clear())
            .unwrap()
            .contains("not shown")
    );
    assert!(
        cause(least, |proof| proof.leaves[0].points.truncate(1))
            .unwrap()
            .contains("too few errors")
    );
    assert!(
        cause(least, |proof| proof.leaves[0].points.push(81))
            .unwrap()
            .contains("that exist")
    );
    assert!(
        cause(least, |proof| proof.map[2] = proof.map[1].clone())
            .unwrap()
            .contains("loses a dimension")
    );
    assert!(
        cause(least, |proof| proof.map[0].clear())
            .unwrap()
            .contains("shape")
    );
}

#[test]
fn every_kernel_and_number_of_threads_takes_the_same_path() {
    let rows = uniform(3, 300);
    let (_, problem) = problem_on(&rows, 0);
    let run = |(kernel, threads): (Kernel, usize)| {
        let prepared = prepare(
            &rows,
            &Context {
                vectors: kernel.vectors(),
                ..Context::default()
            },
        );
        let found = on_threads(threads, || pass(&prepared, &problem, 300));
        (found.work.to_bits(), found.best.unwrap().right)
    };
    let kernels = Kernel::available().into_iter().cycle();
    assert!(kernels.zip([1, 3, 2]).map(run).all_equal());
}

#[test]
fn a_planted_unit_bounds_the_lower_end_at_every_effort() {
    let (rows, flips) = (uniform(4, 400), 30);
    let prepared = prepare(&rows, &Context::default());
    let unit = prepared
        .coordinates()
        .unit(&rows, &[0.1, 1.0, -2.0, 0.5, 3.0], 1);
    let sides = unit.sides(&rows).unwrap();
    let target: Target = sides
        .iter()
        .zip(0..)
        .map(|(side, row)| side ^ (row < flips))
        .collect();
    let bracket = |factor| {
        let solver = Solver::new(&rows, 1, Effort::times(factor).unwrap()).unwrap();
        solver.distances(&target, &[1]).unwrap().remove(0)
    };
    let (hasty, full) = (bracket(0.001), bracket(1.0));
    assert!(full.is_proved() && full.upper <= flips && full.reason == Reason::Boxes);
    assert!((1..=full.lower).contains(&hasty.lower));
}

#[test]
fn a_stopped_pass_is_not_complete() {
    let (rows, context) = (uniform(2, 50), Context::default());
    let prepared = prepare(&rows, &context);
    context
        .interrupt
        .store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(!pass(&prepared, &problem_on(&rows, 0).1, 5).is_complete);
}
