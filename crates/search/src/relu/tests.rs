use super::*;
use crate::control::Context;
use crate::domain::{Domain, Shape, Target};
use crate::exact::Rational;
use crate::network::ReluNetwork;
use crate::testing::{crowded_points, domain_of, seeded};
use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

fn signs(target: &Target) -> Vec<Rational> {
    target
        .iter()
        .map(|positive| Rational::from(if positive { 1 } else { -1 }))
        .collect()
}

fn plain_values(
    network: &ReluNetwork,
    points: impl Iterator<Item = Vec<Rational>>,
) -> Vec<Rational> {
    let evaluator = network.evaluator().unwrap();
    points
        .map(|point| evaluator.value(point).unwrap())
        .collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn memorisers_fit_degenerate_domains(points in crowded_points(20), seed: u64) {
        let domain = domain_of(&points).distinct();
        let target = Target::random(domain.m(), seed, 0);
        let elsewhere = Domain::generate(Shape::Moment, domain.d(), 9, 0).unwrap();
        for build in [
            ReluNetwork::memorising,
            ReluNetwork::memorising_in_one_layer,
        ] {
            let network = build(&domain, &target).unwrap();
            prop_assert_eq!(plain_values(&network, domain.points()), signs(&target));
            let both = || domain.points().chain(elsewhere.points());
            prop_assert_eq!(
                network.values(both()).unwrap(),
                plain_values(&network, both())
            );
        }
    }
}

#[test]
fn memorisers_have_the_fewest_units() {
    for (m, units) in [(16, 15), (64, 31), (256, 63), (1024, 127)] {
        for (shape, d) in [
            (Shape::Uniform, 2),
            (Shape::Grid, 2),
            (Shape::Cube, usize::ilog2(m) as usize),
        ] {
            let (domain, target) = (
                Domain::generate(shape, d, m, 1).unwrap(),
                Target::random(m, 1, 0),
            );
            let network = ReluNetwork::memorising(&domain, &target).unwrap();
            assert_eq!(network.widths().iter().sum::<usize>(), units);
            assert_eq!(network.parameters(), Size::of_two_layers(d, m).parameters);
            assert_eq!(network.values(domain.points()).unwrap(), signs(&target));
        }
    }
    assert_eq!(Size::of_two_layers(2, 64).parameters, 315);
    for m in 1..3000 {
        let fewest = (2 * (2.0 * (m as f64 - 1.0).sqrt()).ceil() as usize).max(6) - 1;
        assert_eq!(Size::of_two_layers(2, m).units, fewest, "m = {m}");
    }
}

#[test]
fn a_point_with_both_labels_is_refused() {
    let domain = domain_of(&[vec![0], vec![1], vec![0]]);
    assert!(ReluNetwork::memorising(&domain, &"101".parse().unwrap()).is_ok());
    let error = ReluNetwork::memorising(&domain, &"100".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("rows 1 and 3"));
}

#[test]
fn crossovers_are_near_their_known_values() {
    for (d, known) in [(1, 100.0), (2, 9_400.0), (3, 26_000.0)] {
        let ratio = crossover(d).unwrap() as f64 / known;
        assert!((0.9..1.1).contains(&ratio), "d = {d}: {ratio}");
    }
}

#[test]
fn piecewise_linear_functions_are_matched_outside_the_strips() {
    let at = |above: i64, below: u64| Rational(RBig::from_parts(above.into(), below.into()));
    let heights = [3, -1, 4, -1, 5, -9, 2];
    let knots = (0..)
        .zip(heights)
        .map(|(place, height)| (at(place, 6), height.into()))
        .collect_vec();
    let network = ReluNetwork::piecewise_linear(&knots, 2, 3, &at(1, 1000)).unwrap();
    assert_eq!(network.widths(), [4, 7]);
    for (piece, tenth) in iproduct!(0..6, 0..=10) {
        let expected = at(
            heights[piece] * (10 - tenth) + heights[piece + 1] * tenth,
            10,
        );
        assert_eq!(
            network
                .values([vec![at(10 * piece as i64 + tenth, 60)]])
                .unwrap(),
            [expected]
        );
    }
    assert!(ReluNetwork::piecewise_linear(&knots, 2, 3, &at(1, 6)).is_err());
    assert!(ReluNetwork::piecewise_linear(&knots, 2, 2, &at(1, 1000)).is_err());
}

#[test]
fn approximants_have_the_widths_and_the_error_of_the_theorem() {
    for (d, alpha, n) in iproduct!(1..=3usize, [0.5, 1.0], [1, 2, 3, 8, 14, 27]) {
        let cone = |x: &[f64]| {
            Ok(x.iter()
                .map(|x| (x - 0.3) * (x - 0.3))
                .sum::<f64>()
                .powf(alpha / 2.0))
        };
        let approximant = Approximant::new(&cone, d, n, &Context::default()).unwrap();
        let side = (1..)
            .take_while(|side: &usize| side.pow(d as u32) <= n * n)
            .count();
        let widths = if d == 1 {
            vec![2 * n, 2 * n + 1]
        } else {
            vec![2 * d * side, 2 * n + 2, 2 * n + 3]
        };
        assert_eq!(approximant.network.widths(), widths);
        let (errors, bound) = (
            approximant.errors(&cone, &Context::default()).unwrap(),
            Holder { nu: 1.0, alpha }.bound(d, n),
        );
        assert!(
            errors.l1_error <= bound && errors.sup_error <= bound && errors.float_drift < 1e-4,
            "{d} {n} {errors:?}"
        );
    }
}

#[test]
fn the_measured_error_matches_a_plain_integral() {
    let wave = |x: &[f64]| Ok((40.0 * x[0]).sin());
    let approximant = Approximant::new(&wave, 1, 4, &Context::default()).unwrap();
    let points = (0..400_000)
        .map(|index| vec![(f64::from(index) + 0.5) / 4e5])
        .collect_vec();
    let outputs = approximant.network.values_in_f64(points.clone()).unwrap();
    let plain = points
        .iter()
        .zip(outputs)
        .map(|(x, output)| (wave(x).unwrap() - output).abs())
        .sum::<f64>()
        / 4e5;
    let errors = approximant.errors(&wave, &Context::default()).unwrap();
    assert!(
        (errors.l1_error - plain).abs() < errors.l1_error_on_strips / 10.0,
        "{errors:?} {plain}"
    );
}

#[test]
fn formulas_mean_what_a_mathematician_means() {
    let value = |text: &str| Formula::parse(text, 2).and_then(|formula| formula.at(&[0.5, 3.0]));
    let cases = [
        ("-x2^2", -9.0),
        ("1/2", 0.5),
        ("2^-1", 0.5),
        ("2^(-x2)*8", 1.0),
        ("max(x1, x2) - 1e-1", 2.9),
        ("x2**2", 9.0),
        ("abs(x1-4.5)^0.5", 2.0),
        ("x2-x1-1", 1.5),
        ("2^-1*4", 2.0),
        ("+x1", 0.5),
        ("2*-x1 - -1.5e+0", 0.5),
        ("12/x2/2", 2.0),
        ("min(x2, max(-1, x1)) + floor x1", 0.5),
        (" −.5\t", -0.5),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text).unwrap(), expected, "{text}");
    }
    for text in [
        "",
        "x3",
        "x1 +",
        "(x1",
        "2 x1",
        "foo(x1)",
        "min(x1)",
        "2^3^2",
        "1/(x2-3)",
        "sqrt(-x1)",
        "min(ln(-1), 0)",
        "x1 > 0",
        "x1 // 2",
        "x1 /* 2 */",
        "* 2 x1",
        "x1)",
        "2e",
        ".",
        "max(1, 2, 3)",
        "sin x1^2",
        &format!("{}x1{}", "(".repeat(2000), ")".repeat(2000)),
    ] {
        assert!(value(text).is_err(), "{text}");
    }
}

#[test]
fn the_steepest_ratio_exposes_a_wrong_exponent() {
    let root = |x: &[f64]| Ok((x[0] - 0.3).abs().sqrt());
    assert!((0.8..=1.0).contains(&steepest_ratio(&root, 1, 0.5).unwrap()));
    assert!(steepest_ratio(&root, 1, 1.0).unwrap() > 10.0);
    assert!(steepest_ratio(&|x| Ok(x[0]), 1, 1.0).unwrap() <= 1.0);
}

#[test]
fn architectures_have_the_parameters_of_tables_3_and_4() {
    let parameters = |table| {
        Architecture::of_table(table)
            .map(Architecture::parameters)
            .collect_vec()
    };
    assert_eq!(
        parameters(3),
        [
            1153, 3265, 7489, 4873, 4353, 12673, 29313, 9865, 16897, 49921, 115969, 19849
        ]
    );
    assert_eq!(
        parameters(4),
        [
            5038, 5041, 4993, 5029, 9997, 10090, 9954, 10021, 19878, 20170, 20194, 20005
        ]
    );
    assert_eq!(Protocol::mean_of_the_best(&[9.0, 1.0, 2.0, 3.0, 2.0]), 2.0);
}

#[test]
fn costs_follow_the_equations() {
    let cost = |cores| {
        costs(
            2,
            100,
            3,
            1.0,
            Computer {
                cores,
                startup: 2.0,
                transfer: 0.5,
            },
        )[1]
        .clone()
    };
    assert_eq!(
        (
            cost(1).shared_time,
            cost(1).weights,
            cost(100).memory_per_core
        ),
        (30_000.0, 30_000.0, 301.0)
    );
    assert!((cost(400).shared_time - 3.0 * (25.0 + 4f64.ln())).abs() < 1e-9);
    assert!((cost(400).distributed_time - 3.0 * (25.0 + 4.5 * 400f64.ln())).abs() < 1e-9);
    assert!((cost(10_001).shared_time - 3.0 * 100f64.ln()).abs() < 1e-9);
}

#[test]
fn a_stop_reaches_construction_and_evaluation() {
    fn is_stopped<T>(outcome: crate::error::Result<T>) -> bool {
        matches!(outcome, Err(crate::error::Error::Stopped))
    }
    let stopped = Context {
        deadline: Some(std::time::Instant::now()),
        ..Context::default()
    };
    let domain = Domain::generate(Shape::Uniform, 2, 9, 0).unwrap();
    let target = Target::random(9, 0, 0);
    assert!(is_stopped(ReluNetwork::memorising_within(
        &domain, &target, &stopped
    )));
    let ridge = ReluNetwork::memorising(&domain, &target).unwrap();
    let cube = Approximant::new(&|x| Ok(x[0]), 2, 2, &Context::default()).unwrap();
    for network in [&ridge, &cube.network] {
        assert!(is_stopped(network.values_within(domain.points(), &stopped)));
        assert!(is_stopped(
            network.values_in_f64_within([vec![0.0; 2]], &stopped)
        ));
    }
}

#[test]
fn random_functions_have_the_stated_amplitude() {
    let protocol = Protocol {
        seed: 0,
        tables: vec![3],
        functions: 40,
        steps: 1,
        batch: 1,
        amplitude: 3.0,
    };
    let functions = (0..protocol.functions).map(|index| SmoothFunction::new(&protocol, index));
    let scales: Vec<_> = functions
        .map(|function| function.mean_square_and_variance())
        .collect();
    let mean_square = scales.iter().map(|(square, _)| square).sum::<f64>() / 40.0;
    assert!((7.5..10.5).contains(&mean_square), "{mean_square}");
    let first = SmoothFunction::new(&protocol, 0);
    let mean = Protocol::points(1)
        .into_iter()
        .map(|x| first.at(x))
        .sum::<f64>()
        / 1e4;
    assert_eq!(scales[0].0, first.test_error(std::iter::repeat(0.0)));
    assert!((scales[0].1 - first.test_error(std::iter::repeat(mean))).abs() < 1e-9);
}
