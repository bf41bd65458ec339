//! The table of a contrast.

use super::result::{ContrastPoint, ContrastResult};
use crate::render::{Page, cells, flat_row};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn write(page: &mut Page, result: &ContrastResult) {
    if result.results.is_empty() {
        return;
    }
    let rows = result.points().filter(|(_, point)| {
        point.search.is_some() || point.m.is_power_of_two() && point.m.ilog2() % 4 == 0
    });
    page.say("The hidden units that fit a random labelling of m points with no error:");
    page.table(
        "d|m|signum, at least|signum, by search|one ReLU layer|two ReLU layers",
        rows.map(|(d, point)| {
            let search = point
                .search
                .as_ref()
                .and_then(|search| search.summary)
                .map_or(String::new(), |summary| summary.mean_text());
            cells![
                d,
                point.m,
                point.counting,
                search,
                point.one_layer.units,
                point.two_layers.units
            ]
        }),
    );
    let crossovers = result
        .results
        .iter()
        .filter_map(|row| Some(format!("m = {} for d = {}", row.crossover?, row.d)))
        .join(", ");
    page.say(format!(
        "\"At least\" holds for 95% of labellings, by counting. Two ReLU layers need fewer units than that from \
         {crossovers}, at the latest. They save no parameters, and the activation differs too."
    ));
}

pub fn rows(result: &ContrastResult) -> Vec<Value> {
    let row = |(d, point): (usize, &ContrastPoint)| {
        flat_row(&[json!({
            "d": d,
            "m": point.m,
            "counting": point.counting,
            "one_layer": point.one_layer,
            "two_layers": point.two_layers,
            "search": point.search.as_ref().map(|search| search.summary),
        })])
    };
    result.points().map(row).collect()
}
