//! The table reader never panics, and its labels and points agree in number.
#![no_main]

use lbexplore::fuzzing::parse_targets;
use lbexplore::{Dataset, Decimal, TableOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, text)) = data.split_first() else {
        return;
    };
    let (text, is_set) = (String::from_utf8_lossy(text), |bit: u8| {
        flags >> bit & 1 == 1
    });
    let mut options = TableOptions::default();
    options.delimiter = is_set(0).then_some(if is_set(3) { b' ' } else { b';' });
    options.decimal = is_set(1).then_some(Decimal::Comma);
    options.header = is_set(2).then_some(usize::from(is_set(3)));
    options.columns = is_set(4).then(|| "1".into()).into_iter().collect();
    options.label = is_set(5).then(|| "2".into());
    options.positive = is_set(6).then(|| "a".into());
    options.drop_incomplete = is_set(7);
    if let Ok(table) = Dataset::parse(&text, &options) {
        assert_eq!(table.columns.len(), table.domain.d());
        assert!(
            table
                .labels
                .is_none_or(|(_, target)| target.m() == table.domain.m())
        );
    }
    assert!(
        parse_targets(&text, 4)
            .iter()
            .flatten()
            .all(|target| target.m() == 4)
    );
});
