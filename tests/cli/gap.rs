//! `gap`.

use crate::support::*;
use serde_json::json;

#[test]
fn the_parts_add_up_to_the_gap_and_an_estimate_is_marked() {
    let sandbox = Sandbox::new();
    // The effort affords a count of S_1 alone.
    let line = "gap --d 2 --m 40 --n 1,3 --samples 40 --effort 0.01 --out out";
    let page = sandbox.run(line);
    let gap = sandbox.result("out");
    assert_eq!(column(&gap["results"], "/estimated"), json!([false, true]));
    let marks = |title: &str| {
        let row = page.lines().find_map(|line| line.strip_prefix(title));
        let cells = row.unwrap().split_whitespace();
        cells.map(|cell| cell.starts_with('≈')).collect::<Vec<_>>()
    };
    assert_eq!(marks("and with the true k"), [false, true]);
    assert_eq!(marks("to the union bound"), [true, true]);
    let figure = sandbox.read("out/gap.csv");

    let bounds = sandbox.json("bounds --d 2 --m 40 --n 1,3");
    for (index, row) in items(&gap["results"]).iter().enumerate() {
        let proven = &bounds["results"][index];
        assert_eq!(row["floor"]["theorem_3_3"], proven["floor"]["theorem_3_3"]);
        assert_eq!(row["floor"]["exact_tail"], proven["floor"]["counting"]);

        let distance = number(&row["floor"]["quantile_upper"]);
        let samples = items(&gap["study"]["results"][index]["samples"]).iter();
        let within = samples.filter(|sample| number(&sample["upper"]) <= distance);
        let hoeffding = (-(40.0 - 2.0 * distance).powi(2) / 80.0).exp();
        let whole =
            number(&proven["k"]["log2"]) + (hoeffding * 40.0 / within.count() as f64).log2();
        let parts = [&row["tail"], &row["size"]["bits"], &row["union"]["bits"]].map(number);
        assert!(
            (parts.iter().sum::<f64>() - whole).abs() < 1e-6,
            "{parts:?} {whole}"
        );
        let top = format!("\"union bound, estimated\",{}.0,", row["n"]);
        let block = figure.lines().find_map(|line| line.strip_prefix(&top));
        let height: f64 = block.unwrap().split(',').nth(1).unwrap().parse().unwrap();
        assert!((height - whole).abs() < 1e-6, "{figure}");
    }

    sandbox.run(line);
    assert_eq!(sandbox.result("out"), gap);
    sandbox.run("verify out");
    let mut false_claim = gap;
    false_claim["results"][1]["estimated"] = json!(false);
    sandbox.write("false.json", false_claim.to_string());
    sandbox.fails("verify false.json", 1, "estimated");
}
