//! The three searches for the greatest load against a table of all units, and the bounds against
//! exact distances.

use super::boxes::{Wanted, heavy_units};
use super::*;
use crate::bits::words;
use crate::certificate::WeightedPair;
use crate::control::{Context, Effort};
use crate::distance::Solver;
use crate::distance::search::Searcher;
use crate::distance::tests::uniform;
use crate::domain::{Domain, Shape, Target};
use crate::network::Readout;
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use itertools::iproduct;
use proptest::prelude::*;

fn with_instance<T>(
    rows: &Domain,
    target: &Target,
    readout: Readout,
    effort: Effort,
    work: impl FnOnce(Instance) -> T,
) -> T {
    let solver =
        Solver::without_dictionary(rows, 8, effort, &Context::default()).with_readout(readout);
    work(solver.instance(target, &solver.problem(target).unwrap()))
}

/// Random weights on some of the pairs, of which no point has more than it can carry.
fn random_weights(target: &Target, seed: u64) -> Vec<(Pair, u32)> {
    let mut stream = Stream::new(seed, Purpose::Blocks, 0);
    let (positive, negative): (Vec<u32>, Vec<u32>) =
        (0..target.m() as u32).partition(|&point| target.is_positive(point as usize));
    let mut pairs = iproduct!(positive, negative).collect_vec();
    stream.shuffle(&mut pairs);
    let weighted = |(p, q)| ([p, q], 1 + stream.below(9) as u32);
    pairs.into_iter().take(target.m()).map(weighted).collect()
}

/// Returns whether the boxes alone found the greatest load.
fn compare_loads(points: &Domain, readout: Readout, seed: u64) -> bool {
    let target = Target::random(points.m(), seed, 0);
    let (weights, table) = (random_weights(&target, seed), dictionary_of(points));
    let load = |unit: Vec<u64>| {
        let is_borne = |&&(pair, _): &&(Pair, u32)| match pair
            .map(|point| words::get(&unit, point as usize))
        {
            [true, false] => true,
            [false, true] => readout == Readout::Any,
            _ => false,
        };
        weights
            .iter()
            .filter(is_borne)
            .map(|&(_, weight)| i64::from(weight))
            .sum::<i64>()
    };
    let truth = (0..table.len())
        .map(|index| load(table.unit(index)))
        .max()
        .unwrap();
    with_instance(points, &target, readout, Effort::default(), |instance| {
        let (prepared, group) = (
            instance.prepared,
            Group::new(instance, (0..points.m()).collect()),
        );
        let (graph, geometry) = (group.graph(&weights), prepared.geometry.as_ref().unwrap());
        assert_eq!(
            sweep::greatest_load(geometry, &graph, 0, &prepared.context),
            Some(truth)
        );

        let mut proof = group.proof(&weights, 0, &prepared.first_rows()).unwrap();
        assert!(proof.load as i64 >= truth);
        for load in (truth - 1).max(0)..=truth {
            proof.load = load as u64;
            let weights = Weights {
                scale: SCALE,
                groups: vec![proof.clone()],
            };
            assert_eq!(
                weights.check(points, &target, readout, 1).is_ok(),
                load == truth
            );
        }

        let query = Wanted {
            above: 0,
            count: 1,
            tolerance: 0.0,
            work: 1e7,
        };
        let priced = heavy_units(&group.columns, &graph, query, &prepared.context);
        let by_boxes = priced.units.first().map_or(0, |unit| unit.load);
        assert!(by_boxes >= truth || !priced.is_complete);
        by_boxes == truth && priced.is_complete
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_search_bounds_the_greatest_load_on_crowded_points(
        points in crowded_points(12),
        seed: u64,
    ) {
        let points = domain_of(&points).distinct();
        prop_assume!(points.m() >= 2);
        for readout in [Readout::Plain, Readout::Any] {
            compare_loads(&points, readout, seed);
        }
    }
}

#[test]
fn boxes_nearly_always_find_the_greatest_load_in_general_position() {
    let cases = iproduct!(
        [(2, 60), (3, 24), (4, 12)],
        [Readout::Plain, Readout::Any],
        0..3
    );
    let exact =
        cases.filter(|&((d, m), readout, seed)| compare_loads(&uniform(d, m), readout, seed));
    assert!(exact.count() >= 16);
}

#[test]
fn points_that_rounding_merges_leave_the_load_exact() {
    let far = [vec![1 << 60, 1], vec![3, 1 << 60]];
    let crowd = (0..16).map(|index| vec![index, index * index % 13]);
    for seed in 0..4 {
        compare_loads(
            &domain_of(&crowd.clone().chain(far.clone()).collect_vec()),
            Readout::Plain,
            seed,
        );
    }
}

#[test]
fn tuned_weights_pass_the_checker_and_come_near_the_distance() {
    let repeated = (0..150).map(|row| vec![row * row % 31 % 9, row % 11, 7]);
    let grid = Domain::generate(Shape::Grid, 2, 64, 0).unwrap();
    for (rows, &readout) in iproduct!(
        [uniform(2, 64), grid, domain_of(&repeated.collect_vec())],
        Readout::ALL
    ) {
        let (target, n) = (Target::random(rows.m(), 3, 0), 3);
        let solver = Solver::new(&rows, n, Effort::EXACT)
            .unwrap()
            .with_readout(readout);
        let truth = solver.distances(&target, &[n]).unwrap()[0].lower;
        let tune = |instance: Instance| Tuner::new(instance).unwrap().weights(n);
        let weights = with_instance(&rows, &target, readout, Effort::times(0.1).unwrap(), tune);
        let proved = weights.check(&rows, &target, readout, n).unwrap();
        assert!(
            (truth / 3..=truth).contains(&proved),
            "{proved} of {truth}, {readout}"
        );
    }
}

#[test]
fn a_matching_is_dealt_into_groups_that_the_checker_can_sweep() {
    let (points, target) = (uniform(2, 2000), Target::random(2000, 0, 0));
    let weights = with_instance(
        &points,
        &target,
        Readout::Plain,
        Effort::times(0.001).unwrap(),
        |instance| {
            let matching = pairs::matched(
                instance.prepared.coordinates(),
                instance.problem,
                &instance.prepared.context,
            );
            of_matching(instance, &matching, 1)
        },
    );
    assert!(weights.groups.len() > 10);
    assert!(weights.check(&points, &target, Readout::Plain, 2).unwrap() > 700);
}

/// Against the dictionary: the list is the needed units that cover enough, and a best network is among them.
#[test]
fn fixing_keeps_the_units_that_cover_enough() {
    let grid = Domain::generate(Shape::Grid, 2, 64, 0).unwrap();
    let (context, n) = (Context::default(), 2);
    let mut dropped = 0;
    for (rows, &readout) in iproduct!([uniform(2, 70), uniform(3, 44), grid], Readout::ALL) {
        let (target, dictionary) = (Target::random(rows.m(), 1, 0), dictionary_of(&rows));
        with_instance(
            &rows,
            &target,
            readout,
            Effort::times(0.1).unwrap(),
            |instance| {
                let problem = instance.problem;
                let least = |mut searcher: Searcher| {
                    searcher
                        .narrow(n, 0..u32::MAX, f64::INFINITY)
                        .found
                        .unwrap()
                        .cost
                };
                let all = Searcher::new(&dictionary, problem, readout, &context);
                let (needed, cost) = (all.units(), least(all));
                let weights = Tuner::new(instance).unwrap().weights(n);
                let kept = fixing::kept_units(instance, &weights, n, cost, 99.0);
                let kept =
                    kept.unwrap_or_else(|| panic!("no list on {} points for {readout}", rows.m()));
                let group = &weights.groups[0];
                let total: i64 = group.pairs.iter().map(|pair| i64::from(pair.weight)).sum();
                let covers_enough = |unit: &Target| {
                    let covers = |pair: &&WeightedPair| {
                        let [p, q] = [pair.positive, pair.negative]
                            .map(|row| unit.is_positive(row as usize));
                        p != q && (p || readout.covers_pairs_either_way())
                    };
                    let load: i64 = group
                        .pairs
                        .iter()
                        .filter(covers)
                        .map(|pair| i64::from(pair.weight))
                        .sum();
                    load + group.load as i64 >= total - i64::from(cost * weights.scale)
                };
                let mask =
                    |unit: &Target| words::from_fn(rows.m(), |point| unit.is_positive(point));
                assert_eq!(
                    kept,
                    needed
                        .iter()
                        .filter(|unit| covers_enough(unit))
                        .map(mask)
                        .sorted()
                        .collect_vec()
                );
                assert_eq!(
                    least(Searcher::on_units(&kept, problem, readout, &context)),
                    cost
                );
                dropped += needed.len() - kept.len();
            },
        );
    }
    assert!(dropped > 1_000);
}
