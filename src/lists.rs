//! Lists of whole numbers as flags give them: `3`, `1..8`, `1..=8` or `1,2,4`.

use crate::error::{Result, quoted, refuse};
use crate::limits;
use crate::setting::Setting;
use itertools::Itertools;
use std::collections::BTreeSet;

/// The values, ascending and without repeats. A range includes both ends.
pub fn parse_list(text: &str) -> Result<Vec<u64>> {
    parse_from(1, text)
}

/// As [`parse_list`], for indices, which count from 0.
pub fn parse_indices(text: &str) -> Result<Vec<u64>> {
    parse_from(0, text)
}

fn parse_from(least: u64, text: &str) -> Result<Vec<u64>> {
    let number = |part: &str| match part.trim().parse() {
        Ok(value) if (least..=limits::INTEGER).contains(&value) => Ok(value),
        _ => refuse!(
            "{} is not a whole number from {least} to 2^53; write a list as 3, 1..8 or 1,2,4",
            quoted(part)
        ),
    };
    let mut values = BTreeSet::new();
    for item in text.split(',') {
        let (first, last) = item
            .split_once("..=")
            .or(item.split_once(".."))
            .unwrap_or((item, item));
        let (first, last) = (number(first)?, number(last)?);
        if first > last {
            refuse!("the range {first}..{last} runs backwards; write {last}..{first}");
        }
        values.extend((first..=last).take(limits::LIST + 1));
        if values.len() > limits::LIST {
            refuse!("the list has more than {} values; give fewer", limits::LIST);
        }
    }
    Ok(values.into_iter().collect())
}

/// Ascending values as [`parse_list`] reads them, with runs as ranges.
pub fn format_list(values: impl IntoIterator<Item = u64>) -> String {
    let join = |a: (u64, u64), b: (u64, u64)| {
        if b.0.checked_sub(1) == Some(a.1) {
            Ok((a.0, b.1))
        } else {
            Err((a, b))
        }
    };
    let runs = values
        .into_iter()
        .map(|value| (value, value))
        .coalesce(join);
    runs.map(|(first, last)| {
        if first == last {
            first.to_string()
        } else {
            format!("{first}..{last}")
        }
    })
    .join(",")
}

/// The values of a setting that is a list, ascending and without repeats.
pub(crate) fn ascending<T>(setting: Setting, values: &[T]) -> Result<Vec<T>>
where
    T: Copy + Ord + TryInto<u64>,
{
    let setting = setting.as_keyword(None);
    let is_in_range = |&value: &T| matches!(value.try_into(), Ok(1..=limits::INTEGER));
    if !values.iter().all(is_in_range) {
        refuse!("{setting} is out of range; give whole numbers from 1 to 2^53");
    }
    let values = values.iter().copied().sorted().dedup().collect_vec();
    if !(1..=limits::LIST).contains(&values.len()) {
        refuse!(
            "{setting} has {} values; give from 1 to {}",
            values.len(),
            limits::LIST
        );
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_include_both_ends_and_print_back() {
        for (text, printed) in [
            ("3", "3"),
            ("1..8", "1..8"),
            ("1..=8", "1..8"),
            ("4, 1,2,2", "1..2,4"),
            ("5..5", "5"),
        ] {
            assert_eq!(format_list(parse_list(text).unwrap()), printed);
        }
        assert_eq!(parse_list("2..4").unwrap(), [2, 3, 4]);
    }

    #[test]
    fn bad_lists_are_refused() {
        for text in [
            "",
            "0",
            "8..1",
            "1..",
            "..3",
            "1,,2",
            "-1",
            "1.5",
            "1...3",
            "1..4097",
            "1..9007199254740993",
        ] {
            assert!(parse_list(text).is_err(), "{text}");
        }
    }
}
