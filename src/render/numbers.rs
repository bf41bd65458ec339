//! The way that numbers are written on a page.

use crate::exact::Rational;
use crate::lists::format_list;

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn units(ns: impl IntoIterator<Item = usize>) -> String {
    format!("n = {}", format_list(ns.into_iter().map(|n| n as u64)))
}

/// One value, or a range where the ends differ.
pub fn bracket(lower: usize, upper: usize) -> String {
    if lower == upper {
        lower.to_string()
    } else {
        format!("{lower}..{upper}")
    }
}

/// A range of reals, rounded outwards so that it still holds.
pub fn outwards(low: f64, high: f64, digits: usize) -> String {
    let scale = libm::exp10(digits as f64);
    let low = (low * scale + 1e-6).floor() / scale;
    match (high * scale - 1e-6).ceil() / scale {
        f64::INFINITY => format!("{low:.digits$}..∞"),
        high if high <= low => format!("{low:.digits$}"),
        high => format!("{low:.digits$}..{high:.digits$}"),
    }
}

/// Three significant digits or more, in few characters.
pub fn short(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        0.01..100.0 => format!("{value:.3}"),
        100.0..1e6 => format!("{value:.1}"),
        _ => format!("{value:.2e}"),
    }
}

/// A whole number of any size.
pub fn large(value: u64) -> String {
    if value < 1_000_000_000 {
        value.to_string()
    } else {
        format!("{:.2e}", value as f64)
    }
}

/// An exact size in full while it is short, and as a power of two after that.
pub fn size(card: Option<&Rational>, log2: f64, most_digits: usize) -> String {
    card.map(ToString::to_string)
        .filter(|digits| digits.len() <= most_digits)
        .unwrap_or_else(|| format!("2^{}", bits(log2)))
}

pub fn bits(log2: f64) -> String {
    if log2.abs() < 1e6 {
        format!("{log2:.1}")
    } else {
        format!("{log2:.2e}")
    }
}

/// A bound that does not apply is a dash.
pub fn bits_if_any(log2: Option<f64>) -> String {
    log2.map_or("-".into(), bits)
}

/// A probability from its logarithm, however small. It is rounded up.
pub fn probability(log10: f64) -> String {
    match log10 {
        0.0.. => "1".into(),
        -3.0.. => format!("{:.4}", (libm::exp10(log10) * 1e4).ceil() / 1e4),
        -1e6.. => format!("10^{:.1}", (log10 * 10.0).ceil() / 10.0),
        _ => format!("10^{log10:.2e}"),
    }
}

/// A share, rounded down, so that 100% means all.
pub fn whole_percent(part: usize, whole: usize) -> String {
    format!("{}%", (100.0 * part as f64 / whole as f64).floor())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_probability_is_rounded_up() {
        assert_eq!(
            [-400.0, -0.30104, 0.0].map(super::probability),
            ["10^-400.0", "0.5000", "1"]
        );
    }
}
