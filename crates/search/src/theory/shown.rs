//! The bounds as tables and figures show them: on the scale of a run's own norm.

use super::floors::Floors;
use super::level::Level;
use super::promise::Claim;
use super::sizes::Case;
use std::f64::consts::LN_2;

/// A row of a table, or a curve of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Counting,
    /// With the best k that is known, and for p = 2 in the form that holds.
    Theorem,
    /// With Theorem 5.1 as k, which is all that the paper has.
    TheoremWithPapersK,
    Corollary,
    /// The two as they are printed for p = 2, where they are false.
    PrintedTheorem,
    PrintedCorollary,
}

impl Bound {
    /// Those that a run at this level shows, the strongest true one first.
    pub fn all(level: Level) -> [Self; 4] {
        use Bound::*;
        match level.p {
            1 => [Counting, Theorem, TheoremWithPapersK, Corollary],
            _ => [Counting, Theorem, PrintedTheorem, PrintedCorollary],
        }
    }

    /// Its name in full, and for a narrow column.
    pub fn names(self, level: Level) -> (&'static str, &'static str) {
        match self {
            Self::Counting => ("counting bound", "counting"),
            Self::Theorem if level.p == 2 => ("Theorem 3.3 as it holds", "3.3 as it holds"),
            Self::Theorem => ("Theorem 3.3, our k", "Thm 3.3"),
            Self::TheoremWithPapersK => ("Theorem 3.3, the paper's k", "paper's k"),
            Self::Corollary => ("Corollary 6.2", "Cor 6.2"),
            Self::PrintedTheorem => ("Theorem 3.3 as printed", "3.3 printed"),
            Self::PrintedCorollary => ("Corollary 6.2 as printed", "6.2 printed"),
        }
    }
}

/// All that decides what the bounds promise at one n.
#[derive(Clone, Copy)]
pub struct Promises {
    pub case: Case,
    pub level: Level,
    /// log₂ of the k that `floors` rest on.
    pub log2_k: f64,
    pub floors: Floors,
}

impl Promises {
    /// The distance that a bound promises at the level's confidence, on the scale of
    /// [`Level::distance`]. Absent if the bound is not about this class.
    pub fn of(&self, bound: Bound) -> Option<f64> {
        let Self {
            case,
            level,
            floors,
            ..
        } = *self;
        let printed = |claim: Claim| claim.printed_norm(case, Some(self.log2_k * LN_2), level);
        let errors = match bound {
            Bound::Counting => floors.counting,
            Bound::Theorem => floors.theorem_3_3,
            Bound::TheoremWithPapersK => {
                let ln_k = case.as_plain()?.ln_theorem_5_1();
                Claim::THEOREM_3_3.floor(case, Some(ln_k), level)
            }
            Bound::Corollary => case.as_plain().map(|_| floors.corollary_6_2)?,
            Bound::PrintedTheorem => return Some(printed(Claim::THEOREM_3_3)),
            Bound::PrintedCorollary => {
                return case.as_plain().map(|_| printed(Claim::COROLLARY_6_2));
            }
        };
        Some(level.distance(errors as f64))
    }

    /// [`Self::of`] each of [`Bound::all`] as text, rounded down so that it is still promised.
    pub fn cells(&self) -> [String; 4] {
        let digits = usize::from(self.level.p == 2);
        let text = |distance: f64| format!("{:.digits$}", (10.0 * distance).floor() / 10.0);
        Bound::all(self.level).map(|bound| self.of(bound).map_or("-".into(), text))
    }
}
