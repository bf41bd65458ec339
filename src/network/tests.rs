use super::*;
use crate::domain::{Domain, Shape, Target};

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
