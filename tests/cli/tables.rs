//! Tables as people save them, through the command. `src/input/tests.rs` has the rules one by one.

use crate::support::*;
use serde_json::json;

/// Two diagonals of a square with opposite labels, which one unit cannot fit. Any column that
/// tells the rows apart would let it.
const ROWS: [&str; 4] = ["0,0,no", "1,1,no", "0,1,yes", "1,0,yes"];
const FIT: &str = "fit --points t --label label --n 1 --readout bias";

fn with_first_column(header: &str, cells: [&str; 4]) -> Sandbox {
    let rows = cells
        .iter()
        .zip(ROWS)
        .map(|(cell, row)| format!("{cell},{row}\n"));
    let sandbox = Sandbox::new();
    sandbox.write("t", format!("{header}\n{}", rows.collect::<String>()));
    sandbox
}

#[track_caller]
fn assert_is_the_square(sandbox: &Sandbox, flags: &str) {
    let result = sandbox.json(&format!("{FIT} {flags}"));
    assert_eq!(result["domain"]["columns"], json!(["x", "y"]));
    assert_eq!(result["domain"]["m"], 4);
    assert_eq!(result["results"][0]["samples"][0]["lower"], 1);
}

#[test]
fn what_only_tells_the_rows_apart_is_no_coordinate() {
    let keel = "@relation r\n@attribute lot real\n@attribute x real\n@attribute y real\n\
                @attribute label {no, yes}\n@inputs x, y\n@outputs label\n@data";
    for (header, cells) in [
        ("Customer ID,x,y,label", ["507", "512", "660", "703"]),
        ("RowNumber,x,y,label", ["1", "2", "3", "4"]),
        (keel, ["1", "1", "2", "2"]),
    ] {
        assert_is_the_square(&with_first_column(header, cells), "");
    }
}

#[test]
fn ratios_and_months_are_refused_with_a_flag_that_works() {
    for cells in [
        ["118/76", "121/80", "135/90", "141/88"],
        ["1/2021", "2/2021", "3/2021", "4/2021"],
    ] {
        let sandbox = with_first_column("taken,x,y,label", cells);
        sandbox.fails(FIT, 2, "column \"taken\" may hold ratios or dates");
        sandbox.fails(FIT, 2, "or --columns x,y to do without");
        assert_is_the_square(&sandbox, "--columns x,y");
    }
}

#[test]
fn a_full_stop_is_a_missing_label() {
    let sandbox = Sandbox::new();
    sandbox.write("t", format!("x,y,label\n5,5,.\n{}", ROWS.join("\n")));
    sandbox.fails(FIT, 2, "\".\" marks a missing label");
    assert_is_the_square(&sandbox, "--drop-incomplete");
}

#[test]
fn other_formats_get_one_refusal_that_leads_to_the_manual() {
    let sandbox = Sandbox::new();
    let files: [&[u8]; 4] = [
        b"\x1f\x8b\x08\0",
        b"PK\x05\x06\0\0",
        b"\x93NUMPY\x01",
        b"[[0,1]]",
    ];
    for content in files {
        sandbox.write("t", content);
        sandbox.fails(FIT, 2, "docs/formats.md has a line that converts");
    }
}
