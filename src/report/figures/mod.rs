//! Which figures each result has, and what is in them.

mod bounds;
mod regions;
mod relu;
mod series;
mod sizes;
mod study;

use super::plot::{BLUE, Figure, GREEN, Line, Marker, Spacing, Style, VERMILION};
use crate::record::Record;
use crate::theory::Floors;
use itertools::Itertools;

const UNITS: (&str, Spacing) = ("units n", Spacing::Whole);
const POINTS: (&str, Spacing) = ("points m", Spacing::Log2);
const BRACKETS: &str = "A bar runs from the proven lower end up to what a network achieves.";

const THEOREM: Style = Style(BLUE, Line::Long, Marker::Square);
const COROLLARY: Style = Style(VERMILION, Line::Dotted, Marker::Triangle);
const COUNTING: Style = Style(GREEN, Line::Short, Marker::Diamond);

impl Figure {
    /// Adds the three floors. Each item is an x, the floors there, and what to divide them by.
    fn floors(self, floors: &[(f64, Floors, f64)]) -> Self {
        let of = |pick: fn(&Floors) -> u64| {
            floors
                .iter()
                .map(move |(x, floors, unit)| (*x, pick(floors) as f64 / unit))
        };
        self.curve(
            "floor of the counting bound",
            COUNTING,
            of(|floors| floors.counting),
        )
        .curve(
            "floor of Theorem 3.3",
            THEOREM,
            of(|floors| floors.theorem_3_3),
        )
        .curve(
            "floor of Corollary 6.2",
            COROLLARY,
            of(|floors| floors.corollary_6_2),
        )
    }
}

/// The figures of a series compare its members, which have figures of their own too.
pub fn figures(record: &Record) -> Vec<Figure> {
    let mut figures = match record {
        Record::Study(result) => study::figures(result),
        Record::Count(result) => sizes::of_count(result),
        Record::Bounds(result) => bounds::figures(result),
        Record::Contrast(result) => relu::contrast(result),
        Record::Approximate(result) => relu::approximation(result),
        Record::Train(result) => relu::training(result),
        Record::Series(result) => {
            let mut figures = series::figures(
                &result
                    .studies
                    .iter()
                    .filter_map(Record::study)
                    .collect_vec(),
            );
            figures.extend(sizes::of_counts(
                &result
                    .studies
                    .iter()
                    .filter_map(Record::count)
                    .collect_vec(),
            ));
            figures
        }
        Record::Audit(_) | Record::Memorise(_) | Record::Cost(_) => Vec::new(),
    };
    figures.retain(|figure| !figure.is_empty());
    figures
}
