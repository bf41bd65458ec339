//! The parsers of flags never panic, and what they accept prints back.
#![no_main]

use lbexplore::Rational;
use lbexplore::commands::Shard;
use lbexplore::{format_list, parse_list};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(values) = parse_list(text) {
        assert_eq!(parse_list(&format_list(values.clone())).unwrap(), values);
    }
    if let Ok(shard) = text.parse::<Shard>() {
        assert_eq!(shard.to_string().parse::<Shard>().unwrap(), shard);
    }
    if let Ok(number) = text.parse::<Rational>() {
        assert_eq!(number.to_string().parse::<Rational>().unwrap(), number);
    }
});
