//! Exact numbers, and their spelling in files.

use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::{fmt, str::FromStr};

/// A fraction of any size. It reads and prints as an integer, a decimal or `p/q`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rational(#[doc(hidden)] pub RBig);

impl Rational {
    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// The exact value of a double, unless it is infinite or NaN.
    pub fn from_f64(value: f64) -> Option<Self> {
        RBig::try_from(value).ok().map(Self)
    }

    /// The shortest decimal that rounds to a double, which is what a user typed.
    #[doc(hidden)]
    pub fn from_decimal(value: f64) -> Option<Self> {
        format!("{value:e}").parse().ok()
    }

    #[doc(hidden)]
    pub fn integer(value: impl Into<IBig>) -> Self {
        Self(RBig::from(value.into()))
    }

    /// The value times `denominator`, which must be a multiple of its own.
    pub(crate) fn scaled_by(&self, denominator: &UBig) -> IBig {
        self.0.numerator() * (denominator / self.0.denominator())
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Self {
        Self::integer(value)
    }
}

/// The least common denominator, or `None` if it has more than `most_bits` bits.
pub(crate) fn common_denominator_within<'a>(
    values: impl IntoIterator<Item = &'a Rational>,
    most_bits: usize,
) -> Option<UBig> {
    let mut common = UBig::ONE;
    for denominator in values
        .into_iter()
        .map(|value| value.0.denominator())
        .filter(|d| !d.is_one())
    {
        common *= denominator / (&common).gcd(denominator);
        if common.bit_len() > most_bits {
            return None;
        }
    }
    Some(common)
}

/// The numerators of `values` over their least common denominator, and that denominator.
pub(crate) fn over_common_denominator<'a>(
    values: impl IntoIterator<Item = &'a Rational> + Clone,
) -> (Vec<IBig>, UBig) {
    let common = common_denominator_within(values.clone(), usize::MAX).expect("there is no limit");
    (
        values
            .into_iter()
            .map(|value| value.scaled_by(&common))
            .collect(),
        common,
    )
}

/// The greatest common divisor, and 1 if every value is 0.
pub fn common_divisor<'a>(values: impl IntoIterator<Item = &'a IBig>) -> UBig {
    let nonzero = values.into_iter().filter(|value| !value.is_zero());
    nonzero
        .map(|value| value.unsigned_abs())
        .reduce(|a, b| a.gcd(b))
        .unwrap_or(UBig::ONE)
}

pub fn dot(a: &[IBig], b: &[IBig]) -> IBig {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// The parts of a number, before any arithmetic is spent on them.
enum Spelling<'a> {
    Fraction {
        above: &'a str,
        below: &'a str,
    },
    Decimal {
        whole: &'a str,
        fraction: &'a str,
        exponent: &'a str,
    },
}

fn spelling(text: &str) -> Option<Spelling<'_>> {
    let unsigned = without_sign(text);
    if let Some((above, below)) = unsigned.split_once('/') {
        return (all_digits(above) && all_digits(below))
            .then_some(Spelling::Fraction { above, below });
    }
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let valid = [whole, fraction]
        .iter()
        .all(|part| part.is_empty() || all_digits(part))
        && whole.len() + fraction.len() > 0
        && all_digits(without_sign(exponent));
    valid.then_some(Spelling::Decimal {
        whole,
        fraction,
        exponent,
    })
}

/// Whether `text` is written as a number, within the limits or not.
pub fn looks_like_number(text: &str) -> bool {
    spelling(text).is_some()
}

/// The value of some digits, or 0 for none.
fn natural(digits: &str) -> UBig {
    if digits.len() <= u64::MAX.ilog10() as usize {
        let append = |value: u64, digit: u8| 10 * value + u64::from(digit - b'0');
        digits.bytes().fold(0u64, append).into()
    } else {
        digits.parse().expect("the spelling has only digits")
    }
}

/// 1 for a negative exponent.
fn power_of_ten(exponent: i32) -> UBig {
    let exponent = exponent.max(0) as u32;
    let large = || UBig::from(10u8).pow(exponent as usize);
    10u64.checked_pow(exponent).map_or_else(large, UBig::from)
}

impl FromStr for Rational {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > limits::NUMBER_CHARACTERS {
            refuse!(
                "{} is longer than {} characters; round it",
                quoted(text),
                limits::NUMBER_CHARACTERS
            );
        }
        let size = match spelling(text) {
            None => refuse!("{} is not a number", quoted(text)),
            Some(Spelling::Fraction { above, below }) => match natural(below) {
                below if below.is_zero() => refuse!("{} divides by zero", quoted(text)),
                below => RBig::from_parts(natural(above).into(), below),
            },
            Some(Spelling::Decimal {
                whole,
                fraction,
                exponent,
            }) => {
                let Some(exponent) = exponent
                    .parse::<i32>()
                    .ok()
                    .filter(|e| e.unsigned_abs() <= limits::EXPONENT)
                else {
                    refuse!(
                        "{} has an exponent beyond ±{}; rescale it",
                        quoted(text),
                        limits::EXPONENT
                    );
                };
                let shift = exponent - fraction.len() as i32;
                let digits =
                    natural(whole) * power_of_ten(fraction.len() as i32) + natural(fraction);
                RBig::from_parts((digits * power_of_ten(shift)).into(), power_of_ten(-shift))
            }
        };
        Ok(Self(if text.starts_with('-') { -size } else { size }))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PLACES: usize = 30;
        let (numerator, denominator) = (self.0.numerator(), self.0.denominator());
        if denominator.is_one() {
            return write!(out, "{numerator}");
        }
        let power = UBig::from(10u128.pow(PLACES as u32));
        if !(&power % denominator).is_zero() {
            return write!(out, "{numerator}/{denominator}");
        }
        let scaled = self.scaled_by(&power).unsigned_abs();
        let fraction = format!("{:0>PLACES$}", (&scaled % &power).to_string());
        let sign = if *numerator < IBig::ZERO { "-" } else { "" };
        write!(
            out,
            "{sign}{}.{}",
            scaled / power,
            fraction.trim_end_matches('0')
        )
    }
}

/// Stores a type as the string that it prints and parses.
#[macro_export]
macro_rules! stored_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(
                &self,
                out: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                input: D,
            ) -> std::result::Result<Self, D::Error> {
                String::deserialize(input)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub use stored_as_text;
stored_as_text!(Rational);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_have_their_exact_values() {
        let cases = [
            ("0.10", "0.1"),
            ("-.5", "-0.5"),
            ("+3.", "3"),
            ("1e-3", "0.001"),
            ("1.5E+2", "150"),
            ("-2/6", "-1/3"),
            ("-0", "0"),
            ("007", "7"),
            ("-41/40", "-1.025"),
        ];
        for (text, printed) in cases {
            assert_eq!(text.parse::<Rational>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn malformed_and_oversized_numbers_are_refused() {
        for text in [
            "",
            ".",
            "-",
            "1/0",
            "1/-2",
            "--1",
            "1e",
            "1_0",
            "NaN",
            "0x10",
            "1.2.3",
            "1e401",
            "1e999999999999",
        ] {
            assert!(text.parse::<Rational>().is_err(), "{text}");
        }
    }

    #[test]
    fn printing_round_trips() {
        for (above, below) in itertools::iproduct!(-30..30i64, (1..50u64).chain([1 << 30, 1 << 31]))
        {
            let value = Rational(RBig::from_parts(above.into(), below.into()));
            assert_eq!(value.to_string().parse::<Rational>().unwrap(), value);
        }
    }
}
