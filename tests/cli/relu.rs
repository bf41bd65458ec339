//! The `relu` commands.

use crate::support::*;
use safetensors::SafeTensors;
use serde_json::json;

/// Evaluates an export as PyTorch's `Sequential` of `Linear` and `ReLU` would.
fn forward(tensors: &SafeTensors, mut signal: Vec<f64>) -> f64 {
    let numbers = |name: String| -> Vec<f64> {
        tensors
            .tensor(&name)
            .unwrap()
            .data()
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f64::from_le_bytes)
            .collect()
    };
    for module in (0..tensors.len()).step_by(2) {
        let (weights, biases) = (
            numbers(format!("{module}.weight")),
            numbers(format!("{module}.bias")),
        );
        let input = |x: f64| if module == 0 { x } else { x.max(0.0) };
        let unit = |(row, bias): (&[f64], f64)| {
            row.iter()
                .zip(&signal)
                .map(|(w, &x)| w * input(x))
                .sum::<f64>()
                + bias
        };
        signal = weights.chunks(signal.len()).zip(biases).map(unit).collect();
    }
    signal[0]
}

#[test]
fn an_exported_memoriser_gives_the_labels() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("relu memorise --d 2 --m 64 --out out");
    let row = &result["results"][0];
    assert_eq!(
        [&row["units"], &row["errors"], &row["control"]["units"]],
        [31, 0, 63]
    );
    for name in ["network", "control"] {
        let bytes = std::fs::read(sandbox.path(&format!("out/{name}-0.safetensors"))).unwrap();
        let tensors = SafeTensors::deserialize(&bytes).unwrap();
        for (point, label) in items(&result["domain"]["points"])
            .iter()
            .zip(row["target"].as_str().unwrap().chars())
        {
            let point = items(point)
                .iter()
                .map(|x| x.as_str().unwrap().parse().unwrap())
                .collect();
            assert!(
                (forward(&tensors, point) - if label == '1' { 1.0 } else { -1.0 }).abs() < 1e-3
            );
        }
    }
    assert!(sandbox.run("verify out").contains("2 networks"));
}

#[test]
fn a_rough_function_converges_at_the_theorems_rate() {
    let sandbox = Sandbox::new();
    let result = sandbox
        .json("relu approximate --function weierstrass(x1,0.5) --alpha 0.5 --nu 12 --out out");
    assert!(
        (number(&result["slope"]) + 1.0).abs() < 0.15,
        "{}",
        result["slope"]
    );
    assert!(
        items(&result["results"])
            .iter()
            .all(|row| number(&row["l1_error"]) <= number(&row["bound"]))
    );
    assert!(sandbox.run("verify out").contains("5 networks"));
}

#[test]
fn a_function_that_breaks_the_premise_gets_no_bound() {
    let page = Sandbox::new().run("relu approximate --function abs(x1-0.3)^0.5 --n 4");
    assert!(unwrapped(&page).contains("Theorem 3.1 gives no bound"));
}

#[test]
fn the_contrast_keeps_search_between_the_ends_it_can_have() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("relu contrast --d 2 --m 16 --samples 3 --out out");
    let point = items(&result["results"][0]["sizes"])
        .iter()
        .find(|point| point["m"] == 16)
        .unwrap();
    assert_eq!(
        [&point["one_layer"]["units"], &point["two_layers"]["units"]],
        [15, 15]
    );
    let summary = &point["search"]["summary"];
    assert!(
        number(&point["counting"]) <= number(&summary["mean_lower"])
            && number(&summary["mean_upper"]) < 15.0
    );
    assert!(
        sandbox
            .run("verify out --lower")
            .contains("Of 3 lower ends, 3 passed the checker")
    );
}

#[test]
fn costs_are_marked_as_orders_of_growth() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("relu cost").contains("orders of growth"));
    assert_eq!(
        sandbox.json("relu cost --n 10 --cores 4")["results"][0]["cores"],
        json!(4)
    );
}

#[cfg(feature = "train")]
#[test]
fn training_beats_answering_zero() {
    let result = Sandbox::new().json("relu train --table 4 --functions 1 --steps 60 --batch 100");
    assert_eq!(items(&result["results"]).len(), 12);
    assert!(
        number(&result["results"][1]["trained_error"]) < 0.8 * number(&result["mean_square"]),
        "{result}"
    );
}

#[cfg(not(feature = "train"))]
#[test]
fn a_build_that_cannot_train_says_how_to_get_one() {
    Sandbox::new().fails("relu train", 2, "--features train");
}
