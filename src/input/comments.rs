//! Lines that are no rows: comments, the declarations of an ARFF file, and those of other formats.

use super::values::{is_number, is_whole};
use hashbrown::HashSet;

pub const MARKS: [char; 2] = ['#', '%'];

/// What follows the marks of a line that begins like a comment.
pub fn unmarked(line: &str) -> &str {
    line.trim_start().trim_start_matches(MARKS).trim_start()
}

/// `# text` is a comment, but `#N/A,1` and `#ff0000,1` may be rows.
pub fn is_surely_comment(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix(MARKS);
    rest.is_some_and(|rest| {
        rest.chars()
            .next()
            .is_none_or(|c| c == ' ' || MARKS.contains(&c))
    })
}

pub fn may_be_comment(line: &str) -> bool {
    line.trim_start().starts_with(MARKS)
}

/// The line without a remark that follows a number, as in `1 2 # doubtful`.
pub fn without_remark(line: &str) -> &str {
    let Some((start, _)) = line
        .split_once('#')
        .filter(|(_, remark)| remark.starts_with(' '))
    else {
        return line;
    };
    let last_cell = start.trim_end().rsplit([' ', '\t', ',', ';', '|']).next();
    let is_remark =
        start.ends_with([' ', '\t']) && !start.contains('"') && last_cell.is_some_and(is_number);
    if is_remark { start.trim_end() } else { line }
}

/// What follows `keyword`, which ARFF writes in any letter case.
pub fn declared<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_once(char::is_whitespace)?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

/// The columns that lines such as `@attribute 'petal width' numeric` declare, each with whether it
/// may be a coordinate. KEEL's variant lists those after `@inputs`, and the others after `@outputs`.
pub fn attributes<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Vec<(String, bool)> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let listed = |keywords: [&str; 2]| -> Option<HashSet<_>> {
        let list = |line| keywords.iter().find_map(|keyword| declared(keyword, line));
        let names = lines.clone().find_map(list)?.split(',');
        Some(
            names
                .map(|name| name.trim().trim_matches(QUOTES).to_lowercase())
                .collect(),
        )
    };
    let (inputs, outputs) = (
        listed(["@inputs", "@input"]),
        listed(["@outputs", "@output"]),
    );
    let attribute = |rest: &str| {
        let name = match rest.strip_prefix(QUOTES) {
            Some(name) => name.split(QUOTES).next()?,
            None => rest.split([' ', '\t', '{']).next()?,
        };
        let holds = |names: &HashSet<String>| names.contains(&name.to_lowercase());
        Some((
            name.into(),
            inputs.iter().all(holds) && !outputs.iter().any(holds),
        ))
    };
    lines
        .filter_map(|line| attribute(declared("@attribute", line)?))
        .collect()
}

/// Whether a text begins as JSON, LIBSVM, PLA, Matrix Market, sparse ARFF or a zip archive does.
/// Some of these would pass for a table of other points.
pub fn is_foreign<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let lines = lines
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let any_begins = |start: &str| lines.clone().any(|line| line.starts_with(start));
    let is_entry = |word: &str| {
        word.split_once(':')
            .is_some_and(|(i, x)| is_whole(i) && is_number(x))
    };
    let is_libsvm = |line: &str| {
        line.split_whitespace()
            .skip(1)
            .take_while(|&word| word != "#")
            .all(is_entry)
    };
    let first = lines.clone().next().unwrap_or_default();
    ["[", "{"].contains(&first)
        || ["[[", "[{", "{\"", "%%MatrixMarket", "PK\u{3}", "PK\u{5}"]
            .iter()
            .any(|it| first.starts_with(it))
        || any_begins(".i ") && any_begins(".o ")
        || any_begins("@") && any_begins("{")
        || lines
            .clone()
            .any(|line| line.split(' ').skip(1).any(is_entry))
            && lines.clone().all(is_libsvm)
}
