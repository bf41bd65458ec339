//! Each technique against the definition, on domains small enough to try every network.

use super::problem::Problem;
use super::*;
use crate::bits::Kernel;
use crate::control::{Context, Effort, Purpose, Stream};

use crate::domain::{Domain, Shape, Target};
use crate::exact::Rational;
use crate::network::{Readout, SignumNetwork};
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use hashbrown::HashSet;
use itertools::Itertools;
use proptest::prelude::*;
use std::sync::atomic::Ordering;

/// S_n by the definition, with weights 1 and 2: enough for n ≤ 3, and owing nothing to `gate`.
pub fn every_member(domain: &Domain, n: usize) -> HashSet<u64> {
    let table = dictionary_of(domain);
    let terms = itertools::iproduct!(0..table.len(), [1, 2])
        .map(|(index, weight)| (table.unit_word(index, 0), weight));
    let signs = |terms: Vec<(u64, i32)>| {
        let sum = |point: usize| {
            terms
                .iter()
                .map(|&(unit, weight)| {
                    if unit >> point & 1 == 1 {
                        weight
                    } else {
                        -weight
                    }
                })
                .sum::<i32>()
        };
        (0..domain.m())
            .map(|point| u64::from(sum(point) >= 0) << point)
            .sum()
    };
    terms.combinations_with_replacement(n).map(signs).collect()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}

fn plain_distance(rows: &Domain, target: &Target, n: usize) -> usize {
    let (points, places) = rows.group_rows();
    let errors = |member: &u64| {
        places
            .iter()
            .zip(target.iter())
            .filter(|&(place, label)| (member >> place & 1 == 1) != label)
            .count()
    };
    every_member(&points, n).iter().map(errors).min().unwrap()
}

fn exact(domain: &Domain, target: &Target, ns: &[usize]) -> Vec<usize> {
    let brackets = Solver::new(domain, ns[ns.len() - 1], Effort::EXACT)
        .unwrap()
        .distances(target, ns)
        .unwrap();
    assert!(brackets.iter().all(Bracket::is_proved));
    brackets.iter().map(|bracket| bracket.upper).collect()
}

pub fn uniform(d: usize, m: usize) -> Domain {
    Domain::generate(Shape::Uniform, d, m, 0).unwrap()
}

pub fn problem_on(rows: &Domain, seed: u64) -> (Domain, Problem) {
    let (points, places) = rows.group_rows();
    let problem = Problem::new(&Target::random(rows.m(), seed, 0), &places, points.m());
    (points, problem)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn distances_match_the_definition(
        points in crowded_points(7),
        repeats in prop::collection::vec(0..7usize, 0..12),
        seed: u64,
    ) {
        let rows = points
            .iter()
            .chain(repeats.iter().map(|index| &points[index % points.len()]))
            .cloned()
            .collect_vec();
        let (domain, target) = (domain_of(&rows), Target::random(rows.len(), seed, 0));
        prop_assert_eq!(
            exact(&domain, &target, &[1, 2, 3]),
            [1, 2, 3].map(|n| plain_distance(&domain, &target, n))
        );
    }

    #[test]
    fn without_a_table_brackets_hold_the_truth_in_each_class(
        points in crowded_points(24),
        seed: u64,
    ) {
        let (rows, ns) = (domain_of(&points), [1, 2, 3]);
        let (target, readout) = (
            Target::random(rows.m(), seed, 0),
            Readout::ALL[(seed % 3) as usize],
        );
        let brackets = |solver: Solver| {
            solver
                .with_readout(readout)
                .distances(&target, &ns)
                .unwrap()
        };
        let truth = brackets(Solver::new(&rows, 3, Effort::EXACT).unwrap());
        let found = brackets(Solver::without_dictionary(
            &rows,
            3,
            Effort::times(0.01).unwrap(),
            &Context::default(),
        ));
        for (n, found, truth) in itertools::izip!(ns, found, truth) {
            prop_assert!((found.lower..=found.upper).contains(&truth.lower));
            if let Some(weights) = found.weights {
                let by_weights = weights.check(&rows, &target, readout, n).unwrap();
                match found.reason {
                    Reason::Fixing => prop_assert!(by_weights < found.lower),
                    _ => prop_assert_eq!(by_weights, found.lower),
                }
            }
        }
    }

    #[test]
    fn affine_maps_and_reordering_change_no_distance(
        seed: u64,
        map in prop::array::uniform6(-9..9i64),
    ) {
        prop_assume!(map[0] * map[3] != map[1] * map[2]);
        let mut stream = Stream::new(seed, Purpose::Points, 0);
        let mut rows = (0..20)
            .map(|_| {
                (
                    stream.below(7) as i64,
                    stream.below(7) as i64,
                    stream.below(2) == 1,
                )
            })
            .collect_vec();
        let distances = |rows: &[(i64, i64, bool)], [a, b, c, d, e, f]: [i64; 6]| {
            let points = rows
                .iter()
                .map(|&(x, y, _)| vec![a * x + b * y + e, c * x + d * y + f])
                .collect_vec();
            exact(
                &domain_of(&points),
                &rows.iter().map(|row| row.2).collect(),
                &[1, 2, 3, 4],
            )
        };
        let before = distances(&rows, [1, 0, 0, 1, 0, 0]);
        stream.shuffle(&mut rows);
        prop_assert_eq!(distances(&rows, map), before);
    }

    #[test]
    fn interpolation_is_exact_with_at_most_m_units(
        points in crowded_points(12),
        values in prop::collection::vec((-9..9i64, 1..9u8), 12),
    ) {
        let domain = domain_of(&points).distinct();
        let values: Vec<Rational> = values[..domain.m()]
            .iter()
            .map(|(above, below)| format!("{above}/{below}").parse().unwrap())
            .collect();
        let network = SignumNetwork::interpolating(&domain, &values).unwrap();
        prop_assert!(network.units.len() <= domain.m());
        prop_assert_eq!(network.values(&domain).unwrap(), values);
    }
}

#[test]
fn a_tie_is_positive_so_two_units_give_101_and_not_010() {
    for points in [
        [vec![0], vec![1], vec![2]],
        [vec![0, 0], vec![1, 2], vec![2, 4]],
    ] {
        let distance = |target: &str| exact(&domain_of(&points), &target.parse().unwrap(), &[2]);
        assert_eq!((distance("101"), distance("010")), (vec![0], vec![1]));
    }
}

#[test]
fn brackets_hold_the_truth_at_every_effort() {
    let ns = [1, 2, 3, 4];
    for domain in [
        uniform(2, 70),
        Domain::generate(Shape::Grid, 2, 64, 0).unwrap(),
        uniform(3, 30),
    ] {
        let target = Target::random(domain.m(), 1, 0);
        let truth = exact(&domain, &target, &ns);
        for factor in [0.001, 0.003, 0.01, 0.05] {
            let brackets = Solver::new(&domain, 4, Effort::times(factor).unwrap())
                .unwrap()
                .distances(&target, &ns)
                .unwrap();
            assert!(
                brackets
                    .iter()
                    .zip(&truth)
                    .all(|(bracket, truth)| (bracket.lower..=bracket.upper).contains(truth))
            );
            assert!(brackets.is_sorted_by(|a, b| a.lower >= b.lower && a.upper >= b.upper));
        }
    }
}

#[test]
fn blocks_give_true_and_useful_lower_ends() {
    let ns = [1, 2, 3];
    for domain in [
        uniform(2, 150),
        Domain::generate(Shape::Grid, 2, 144, 0).unwrap(),
    ] {
        let (target, context) = (Target::random(domain.m(), 0, 0), Context::default());
        let solver = Solver::without_dictionary(&domain, 3, Effort::default(), &context);
        let problem = solver.problem(&target).unwrap();
        let pairs = pairs::matched(solver.prepared.coordinates(), &problem, &context);
        let lower_ends =
            blocks::Blocks::new(solver.instance(&target, &problem), &pairs).lower_ends(&ns);
        for (lower, truth) in lower_ends
            .unwrap()
            .into_iter()
            .zip(exact(&domain, &target, &ns))
        {
            assert!((truth / 2..=truth).contains(&(lower as usize)));
        }
    }
}

#[test]
fn threads_and_kernels_change_no_bracket_without_a_table() {
    let (domain, target) = (uniform(2, 200), Target::random(200, 0, 0));
    let run = |(threads, kernel)| {
        let context = Context {
            vectors: Kernel::vectors(kernel),
            ..Context::default()
        };
        let solver = Solver::without_dictionary(&domain, 4, Effort::times(0.05).unwrap(), &context);
        on_threads(threads, || solver.distances(&target, &[3, 4]).unwrap())
    };
    let runs = [1, 3, 2]
        .into_iter()
        .zip(Kernel::available().into_iter().cycle())
        .map(run);
    let brackets = runs.into_iter().all_equal_value().unwrap();
    assert!(brackets.iter().all(|bracket| bracket.weights.is_some()));
}

#[test]
fn a_stopped_solver_still_gives_true_brackets() {
    for (d, m) in [(1, 5000), (2, 2000), (200, 300)] {
        let (context, target) = (Context::default(), Target::random(m, 0, 0));
        let solver = Solver::within(&uniform(d, m), 3, Effort::default(), &context).unwrap();
        context.interrupt.store(true, Ordering::Relaxed);
        let bracket = solver.distances(&target, &[3]).unwrap().remove(0);
        let positive = target.iter().filter(|&label| label).count();
        assert_eq!(
            (bracket.lower, bracket.upper),
            (0, positive.min(m - positive))
        );
        let late = Solver::within(&uniform(d, m), 3, Effort::default(), &context);
        assert!(matches!(late, Err(crate::error::Error::Stopped)));
    }
}

#[test]
fn a_search_that_would_pass_the_memory_is_refused_at_once() {
    let context = Context {
        memory: 1 << 20,
        ..Context::default()
    };
    for d in [1, 2, 9] {
        let solver = Solver::within(&uniform(d, 30_000), 2, Effort::default(), &context);
        assert!(
            solver
                .err()
                .unwrap()
                .settings()
                .contains(&lbexplore_check::setting::Setting::Memory)
        );
    }
}

#[test]
fn least_units_is_where_the_distance_first_reaches_the_goal() {
    for (domain, errors) in itertools::iproduct!([uniform(2, 20), uniform(1, 12)], [0, 1, 3, 20]) {
        let target = Target::random(domain.m(), 5, errors as u64);
        let least = (1..)
            .find(|&n| exact(&domain, &target, &[n])[0] <= errors)
            .unwrap();
        let bracket = Solver::new(&domain, 2, Effort::default())
            .unwrap()
            .least_units(&target, errors)
            .unwrap();
        assert_eq!((bracket.lower, bracket.upper), (least, least));
    }
}

#[test]
fn independent_points_need_one_unit_and_any_points_m() {
    assert_eq!(
        exact(&uniform(30, 31), &Target::random(31, 0, 0), &[1, 9]),
        [0, 0]
    );
    assert_eq!(
        exact(&uniform(2, 100), &Target::random(100, 0, 0), &[100]),
        [0]
    );
}
