//! The rounded searches against the checker, and on targets whose networks are known.

use super::anneal::random_form;
use super::*;
use crate::bits::Kernel;
use crate::control::{Context, Effort};
use crate::distance::tests::uniform;
use crate::distance::{Bracket, Reason, Solver};
use crate::domain::{Domain, Shape, Target};
use crate::network::{Readout, SignumUnit};
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use itertools::Itertools;
use proptest::prelude::*;

fn unlisted(rows: &Domain, factor: f64) -> Solver {
    Solver::without_dictionary(
        rows,
        16,
        Effort::times(factor).unwrap(),
        &Context::default(),
    )
}

fn bracket(solver: &Solver, target: &Target, n: usize) -> Bracket {
    solver.distances(target, &[n]).unwrap().remove(0)
}

/// `n` units through the middle of the uniform points, and their signs with the first `flips` flipped.
fn planted(points: &Domain, n: usize, flips: usize) -> (SignumNetwork, Target) {
    let mut stream = Stream::new(n as u64, Purpose::Target, 0);
    let mut unit = || {
        let v = (0..points.d())
            .map(|_| stream.below(201) as i64 - 100)
            .collect_vec();
        let b = -v
            .iter()
            .map(|v| v * (6 + stream.below(5) as i64) * (1 << 20))
            .sum::<i64>();
        SignumUnit::new(1.into(), v.into_iter().map(Into::into).collect(), b.into())
    };
    let network = SignumNetwork::new((0..n).map(|_| unit()).collect());
    let signs = network.signs(points).unwrap();
    let target = signs
        .iter()
        .enumerate()
        .map(|(row, sign)| sign ^ (row < flips))
        .collect();
    (network, target)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn separability_agrees_with_the_table(points in crowded_points(14), seed: u64) {
        let rows = domain_of(&points);
        let (solver, target) = (unlisted(&rows, 1.0), Target::random(rows.m(), seed, 0));
        let (problem, table) = (solver.problem(&target).unwrap(), dictionary_of(&rows.distinct()));
        let cost = |unit: Vec<u64>| {
            (0..problem.len())
                .map(|point| problem.cost(point, crate::bits::words::get(&unit, point)))
                .sum::<u32>()
        };
        let truth = (0..table.len())
            .map(|index| cost(table.unit(index)))
            .min()
            .unwrap();
        let separability = Separability::new(solver.instance(&target, &problem));
        let lower = separability.examine(u32::MAX, 1e9).lower;
        prop_assert!(lower <= truth && (lower == 0) == (truth == 0));
        if let Some(unit) = separability.settle(1e9) {
            prop_assert_eq!(unit.unit().is_some(), truth == 0);
        }
    }
}

#[test]
fn a_state_prices_its_float_network_as_the_checker_does() {
    let (points, target) = (uniform(3, 200), Target::random(200, 0, 0));
    for &readout in Readout::ALL {
        let solver = unlisted(&points, 1.0).with_readout(readout);
        let problem = solver.problem(&target).unwrap();
        let instance = solver.instance(&target, &problem);
        let (search, stream) = (
            LocalSearch::new(instance),
            &mut Stream::new(0, Purpose::Annealing, 0),
        );
        let start = search.grown(&FloatNetwork::default(), 5, 1e6, stream);
        let cooled = search
            .annealer(0)
            .cool(&start, Cooling::thorough(1e6), stream);
        let mut bounds = BestBounds::new(instance, &[5], &[]);
        cooled.offer_to(instance, &mut bounds, 0).unwrap();
        assert_eq!(bounds.costs(0).end, cooled.cost);
    }
}

#[test]
fn a_cold_draw_from_a_stock_is_its_best_unit_with_every_kernel() {
    let solver = unlisted(&uniform(2, 131), 1.0);
    let problem = solver.problem(&Target::random(131, 0, 0)).unwrap();
    let landscape = Landscape::new(&solver.prepared.coordinates().columns, &problem);
    let stream = &mut Stream::new(0, Purpose::Annealing, 0);
    let forms = (0..50)
        .map(|_| {
            random_form(&landscape, stream)
                .into_iter()
                .map(|x| x + 1e-3)
                .collect_vec()
        })
        .collect_vec();
    let stakes = (0..131).map(|_| stream.below(11) as i32 - 5).collect_vec();
    let cost = |form: &Vec<f32>| decided::Decided::new(landscape.columns, &stakes, form).cost();
    let either_way = |form| cost(form).min(stakes.iter().sum::<i32>() - cost(form));
    let stock = Stock::new(forms.clone(), landscape.columns);
    for kernel in Kernel::available() {
        let drawn = stock.draw(&stakes, 1e-3, kernel, stream);
        assert_eq!(Some(cost(&drawn)), forms.iter().map(either_way).min());
    }
}

#[test]
fn parity_needs_at_most_d_units_whichever_label_is_positive() {
    for (d, odd, &readout) in itertools::iproduct!([6, 7, 8], [0, 1], Readout::ALL) {
        let cube = Domain::generate(Shape::Cube, d, 1 << d, 0).unwrap();
        let parity = (0..1u32 << d)
            .map(|point| point.count_ones() % 2 == odd)
            .collect();
        assert_eq!(
            bracket(&unlisted(&cube, 0.001).with_readout(readout), &parity, d).upper,
            0
        );
    }
}

#[test]
fn one_unit_separates_a_table_whose_margin_floats_cannot_see() {
    for (d, scale) in [(30, 1), (8, 1_000_000_000_000)] {
        // The coordinates add up to 1 or to 0.
        let mut stream = Stream::new(0, Purpose::Points, 0);
        let point = |row: i64| {
            let mut point = (1..d)
                .map(|_| stream.below(1000) as i64 * scale)
                .collect_vec();
            point.push(row % 2 - point.iter().sum::<i64>());
            point
        };
        let rows = domain_of(&(0..300).map(point).collect_vec());
        let target = (0..300).map(|row| row % 2 == 1).collect();
        assert_eq!(bracket(&unlisted(&rows, 1.0), &target, 1).upper, 0);
    }
}

#[test]
fn contradictions_give_a_lower_end_in_many_dimensions() {
    let points = uniform(12, 400);
    let found = bracket(&unlisted(&points, 0.1), &planted(&points, 1, 40).1, 1);
    assert_eq!(found.reason, Reason::Inseparable);
    assert!(
        found.lower >= 2 && found.upper <= 40,
        "{}..{}",
        found.lower,
        found.upper
    );
}

#[test]
fn planted_networks_are_found_again() {
    for (d, n) in [(8, 5), (10, 7)] {
        let points = uniform(d, 1000);
        assert!(bracket(&unlisted(&points, 0.3), &planted(&points, n, 20).1, n).upper <= 30);
    }
}

#[test]
fn random_targets_in_many_dimensions_are_fitted_far_better_than_by_a_coin() {
    let (solver, target) = (unlisted(&uniform(40, 800), 0.5), Target::random(800, 0, 0));
    let uppers = |readout| {
        let brackets = solver
            .with_readout(readout)
            .distances(&target, &[1, 2, 3, 9]);
        brackets
            .unwrap()
            .iter()
            .map(|bracket| bracket.upper)
            .collect_vec()
    };
    let (plain, any) = (uppers(Readout::Plain), uppers(Readout::Any));
    assert!(
        plain[0] < 260 && plain[2] < 110 && plain[3] == 0,
        "{plain:?}"
    );
    // The product of two units beats their OR.
    assert!(any[1] + 10 < plain[1], "{any:?} against {plain:?}");
}

#[test]
fn a_cube_is_trained_as_a_lattice() {
    let cube = unlisted(&Domain::generate(Shape::Cube, 9, 512, 0).unwrap(), 1.0);
    assert!(cube.prepared.coordinates().rows.is_lattice);
    assert!(
        !unlisted(&uniform(9, 512), 1.0)
            .prepared
            .coordinates()
            .rows
            .is_lattice
    );
}

#[test]
fn a_shear_and_a_far_row_hide_no_network() {
    let points = uniform(14, 500);
    let (_, target) = planted(&points, 3, 10);
    let sheared = |point: usize| {
        let x = |axis| i64::try_from(points.numerator(point, axis)).unwrap();
        (0..14).map(|axis| (x(0) << 12) + x(axis)).collect_vec()
    };
    let rows = (0..500).map(sheared).chain([vec![i64::MIN; 14]]);
    let target = target.iter().chain([true]).collect();
    assert!(bracket(&unlisted(&domain_of(&rows.collect_vec()), 0.3), &target, 3).upper <= 11);
}

#[test]
fn progress_moves_within_a_target_and_is_then_taken_back() {
    #[derive(Default)]
    struct Shares(std::sync::Mutex<Vec<f64>>);
    impl crate::control::Progress for Shares {
        fn advance_within(&self, share: f64) {
            self.0.lock().unwrap().push(share);
        }
    }
    let shares = std::sync::Arc::new(Shares::default());
    let context = Context {
        progress: shares.clone(),
        ..Context::default()
    };
    let solver = Solver::without_dictionary(&uniform(50, 400), 1, Effort::default(), &context);
    bracket(&solver, &Target::random(400, 0, 0), 1);
    let shares = shares.0.lock().unwrap();
    let (back, forth) = shares.split_last().unwrap();
    assert!(forth.iter().all(|share| (0.0..0.1).contains(share)));
    assert!(*back < -0.9 && (forth.iter().sum::<f64>() + back).abs() < 1e-9);
}

#[test]
fn a_start_is_never_lost_and_is_improved_on() {
    let points = uniform(10, 600);
    let (start, target) = planted(&points, 7, 30);
    for &readout in Readout::ALL {
        let solver = unlisted(&points, 0.001).with_readout(readout);
        let brackets = solver
            .with_start(&start)
            .unwrap()
            .distances(&target, &[6, 7])
            .unwrap();
        assert!(brackets[0].upper > 30 && brackets[1].upper <= 30);
    }
    let solver = unlisted(&points, 0.05).with_start(&start).unwrap();
    assert!(bracket(&solver, &target, 7).upper < 30);

    let with_bias = SignumNetwork::with_bias(start.units.clone(), 1.into());
    assert!(solver.with_start(&with_bias).is_err());
    assert!(unlisted(&uniform(9, 50), 1.0).with_start(&start).is_err());
}
