//! Lines that are no rows: comments, and the declarations of an ARFF file.

use super::values::is_number;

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

/// The name in a line such as `@attribute 'petal width' numeric`.
pub fn attribute_name(line: &str) -> Option<&str> {
    let rest = declared("@attribute", line)?;
    match rest.strip_prefix(['\'', '"']) {
        Some(name) => name.split(['\'', '"']).next(),
        None => rest.split([' ', '\t', '{']).next(),
    }
}
