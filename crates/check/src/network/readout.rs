//! The output classes, and the tie rule that every sign obeys.

use crate::error::{Error, Result, quoted, refuse};
use std::{fmt, str::FromStr};

/// The tie rule: sgn(t) is +1 for t ≥ 0, in a hidden unit and at the output.
pub fn is_positive<T: PartialOrd + Default>(sum: &T) -> bool {
    *sum >= T::default()
}

/// What the output makes of the n units g_i. Each class holds those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Readout {
    /// sgn(Σ w_i g_i), the set S_n of Kůrková and Sanguineti. A tie gives +1, so it matters which
    /// label is +1.
    #[default]
    Plain,
    /// sgn(w_0 + Σ w_i g_i). It is closed under negation, and lies within `Plain` with n + 1 units.
    Bias,
    /// Any Boolean function of the units: what every deeper network computes whose first layer they
    /// are, if no connection skips that layer.
    Any,
}

impl Readout {
    /// Every class, from the smallest.
    pub const ALL: &[Self] = &[Self::Plain, Self::Bias, Self::Any];

    /// `plain`, `bias` or `any`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Bias => "bias",
            Self::Any => "any",
        }
    }

    /// The output, in words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Plain => "the sign of a weighted sum of the units",
            Self::Bias => "the sign of a bias plus a weighted sum of the units",
            Self::Any => "any Boolean function of the units",
        }
    }

    /// Whether it is the default, which files need not name.
    pub fn is_plain(&self) -> bool {
        *self == Self::Plain
    }

    /// The further units with which `Plain` holds this class, if some number always suffices.
    #[doc(hidden)]
    pub fn extra_units(self) -> Option<u64> {
        match self {
            Self::Plain => Some(0),
            Self::Bias => Some(1),
            Self::Any => None,
        }
    }

    /// Whether −f is a member whenever f is. Where it is not, a tie at the output is the reason.
    pub fn is_closed_under_negation(self) -> bool {
        match self {
            Self::Plain => false,
            Self::Bias | Self::Any => true,
        }
    }

    /// Whether the output is the sign of a weighted sum. The weights can then be made positive, so
    /// the output is monotone in its units: dominance and Farkas' lemma apply.
    pub fn is_weighted_sum(self) -> bool {
        match self {
            Self::Plain | Self::Bias => true,
            Self::Any => false,
        }
    }

    /// Whether that sum has a constant term.
    pub fn has_bias(self) -> bool {
        match self {
            Self::Bias => true,
            Self::Plain | Self::Any => false,
        }
    }

    /// A network that is right on two points of opposite labels has a unit that parts them. This
    /// says whether that unit may be wrong on both, or must be right on both.
    #[doc(hidden)]
    #[inline]
    pub fn covers_pairs_either_way(self) -> bool {
        match self {
            Self::Plain | Self::Bias => false,
            Self::Any => true,
        }
    }

    /// Whether a network that is right on two points labelled −1 has a unit that is right on both.
    #[doc(hidden)]
    #[inline]
    pub fn covers_negative_pairs(self) -> bool {
        match self {
            Self::Plain => true,
            Self::Bias | Self::Any => false,
        }
    }
}

impl fmt::Display for Readout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Readout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.iter().find(|readout| readout.name() == text) {
            Some(&readout) => Ok(readout),
            None => refuse!(
                "{} is no output class; give `readout` as plain, bias or any",
                quoted(text)
            ),
        }
    }
}

crate::exact::stored_as_text!(Readout);
