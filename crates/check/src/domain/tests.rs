use super::*;
use crate::exact::{Rational, common_denominator_within, dot};
use dashu_int::IBig;
use itertools::Itertools;
use proptest::prelude::*;

/// Few enough to repeat, and on both sides of every width that has its own path.
fn coordinate() -> impl Strategy<Value = Rational> {
    let edges = [
        "9223372036854775807",
        "-9223372036854775808",
        "9223372036854775808",
        "1e-19",
        "-1e-20",
        "1e40",
        "-1/3",
    ];
    let text = prop_oneof![
        10 => (-2..3i32).prop_map(|whole| whole.to_string()),
        10 => (-120..120, -4..2).prop_map(|(digits, exponent)| format!("{digits}e{exponent}")),
        1 => prop::sample::select(edges.to_vec()).prop_map(String::from),
    ];
    text.prop_map(|text| text.parse().unwrap())
}

fn points() -> impl Strategy<Value = Vec<Vec<Rational>>> {
    let point = |d| prop::collection::vec(coordinate(), d);
    (1..4usize).prop_flat_map(move |d| prop::collection::vec(point(d), 1..12))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_domain_holds_its_points_over_least_denominators(points in points()) {
        let domain = Domain::new(&points).unwrap();
        prop_assert_eq!(&domain.points().collect_vec(), &points);
        for (axis, denominator) in domain.denominators().iter().enumerate() {
            let column = points.iter().map(|point| &point[axis]);
            prop_assert_eq!(
                denominator,
                &common_denominator_within(column, usize::MAX).unwrap()
            );
        }
    }

    #[test]
    fn a_domain_is_spelled_as_its_fractions_are(points in points()) {
        let domain = Domain::new(&points).unwrap();
        let json = serde_json::to_string(&domain).unwrap();
        prop_assert_eq!(&json, &serde_json::to_string(&points).unwrap());
        prop_assert_eq!(serde_json::from_str::<Domain>(&json).unwrap(), domain);
    }

    #[test]
    fn repeats_are_grouped_in_order_of_appearance(points in points()) {
        let (distinct, places) = Domain::new(&points).unwrap().group_rows();
        let expected = points.iter().unique().cloned().collect_vec();
        prop_assert_eq!(distinct, Domain::new(&expected).unwrap());
        prop_assert!(places.iter().map(|&place| &expected[place]).eq(&points));
    }

    #[test]
    fn images_are_dot_products(points in points(), form: [i64; 3], shift in 0..2usize) {
        let domain = Domain::new(&points).unwrap();
        let form = form.map(|factor| IBig::from(factor) << shift);
        for point in 0..domain.m() {
            prop_assert_eq!(
                domain.images(&form).nth(point).unwrap(),
                dot(&form, &domain.numerators(point))
            );
        }
    }

    #[test]
    fn a_projection_keeps_points_apart_on_the_fewest_axes(points in points()) {
        let domain = Domain::new(&points).unwrap().distinct();
        let Projection {
            direction,
            values,
            order,
        } = Projection::new(&domain);
        prop_assert!(values.is_sorted_by(|a, b| a < b));
        for (value, &point) in values.iter().zip(&order) {
            let terms = direction
                .iter()
                .zip(domain.point(point))
                .map(|(a, x)| &a.0 * x.0);
            prop_assert_eq!(terms.reduce(|a, b| a + b).unwrap(), value.clone().into());
        }
        let apart = |&axes: &usize| domain.points().map(|x| x[..axes].to_vec()).all_unique();
        let used = direction
            .iter()
            .filter(|factor| !factor.0.is_zero())
            .count();
        prop_assert_eq!(Some(used), (1..=domain.d()).find(apart));
    }

    #[test]
    fn floats_keep_their_exact_values(values in prop::collection::vec(any::<[f64; 2]>(), 1..8)) {
        let exact = |row: &[f64; 2]| row.map(|value| Rational::from_f64(value).unwrap()).to_vec();
        let domain = Domain::from_floats(values.as_flattened(), 2).unwrap();
        prop_assert!(domain.points().eq(values.iter().map(exact)));
    }
}

#[test]
fn small_numbers_take_a_word_each() {
    let decimals = [["0.25", "-3"], ["1e-6", "1e18"]].map(|x| x.map(|x| x.parse().unwrap()).into());
    assert_eq!(Domain::new(&decimals).unwrap().bytes(), 4 * 8);
}

#[test]
fn arrays_of_any_type_give_the_same_domain() {
    let domain = Domain::from_integers(&[true, false, true, false], 2).unwrap();
    assert_eq!((domain.m(), domain.distinct().m()), (2, 1));
    assert_eq!(domain, Domain::from_integers(&[1u64, 0, 1, 0], 2).unwrap());
    assert_eq!(
        domain,
        Domain::from_floats(&[1f32, -0.0, 1.0, 0.0], 2).unwrap()
    );
    let largest = Domain::from_integers(&[u64::MAX], 1).unwrap();
    assert_eq!(largest.lines().collect_vec(), [u64::MAX.to_string()]);
}

#[test]
fn malformed_arrays_and_lists_are_refused() {
    assert!(Domain::from_floats(&[1.0, 2.0, 3.0], 2).is_err());
    assert!(Domain::from_floats(&[1.0], 0).is_err());
    assert!(Domain::from_floats(&[f64::INFINITY], 1).is_err());
    assert!(Domain::from_integers::<i64>(&[], 2).is_err());
    for json in ["[]", "[[]]", r#"[["1"], ["1", "2"]]"#] {
        assert!(serde_json::from_str::<Domain>(json).is_err(), "{json}");
    }
}
