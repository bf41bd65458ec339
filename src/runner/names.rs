//! The names that each command may write into its folder, so that a file in the way is refused
//! before the work. A name that is missing here is guarded all the same, only later.

use super::record::Record;
use crate::store::SUMMARY;

const FIGURE_EXTENSIONS: [&str; 4] = ["csv", "pdf", "png", "svg"];

/// What a command writes beside its result. In a name, `#` is a number and `*` any text.
struct Names {
    command: &'static str,
    /// The figures of one result.
    figures: &'static [&'static str],
    /// Those that compare the results of a series.
    comparisons: &'static [&'static str],
    /// Other files, with their extensions.
    exports: &'static [&'static str],
}

#[rustfmt::skip]
const NAMES: &[Names] = {
    const NONE: Names = Names { command: "", figures: &[], comparisons: &[], exports: &[] };
    const STUDY: Names = Names {
        comparisons: &["capacity-*", "classes-*", "depth", "dimensions-*", "domains-*", "growth-*", "looseness-*", "scaling-*", "units-*"],
        exports: &["two-layers.json"],
        ..NONE
    };
    const NETWORKS: &[&str] = &["network-#.json", "network-#.safetensors", "control-#.json", "control-#.safetensors"];
    &[
        Names { command: "explore", figures: &["distance", "sizes", "tail-n#", "regions", "hardest", "looseness"], ..STUDY },
        Names { command: "fit", figures: &["distance", "regions", "hardest"], ..STUDY },
        Names {
            command: "count",
            figures: &["histogram", "sizes*", "overshoot*"],
            comparisons: &["sizes-*", "overshoot-*", "classes-*", "depth-sizes"],
            exports: &["points-n#.csv"],
        },
        Names { command: "depth", figures: &["errors", "witness"], comparisons: &["units-*"], ..NONE },
        Names { command: "linear", figures: &["linear"], ..NONE },
        Names { command: "gap", figures: &["gap", "gap-floors"], ..NONE },
        Names { command: "bounds", figures: &["floors", "equation-8", "equation-8-and-counting"], ..NONE },
        Names { command: "relu contrast", figures: &["units-d#", "parameters-d#"], ..NONE },
        Names { command: "relu approximate", figures: &["fit", "rates"], exports: NETWORKS, ..NONE },
        Names { command: "relu memorise", exports: NETWORKS, ..NONE },
        Names { command: "relu train", figures: &["table-#"], ..NONE },
    ]
};

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, end)) = pattern.split_once(['#', '*']) else {
        return pattern == name;
    };
    let middle = name
        .strip_prefix(start)
        .and_then(|rest| rest.strip_suffix(end));
    middle.is_some_and(|middle| pattern.contains('*') || middle.parse::<u64>().is_ok())
}

/// The stem of a name that a figure's file could have.
pub fn figure_stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    FIGURE_EXTENSIONS.contains(&extension).then_some(stem)
}

/// Whether `command` may write `name` into the folder of one result, or of a series.
pub fn may_write(command: &str, is_series: bool, name: &str) -> bool {
    let is_among = |patterns: &[&str], name| patterns.iter().any(|one| matches(one, name));
    let is_listed = |names: &Names| {
        let figures = match is_series {
            true => names.comparisons,
            false => names.figures,
        };
        figure_stem(name).is_some_and(|stem| is_among(figures, stem))
            || name == Record::REPORT && !figures.is_empty()
            || !is_series && is_among(names.exports, name)
    };
    let mut own = NAMES.iter().filter(|names| names.command == command);
    name == SUMMARY || own.any(is_listed)
}
