//! The two-layer networks by the checker's evaluation, and the searches' quality on fixed targets.

use super::product::Product;
use super::*;
use crate::census::FunctionSet;
use crate::certificate::Weights;
use crate::control::Effort;
use crate::distance::Solver;
use crate::domain::{Domain, Shape, Target};
use crate::network::Readout;
use crate::testing::{crowded_points, domain_of, seeded};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

fn grid(columns: i64, rows: i64) -> Domain {
    domain_of(
        &iproduct!(0..columns, 0..rows)
            .map(|(x, y)| vec![x, y])
            .collect_vec(),
    )
}

fn quick_solver(domain: &Domain) -> Solver {
    Solver::new(domain, 2, Effort::times(0.05).unwrap()).unwrap()
}

#[test]
fn the_construction_computes_every_function_on_a_grid() {
    let holed = [
        [0, 0, 0],
        [0, 1, 0],
        [5, 0, 0],
        [5, 1, 0],
        [7, 0, 0],
        [7, 1, 0],
        [0, 0, 2],
        [7, 0, 2],
    ];
    let holed = domain_of(&holed.map(Vec::from));
    for (domain, units) in [(grid(4, 2), 6), (grid(2, 4), 6), (holed, 7)] {
        let product = Product::of(&domain).unwrap();
        for function in 0..1 << domain.m() {
            let target = Target::from_words(vec![function], domain.m());
            let network = product.network(|point| target.is_positive(point));
            assert_eq!(network.signs(&domain).unwrap(), target);
            assert_eq!([network.units(), product.units()], [units; 2]);
        }
    }
}

#[test]
fn a_verdict_on_sizes_needs_the_construction_or_a_fair_sample() {
    let counted = Sizes::of(&grid(70, 70), &[], false).unwrap();
    assert_eq!((counted.units, counted.basis), (208, Basis::Counting));
    assert_eq!(
        (counted.two_layers_log2, counted.one_layer_log2.ceil()),
        (4900.0, 4823.0)
    );
    assert_eq!(Sizes::of(&grid(68, 68), &[], false), None);

    let fitted = |shallow, deep| Fitted {
        index: 3,
        shallow,
        deep,
    };
    assert_eq!(Sizes::of(&grid(38, 5), &[fitted(46, 9)], false), None);
    let missed = Sizes::of(&grid(38, 5), &[fitted(47, 9)], false).unwrap();
    assert_eq!(
        (missed.units, missed.basis),
        (46, Basis::MissedTarget { index: 3 })
    );

    // One layer needs 342 units here, by counting.
    let points = Domain::generate(Shape::Uniform, 2, 8192, 0).unwrap();
    let sample = |deep| (0..10).map(|_| fitted(9000, deep)).collect_vec();
    assert_eq!(Sizes::of(&points, &sample(342), true), None);
    assert_eq!(Sizes::of(&points, &sample(341), false), None);
    let sampled = Sizes::of(&points, &sample(341), true).unwrap();
    assert!((sampled.two_layers_log2 - (8192.0 + 0.001f64.log2() / 10.0)).abs() < 1e-3);
}

/// The proof in `docs/depth.md`: no unit is right on more than four of the pairs of neighbours in a row.
#[test]
fn the_stripes_need_one_more_shallow_unit_than_the_construction_has() {
    let domain = grid(38, 5);
    let is_positive = |point: usize| (point / 5 % 2 == 1) != (point % 5 == 3);
    let pair = |p: usize| match is_positive(p) {
        true => format!("{p} {} 1", p + 5),
        false => format!("{} {p} 1", p + 5),
    };
    let group = serde_json::json!({"load": 4, "pairs": (0..185).map(pair).join(",")});
    let weights: Weights =
        serde_json::from_value(serde_json::json!({"scale": 2, "groups": [group]})).unwrap();
    let (target, units) = (
        (0..190).map(is_positive).collect(),
        Product::of(&domain).unwrap().units(),
    );
    assert_eq!(
        (
            units,
            weights
                .check(&domain, &target, Readout::Bias, units)
                .unwrap()
        ),
        (46, 1)
    );
}

/// Four hidden units in two layers are 3 + 1, which is shallow, or 2 + 2, which is any function of two.
#[test]
fn four_units_match_the_listed_sets_on_a_witness_and_on_random_targets() {
    let x = [
        164, 132, 233, 210, 5, 178, 161, 204, 119, 152, 162, 74, 217, 242, 70, 118, 2,
    ];
    let y = [
        79, 132, 122, 183, 214, 112, 72, 51, 64, 98, 38, 148, 38, 186, 22, 91, 149,
    ];
    let domain = domain_of(&x.iter().zip(y).map(|(&x, y)| vec![x, y]).collect_vec());
    let classes = [(4, Readout::Bias), (3, Readout::Bias), (2, Readout::Any)];
    let sets = classes.map(|(n, readout)| FunctionSet::for_readout(&domain, n, readout).unwrap());
    let solver = DepthSolver::new(&Solver::new(&domain, 4, Effort::default()).unwrap());
    let witness = "10100101000001111".parse().unwrap();
    let targets = (0..20)
        .map(|index| Target::random(17, 0, index))
        .chain([witness]);
    let helps = |target: Target| {
        let [shallow, fewer, any] = sets.each_ref().map(|set| set.nearest(&target).unwrap().0);
        let found = solver.errors(&target, &[4]).unwrap().remove(0);
        let ends = [
            found.shallow.lower,
            found.shallow.upper,
            found.any.unwrap().lower,
            found.upper,
        ];
        assert_eq!(ends, [shallow, shallow, any, fewer.min(any)], "{target}");
        any < shallow
    };
    assert_eq!(
        targets.map(helps).positions(|helps| helps).collect_vec(),
        [20]
    );
}

/// The staircase takes about 100 units here.
#[test]
fn shrinking_fits_a_random_target_with_few_units_in_every_class() {
    let domain = Domain::generate(Shape::Uniform, 2, 200, 0).unwrap();
    let (solver, target) = (
        Solver::new(&domain, 2, Effort::times(0.01).unwrap()).unwrap(),
        Target::random(200, 0, 0),
    );
    for (readout, errors, most) in [
        (Readout::Plain, 0, 50),
        (Readout::Bias, 0, 50),
        (Readout::Bias, 20, 35),
        (Readout::Any, 0, 30),
    ] {
        let found = solver
            .with_readout(readout)
            .few_units(&target, errors)
            .unwrap();
        assert!(found.network.errors(&domain, &target).unwrap() <= errors);
        assert!(found.upper <= most, "{readout} {errors}: {}", found.upper);
    }
}

#[test]
fn points_that_floats_cannot_part_cost_two_units_and_not_the_staircase() {
    let uniform = Domain::generate(Shape::Uniform, 2, 150, 0).unwrap();
    let scaled = uniform.points().map(|point| {
        point
            .iter()
            .map(|x| x.to_f64() as i64 * (1 << 36))
            .collect_vec()
    });
    let mut points = scaled.collect_vec();
    points.push(vec![points[0][0] + 1, points[0][1]]);
    let is_left = |point: &Vec<i64>| point[0] - points[0][0] < point[1] - points[0][1] + (1 << 56);
    let mut labels = points.iter().map(is_left).collect_vec();
    labels[150] = !labels[0];
    let (domain, target) = (domain_of(&points), labels.into_iter().collect());
    for readout in [Readout::Bias, Readout::Any] {
        let solver = Solver::without_dictionary(
            &domain,
            2,
            Effort::times(0.05).unwrap(),
            &Default::default(),
        );
        let found = solver.with_readout(readout).few_units(&target, 0).unwrap();
        assert!(found.upper <= 12, "{readout}: {}", found.upper);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn crowded_and_repeated_points_get_true_networks(
        points in crowded_points(14),
        repeats in prop::collection::vec(0..14usize, 0..8),
        seed: u64,
    ) {
        let repeated = repeats.iter().map(|index| &points[index % points.len()]);
        let domain = domain_of(&points.iter().chain(repeated).cloned().collect_vec());
        let (solver, target) = (quick_solver(&domain), Target::random(domain.m(), seed, 0));
        let errors = solver.majority(&target).unwrap().1 + seed as usize % 2;
        let found = DepthSolver::new(&solver).units(&target, errors).unwrap();
        prop_assert!(found.network.errors(&domain, &target).unwrap() <= errors);
        prop_assert_eq!(found.network.widths().len(), 2);
        prop_assert!(found.upper == found.network.units() && found.upper <= found.shallow.upper + 1);
    }
}
