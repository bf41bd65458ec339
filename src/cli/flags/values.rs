//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use lbexplore::commands::study::Until;
use lbexplore::{Error, Kernel, Named, Readout, Setting, Shape, parse_list};
use std::str::FromStr;
use std::time::Duration;

/// Whole numbers as `3`, `1..8` or `1,2,4`.
#[derive(Clone)]
pub struct List(pub Vec<u64>);

impl FromStr for List {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_list(text).map(Self)
    }
}

impl List {
    /// The values of a flag that may be absent.
    pub fn sizes_of(list: Option<&Self>) -> Vec<usize> {
        list.map_or(Vec::new(), Self::sizes)
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.0
            .iter()
            .map(|&value| value.try_into().unwrap_or(usize::MAX))
            .collect()
    }
}

pub fn count_up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(move |name| {
        choices
            .iter()
            .find(|choice| choice.0 == name)
            .expect("clap has checked the name")
            .1
    })
}

pub fn shape() -> impl TypedValueParser<Value = Shape> {
    one_of(
        Shape::ALL
            .iter()
            .map(|&shape| (shape.name(), shape))
            .collect(),
    )
}

pub fn readout() -> impl TypedValueParser<Value = Readout> {
    let named = |&readout: &Readout| (readout.name(), readout);
    one_of(Readout::ALL.iter().map(named).collect())
}

pub fn function() -> impl TypedValueParser<Value = Named> {
    one_of(
        Named::ALL
            .map(|function| (function.name(), function))
            .into(),
    )
}

/// Only the kernels that this CPU can run are offered.
pub fn kernel() -> impl TypedValueParser<Value = Kernel> {
    one_of(
        Kernel::available()
            .into_iter()
            .map(|kernel| (kernel.name(), kernel))
            .collect(),
    )
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, as 90 or 0.5")
}

pub fn memory(text: &str) -> Result<bytesize::ByteSize, &'static str> {
    text.parse()
        .ok()
        .filter(|size| *size >= bytesize::ByteSize::mb(1))
        .ok_or("give a size with its unit, as 500M or 2G")
}

pub fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !byte.is_ascii_alphanumeric() && !b"\"\r\n".contains(byte) => Ok(*byte),
        _ => Err("give one character, such as ',' or ';', or the word tab"),
    }
}

pub fn until(text: &str) -> Result<Until, String> {
    text.parse()
        .map_err(|error: Error| error.worded(Setting::as_flag))
}
