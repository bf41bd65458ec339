use super::*;
use crate::control::{Purpose, Stream};
use crate::domain::{Domain, Shape, Target};
use crate::exact::Rational;
use crate::testing::{crowded_points, domain_of, seeded};
use proptest::prelude::*;

const UNITS: &str = r#"{"w":"1","v":["1","0"],"b":"-0.5"},{"w":"1","v":["0","1"],"b":"-1"}"#;
const BARE_UNITS: &str = r#"{"v":["1","0"],"b":"-0.5"},{"v":["0","1"],"b":"-1"}"#;

fn square() -> Domain {
    let corner = |(x, y): (i64, i64)| vec![x.into(), y.into()];
    Domain::new(&[(0, 0), (0, 1), (1, 0), (1, 1)].map(corner)).unwrap()
}

fn read(json: &str) -> serde_json::Result<SignumNetwork> {
    serde_json::from_str(json)
}

#[test]
fn each_class_has_its_values_and_its_json() {
    let cases = [
        (format!(r#"{{"units":[{UNITS}]}}"#), "0111"),
        (format!(r#"{{"units":[{UNITS}],"bias":"-1/3"}}"#), "0001"),
        (
            format!(r#"{{"units":[{BARE_UNITS}],"positive":["01","10"]}}"#),
            "0110",
        ),
    ];
    for ((json, signs), &readout) in cases.iter().zip(Readout::ALL) {
        let network = read(json).unwrap();
        assert_eq!(network.readout(), readout);
        assert_eq!(network.signs(&square()).unwrap().to_string(), *signs);
        assert_eq!(serde_json::to_string(&network).unwrap(), *json);
        let patterns = network.patterns(&square()).unwrap();
        let values = Vec::from_iter(patterns.iter().map(|pattern| network.value_at(pattern)));
        assert_eq!(network.values(&square()).unwrap(), values);
        for &other in Readout::ALL {
            let widened = network.clone().widened_to(other, &square()).ok();
            let found = widened.map(|wide| (wide.readout(), wide.signs(&square()).unwrap()));
            let expected = (other >= readout).then(|| (other, signs.parse().unwrap()));
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn a_network_of_no_single_class_is_refused() {
    let cases = [
        (BARE_UNITS, "", "has no"),
        (BARE_UNITS, r#","bias":"1""#, "has no"),
        (UNITS, r#","positive":["01"]"#, "only one"),
        (BARE_UNITS, r#","bias":"1","positive":[]"#, "only one"),
        (BARE_UNITS, r#","positive":["011"]"#, "3 values"),
        (BARE_UNITS, r#","positive":["0+"]"#, "no pattern"),
    ];
    for (units, output, cause) in cases {
        let error = read(&format!(r#"{{"units":[{units}]{output}}}"#)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_other_patterns_beat_the_best() {
    let domain = Domain::generate(Shape::Uniform, 2, 20, 0).unwrap();
    let units =
        read(r#"{"units":[{"w":"1","v":["1","0"],"b":"-0.5"},{"w":"1","v":["1","-1"],"b":"0"}]}"#);
    let units = units.unwrap().units;
    for index in 0..10 {
        let target = Target::random(20, 0, index);
        let errors = |table: usize| {
            let chosen = (0..4).filter(|row| table >> row & 1 == 1);
            let positive = chosen.map(|row| vec![row & 1 == 1, row & 2 == 2]);
            let network = SignumNetwork::with_patterns(units.clone(), positive);
            network.errors(&domain, &target).unwrap()
        };
        let best = SignumNetwork::with_best_patterns(units.clone(), &domain, &target).unwrap();
        assert_eq!(
            best.errors(&domain, &target).ok(),
            (0..16).map(errors).min()
        );
    }
}

/// A network of each class on the same units, whose coefficients have many digits.
fn long_networks(domain: &Domain, n: usize, seed: u64) -> [SignumNetwork; 3] {
    let mut stream = Stream::new(seed, Purpose::Audit, 0);
    let mut number = || Rational::from_f64(stream.normal()).unwrap();
    let points = Vec::from_iter(domain.points());
    let mut unit = |index: usize| {
        let v = Vec::from_iter((0..domain.d()).map(|_| number()));
        // Through a point, so that the tie rule decides there.
        let terms = v.iter().zip(&points[index % points.len()]);
        let b = terms.fold(Rational::default(), |b, (v, x)| Rational(b.0 - &v.0 * &x.0));
        SignumUnit::new(number(), v, b)
    };
    let units = Vec::from_iter((0..n).map(&mut unit));
    let target = Target::random(domain.m(), seed, 0);
    [
        SignumNetwork::new(units.clone()),
        SignumNetwork::with_bias(units.clone(), number()),
        SignumNetwork::with_best_patterns(units, domain, &target).unwrap(),
    ]
}

fn coefficients(network: &SignumNetwork) -> impl Iterator<Item = &Rational> {
    let units = network.units.iter();
    let of_units = units.flat_map(|unit| unit.v.iter().chain([&unit.w, &unit.b]));
    of_units.chain(network.bias())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn layers_and_small_integers_keep_the_signs(
        points in crowded_points(12),
        n in 0..5usize,
        seed: u64,
    ) {
        let domain = domain_of(&points);
        for network in long_networks(&domain, n, seed) {
            let (signs, simple) = (
                network.signs(&domain).unwrap(),
                network.simplified(&domain).unwrap(),
            );
            let layers = network.layered();
            prop_assert_eq!(&layers.signs(&domain).unwrap(), &signs);
            prop_assert_eq!(
                layers.widths(),
                Vec::from_iter(
                    [n].into_iter()
                        .chain(network.positive().map(|set| set.len()))
                )
            );
            prop_assert_eq!(simple.signs(&domain).unwrap(), signs);
            prop_assert_eq!(
                simple.patterns(&domain).unwrap(),
                network.patterns(&domain).unwrap()
            );
            prop_assert_eq!(simple.readout(), network.readout());
            prop_assert!(coefficients(&simple).all(|x| x.0.is_int()));
        }
    }
}

#[test]
fn rounding_leaves_few_digits_on_random_points() {
    for (d, seed) in itertools::iproduct!(1..=4, 0..10) {
        let domain = Domain::generate(Shape::Uniform, d, 64, seed).unwrap();
        for network in long_networks(&domain, 4, seed) {
            let simple = network.simplified(&domain).unwrap();
            // Coordinates have seven digits here, so a bias is long, but ends in zeros.
            let digits = |x: &Rational| x.to_string().trim_matches(['-', '0']).len();
            assert!(coefficients(&simple).all(|x| digits(x) <= 5), "{simple}");
        }
    }
}

#[test]
fn rounding_survives_numbers_that_doubles_cannot_hold() {
    let near_one = format!("1.{}1", "0".repeat(40));
    let columns = [
        ["1e-400", "2e-400", "3e-400"],
        ["-1e400", "1", "1e400"],
        ["0", "1", near_one.as_str()],
        [
            "1e30",
            "1000000000000000000000000000001",
            "1000000000000000000000000000002",
        ],
    ];
    for column in columns {
        let points = column.map(|x| vec![x.parse::<Rational>().unwrap()]);
        let domain = Domain::new(&points).unwrap();
        let unit = SignumUnit::new(1.into(), vec![1.into()], Rational(-&points[2][0].0));
        let simple = SignumNetwork::new(vec![unit]).simplified(&domain).unwrap();
        assert_eq!(simple.signs(&domain).unwrap().to_string(), "001");
    }
}

#[test]
fn a_tie_that_the_function_needs_is_kept() {
    let or = read(&format!(
        r#"{{"units":[{}]}}"#,
        UNITS.replace(r#""w":"1""#, r#""w":"7/3""#)
    ));
    assert_eq!(
        or.unwrap().simplified(&square()).unwrap().to_string(),
        "h1 = sgn(2·x1 - 1)\nh2 = sgn(2·x2 - 1)\noutput = sgn(h1 + h2)"
    );
}

#[test]
fn equations_leave_no_name_in_doubt() {
    let xor = read(&format!(
        r#"{{"units":[{BARE_UNITS}],"positive":["01","10"]}}"#
    ))
    .unwrap();
    assert_eq!(
        xor.equations(&["h2".into(), "a + -b\n".into()]),
        [
            r#"h1 = sgn("h2" - 0.5)"#,
            r#"h2 = sgn("a + -b\n" - 1)"#,
            "output = +1 where (h1 h2) is (- +) or (+ -); otherwise -1"
        ]
    );
}

#[test]
fn layers_that_do_not_fit_are_refused() {
    let whole = read(&format!(r#"{{"units":[{UNITS}]}}"#))
        .unwrap()
        .layered();
    for kept in [0..0, 0..1, 1..2] {
        let mut layers = whole.clone();
        layers.layers = whole.layers[kept].to_vec();
        let line = Domain::generate(Shape::Uniform, 1, 3, 0).unwrap();
        assert!(layers.signs(&line).is_err());
    }
}
