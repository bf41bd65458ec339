//! A proof that is small enough to check by hand, and each way to damage it.

use super::*;
use crate::domain::Shape;

/// Six points on a line, labelled + − + − + −, with two more rows that tie at the first. One unit
/// is right on at most one of the three pairs.
fn example() -> (Domain, Target, Weights) {
    let points = [0, 1, 2, 3, 4, 5, 0, 0].map(|x| vec![x.into(), (2 * x).into()]);
    let json = r#"{"scale":10,"groups":[{"load":10,"pairs":"6 1 10,2 3 10,4 5 10"}]}"#;
    let weights = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&weights).unwrap(), json);
    (
        Domain::new(&points).unwrap(),
        "10101010".parse().unwrap(),
        weights,
    )
}

fn group(load: u64, pairs: &str) -> PairGroup {
    let pairs = pairs.split(',').map(|pair| pair.parse().unwrap()).collect();
    PairGroup { load, pairs }
}

#[test]
fn weights_prove_what_their_total_exceeds_the_loads_by_and_the_forced_errors() {
    let (domain, target, weights) = example();
    for &readout in Readout::ALL {
        let proved = [1, 2, 3, 4].map(|n| weights.check(&domain, &target, readout, n).unwrap());
        assert_eq!(proved, [3, 2, 1, 1]);
    }
}

#[test]
fn damaged_weights_are_refused() {
    let (domain, target, _) = example();
    let damaged = [
        (10, vec![group(9, "0 1 10,2 3 10,4 5 10")], "bears more"),
        (9, vec![group(10, "0 1 10,2 3 10")], "worth only 9"),
        (10, vec![group(20, "0 1 6,6 3 5")], "worth only 10"),
        (10, vec![group(10, "1 0 10")], "row 1 for one labelled +1"),
        (10, vec![group(10, "0 8 10")], "row 8, of 8"),
        (
            10,
            vec![group(5, "0 1 5"), group(5, "2 1 5")],
            "share a point",
        ),
        (0, vec![], "scale of 0"),
    ];
    for (scale, groups, cause) in damaged {
        let verdict = Weights { scale, groups }.check(&domain, &target, Readout::Plain, 1);
        assert!(verdict.unwrap_err().to_string().contains(cause), "{cause}");
    }
    for text in ["1 2", "1 2 3 4", "1 2 -3", "1 2 99999999999"] {
        assert!(text.parse::<WeightedPair>().is_err());
    }
}

/// Either output costs the same there, so missing it proves nothing.
#[test]
fn a_point_whose_rows_tie_is_in_no_pair() {
    let domain = Domain::new(&[0, 0, 1, 2].map(|x| vec![x.into()])).unwrap();
    for (pair, cause) in [("0 3 1", "row 0 for one"), ("2 1 1", "row 1 for one")] {
        let (scale, groups) = (1, vec![group(1, pair)]);
        let target = "1010".parse().unwrap();
        let verdict = Weights { scale, groups }.check(&domain, &target, Readout::Plain, 1);
        assert!(verdict.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn in_the_class_any_a_unit_covers_a_pair_that_it_parts_the_wrong_way() {
    let square = Domain::generate(Shape::Cube, 2, 4, 0).unwrap();
    let (scale, groups) = (1, vec![group(1, "1 0 1,2 3 1")]);
    let (xor, weights) = ("0110".parse().unwrap(), Weights { scale, groups });
    assert_eq!(weights.check(&square, &xor, Readout::Bias, 1).unwrap(), 1);
    assert!(weights.check(&square, &xor, Readout::Any, 1).is_err());
}
