//! The searches against brute force, the line's programme, planted networks and each other.

use super::Searcher;
use super::anneal::Cooling;
use super::cover::Answer;
use super::cover::planted::Planted;
use super::rules::Rules;
use super::variables::Variables;
use crate::bits::{Kernel, words};
use crate::control::{Context, Purpose, Stream};
use crate::dictionary::Dictionary;
use crate::distance::line;
use crate::distance::problem::Problem;
use crate::distance::tests::{on_threads, problem_on, uniform};
use crate::domain::{Domain, Shape};
use crate::gate;
use crate::network::Readout;
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use std::sync::atomic::Ordering;

/// The least cost, which the search must both reach and prove.
fn distance(searcher: &mut Searcher, n: usize) -> u32 {
    let narrowed = searcher.narrow(n, 0..u32::MAX, f64::INFINITY);
    let found = narrowed.found.unwrap();
    assert!(found.units.len() <= n);
    assert_eq!(narrowed.lower.map_or(0, |(lower, _)| lower), found.cost);
    found.cost
}

fn distances(points: &Domain, problem: &Problem, readout: Readout, ns: &[usize]) -> Vec<u32> {
    let context = Context::default();
    let mut searcher = Searcher::new(&dictionary_of(points), problem, readout, &context);
    ns.iter().map(|&n| distance(&mut searcher, n)).collect()
}

/// The truth tables of the outputs of a class on `n` inputs, with inputs negated in every way.
fn outputs(n: usize, readout: Readout) -> Vec<u32> {
    let inputs = n + usize::from(readout == Readout::Bias);
    let table = |(gate, negated): (Vec<u32>, usize)| {
        let total: u32 = gate.iter().sum();
        let is_positive = |set: &usize| 2 * gate::weight_of(&gate, set ^ negated) >= total;
        (0..1 << n).filter(is_positive).map(|set| 1 << set).sum()
    };
    let padded = |gate: &Vec<u32>| gate.iter().copied().pad_using(inputs, |_| 0).collect_vec();
    let gates = (1..=inputs).flat_map(gate::needing).map(padded);
    let orders = gates.flat_map(|gate| gate.into_iter().permutations(inputs));
    iproduct!(orders, 0..1 << inputs)
        .map(table)
        .unique()
        .collect()
}

/// Every output on every choice of `n` units, with no dominance.
fn brute_force(points: &Domain, problem: &Problem, readout: Readout, n: usize) -> u32 {
    let table = dictionary_of(points);
    let units = (0..table.len()).map(|index| table.unit_word(index, 0));
    let outputs = outputs(n, readout);
    let best = |units: Vec<u64>| {
        let mut if_output = vec![[0; 2]; 1 << n];
        for point in 0..problem.len() {
            let pattern = units
                .iter()
                .fold(0, |pattern, unit| 2 * pattern + (unit >> point & 1));
            if_output[pattern as usize][0] += problem.cost(point, false);
            if_output[pattern as usize][1] += problem.cost(point, true);
        }
        if readout == Readout::Any {
            return if_output.iter().map(|&[a, b]| a.min(b)).sum();
        }
        let cost = |output: &u32| {
            (0..1 << n)
                .map(|set| if_output[set][(output >> set & 1) as usize])
                .sum()
        };
        outputs.iter().map(cost).min().unwrap()
    };
    let halved = units.filter(|unit| unit & 1 == 0);
    halved
        .combinations_with_replacement(n)
        .map(best)
        .min()
        .unwrap()
}

fn with_rules<'a>(
    points: &Domain,
    problem: &Problem,
    readout: Readout,
    rules: Rules,
    context: &'a Context,
) -> Searcher<'a> {
    Searcher::among(
        Variables::new(&dictionary_of(points), problem, readout, context),
        rules,
        context,
    )
}

const COVERING_ALONE: Rules = Rules {
    gates: false,
    annealing: false,
    ..Rules::ALL
};

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn each_class_matches_brute_force(
        points in crowded_points(7),
        repeats in prop::collection::vec(0..7usize, 0..12),
        seed: u64,
    ) {
        let repeated = repeats.iter().map(|index| &points[index % points.len()]);
        let rows = points.iter().chain(repeated).cloned().collect_vec();
        let (points, problem) = problem_on(&domain_of(&rows), seed);
        let context = Context::default();
        for (&readout, n) in iproduct!(Readout::ALL, 1..=3) {
            let expected = brute_force(&points, &problem, readout, n);
            for rules in [Rules::ALL, COVERING_ALONE] {
                prop_assert_eq!(
                    distance(
                        &mut with_rules(&points, &problem, readout, rules, &context),
                        n
                    ),
                    expected
                );
            }
        }
    }

    #[test]
    fn the_classes_are_nested_and_the_larger_two_ignore_negation(seed: u64, d in 2..4usize) {
        let (points, problem) = problem_on(&uniform(d, 36 / d), seed);
        let negation = words::from_fn(points.m(), |point| !problem.is_positive(point));
        let negation = Problem::plain(negation, points.m());
        let of = |problem, readout| distances(&points, problem, readout, &[1, 2, 3, 4, 5]);
        let [plain, bias, any] =
            [Readout::Plain, Readout::Bias, Readout::Any].map(|readout| of(&problem, readout));
        for row in 0..5 {
            prop_assert!(any[row] <= bias[row] && bias[row] <= plain[row]);
            prop_assert!(plain.get(row + 1).is_none_or(|&next| next <= bias[row]));
        }
        prop_assert_eq!(of(&negation, Readout::Bias), bias);
        prop_assert_eq!(of(&negation, Readout::Any), any);
    }
}

/// With four units not every monotone gate has weights, so this needs the weighted rows.
#[test]
fn four_units_match_brute_force() {
    let grid = Domain::generate(Shape::Grid, 2, 9, 0).unwrap();
    let context = Context::default();
    let problem = Problem::plain(vec![0b010_101_010], 9);
    for &readout in Readout::ALL {
        let found = distance(
            &mut with_rules(&grid, &problem, readout, COVERING_ALONE, &context),
            4,
        );
        assert_eq!(found, brute_force(&grid, &problem, readout, 4));
    }
}

/// The two routes share nothing, and the line reaches every length of mask.
#[test]
fn the_table_agrees_with_the_programme_on_the_line() {
    let context = Context::default();
    for (m, most) in [
        (30, 9),
        (63, 6),
        (64, 6),
        (65, 6),
        (129, 4),
        (257, 3),
        (600, 3),
        (1100, 2),
    ] {
        let line = Domain::generate(Shape::Grid, 1, m, 0).unwrap();
        let (points, problem) = problem_on(&line, m as u64);
        let (order, ns) = ((0..m).collect_vec(), (1..=most).collect_vec());
        for &readout in &Readout::ALL[..if m < 200 { 3 } else { 1 }] {
            let line = line::Distances::new(&problem, &order, most, readout, &context).unwrap();
            let expected = ns.iter().map(|&n| line.cost(n)).collect_vec();
            assert_eq!(
                distances(&points, &problem, readout, &ns),
                expected,
                "m = {m}, {readout}"
            );
        }
    }
}

/// A random network of `n` units of the dictionary, and its labels with some of them flipped.
fn planted(
    dictionary: &Dictionary,
    m: usize,
    n: usize,
    flips: usize,
    readout: Readout,
    stream: &mut Stream,
) -> Variables {
    let draw = |_| (1 + stream.below(5) as i32, stream.below(dictionary.len()));
    let terms = (0..n).map(draw).unique_by(|term| term.1).collect_vec();
    let term = |&(weight, unit): &(i32, usize), point: usize| {
        let is_positive = dictionary.unit_word(unit, point / 64) >> (point % 64) & 1 == 1;
        if is_positive { weight } else { -weight }
    };
    let mut labels = words::from_fn(m, |point| {
        terms.iter().map(|unit| term(unit, point)).sum::<i32>() >= 0
    });
    let lost = (0..flips).map(|_| stream.below(m)).unique().collect_vec();
    lost.iter()
        .for_each(|&point| words::flip(&mut labels, point));
    let problem = Problem::plain(labels, m);
    // The planted units come first, since they may be dominated.
    let needed = Variables::needed(dictionary, &problem, readout, &Context::default());
    let positions = terms
        .iter()
        .map(|term| term.1 as u32)
        .chain(needed)
        .collect_vec();
    let mut variables = Variables::among(dictionary, &positions, &problem, readout);
    let (units, visits) = ((0..terms.len()).collect(), 0.into());
    variables.planted = Some(Planted {
        units,
        lost,
        visits,
    });
    variables
}

/// The search itself asserts that no constraint, fixing or pruning excludes the network.
#[test]
fn no_step_excludes_a_planted_network() {
    let (context, stream) = (Context::default(), &mut Stream::new(0, Purpose::Target, 0));
    let (mut reached, mut visits) = (0, 0);
    for (d, m) in [(2, 20), (3, 30), (2, 64), (2, 65), (2, 130), (2, 200)] {
        let dictionary = dictionary_of(&uniform(d, m));
        for n in 2..=12 {
            let (flips, readout) = (stream.below(m / 8), Readout::ALL[n % 3]);
            let variables = planted(&dictionary, m, n, flips, readout, stream);
            let flips = variables.planted.as_ref().unwrap().lost.len() as u32;
            let mut searcher = Searcher::among(variables, COVERING_ALONE, &context);
            let answer = searcher.refute(n, flips, 1e7, &mut |_| Ok(())).unwrap();
            assert!(!matches!(answer, Answer::Refuted));
            let narrowed = searcher.narrow(n, 0..flips + 2, 1e8);
            let lower = narrowed.lower.map_or(0, |(lower, _)| lower);
            assert!(
                lower <= flips,
                "m = {m}, n = {n}: {lower} with {flips} flips"
            );
            reached += usize::from(flips > 0 && lower == flips);
            visits += searcher
                .variables
                .planted
                .as_ref()
                .unwrap()
                .visits
                .load(Ordering::Relaxed);
        }
    }
    assert!(
        reached > 0 && visits > 100,
        "no case could have shown a fault"
    );
}

fn with_repeats(points: &Domain, rows: usize) -> Domain {
    let stream = &mut Stream::new(0, Purpose::Points, 0);
    let points = points.points().collect_vec();
    let drawn = (0..rows).map(|_| points[stream.below(points.len())].clone());
    Domain::new(&drawn.collect_vec()).unwrap()
}

#[test]
fn no_rule_changes_a_distance() {
    let context = Context::default();
    let grid = Domain::generate(Shape::Grid, 2, 16, 0).unwrap();
    let domains = [
        uniform(2, 14),
        uniform(3, 11),
        with_repeats(&grid, 200),
        grid,
    ];
    for (rows, &readout) in iproduct!(&domains, Readout::ALL) {
        let ((points, problem), ns) = (problem_on(rows, 3), [2, 3, 4]);
        let (table, expected) = (
            dictionary_of(&points),
            distances(&points, &problem, readout, &ns),
        );
        let every_unit = (0..table.len() as u32).collect_vec();
        let undominated = |rules| with_rules(&points, &problem, readout, rules, &context);
        let searchers = [
            undominated(COVERING_ALONE),
            undominated(Rules {
                bound: false,
                ..COVERING_ALONE
            }),
            undominated(Rules {
                reduced_cost_fixing: false,
                ..COVERING_ALONE
            }),
            undominated(Rules {
                annealing: false,
                ..Rules::ALL
            }),
            Searcher::among(
                Variables::among(&table, &every_unit, &problem, readout),
                COVERING_ALONE,
                &context,
            ),
        ];
        for mut searcher in searchers {
            assert_eq!(
                ns.map(|n| distance(&mut searcher, n)),
                *expected,
                "{:?}",
                searcher.rules
            );
        }
    }
}

#[test]
fn gates_and_covering_agree_on_heavy_points_and_long_masks() {
    let context = Context::default();
    for rows in [
        uniform(2, 70),
        with_repeats(&uniform(2, 30), 900),
        with_repeats(&uniform(2, 12), 100_000),
    ] {
        let (points, problem) = problem_on(&rows, 1);
        let rules = Rules {
            gates: false,
            ..Rules::ALL
        };
        let mut covering = with_rules(&points, &problem, Readout::Plain, rules, &context);
        assert_eq!(
            [2, 3].map(|n| distance(&mut covering, n)),
            *distances(&points, &problem, Readout::Plain, &[2, 3])
        );
    }
}

#[test]
fn every_kernel_and_number_of_threads_takes_the_same_path() {
    let (points, problem) = problem_on(&uniform(2, 120), 0);
    let table = dictionary_of(&points);
    let run = |kernel: Kernel, threads: usize, readout: Readout, n: usize| {
        let context = Context {
            vectors: Kernel::vectors(kernel),
            ..Context::default()
        };
        let mut searcher = Searcher::new(&table, &problem, readout, &context);
        format!(
            "{:?}",
            on_threads(threads, || searcher.narrow(n, 0..u32::MAX, 3e8))
        )
    };
    for (readout, n) in [(Readout::Plain, 3), (Readout::Bias, 10), (Readout::Any, 4)] {
        let expected = run(Kernel::default(), 1, readout, n);
        for kernel in Kernel::available() {
            assert_eq!(run(kernel, 3, readout, n), expected, "{}", kernel.name());
        }
    }
}

#[test]
fn chains_of_annealing_find_the_same_good_network_on_any_threads() {
    let (points, problem) = problem_on(&uniform(2, 40), 0);
    let context = Context::default();
    for &readout in Readout::ALL {
        let mut searcher = Searcher::new(&dictionary_of(&points), &problem, readout, &context);
        let least = distance(&mut searcher, 3);
        let [alone, shared] = [1, 3].map(|threads| {
            let cooling = Cooling {
                variables: &searcher.variables,
                n: 3,
                start: None,
                goal: 0,
                work: 2e7,
                stream: &mut Stream::new(0, Purpose::Annealing, 0),
                context: &context,
            };
            on_threads(threads, || cooling.best_of(5))
        });
        assert_eq!(alone.cost, least);
        assert_eq!(format!("{alone:?}"), format!("{shared:?}"));
    }
}

#[test]
fn only_a_true_lower_end_has_a_proof() {
    let (points, problem) = problem_on(&uniform(2, 30), 0);
    let context = Context::default();
    for &readout in Readout::ALL {
        let mut searcher = Searcher::new(&dictionary_of(&points), &problem, readout, &context);
        let least = distance(&mut searcher, 3);
        let mut refute = |cost| searcher.refute(3, cost, f64::INFINITY, &mut |_| Ok(()));
        assert!(matches!(refute(least - 1), Ok(Answer::Refuted)));
        assert!(matches!(refute(least), Ok(Answer::Cover(_))));
    }
}
