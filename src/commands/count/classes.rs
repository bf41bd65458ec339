//! The output classes side by side, and the paper's question: do u units give a larger set of
//! functions in more layers?
//!
//! A deeper layered network of u hidden units has at most u − 2 in its first layer, or else one in
//! its second, which adds nothing to a bias. So its set lies in `any` with u − 2 units, or in `bias`
//! with u.

use super::result::{CountResult, CountRow};
use crate::commands::shared::{BITS, UNITS, describe};
use crate::network::Readout;
use crate::render::{Figure, Line, Page, Spacing, Style, cells, size};
use itertools::Itertools;

/// A series gets at most this many figures of each kind, and this many domains in one figure.
const MOST_FIGURES: usize = 12;
const MOST_DOMAINS: usize = 6;

/// The results on each domain that has several classes.
fn by_domain<'a>(counts: &'a [&'a CountResult]) -> impl Iterator<Item = &'a [&'a CountResult]> {
    let groups = counts.chunk_by(|a, b| a.domain.sha256 == b.domain.sha256);
    groups.filter(|group| group.len() > 1)
}

/// The sets of u hidden units in one layer and in more.
struct Depths<'a> {
    shallow: &'a CountRow,
    deep: &'a CountRow,
}

impl<'a> Depths<'a> {
    fn all(group: &[&'a CountResult]) -> Vec<Self> {
        let rows = |readout| {
            let own = group
                .iter()
                .filter(move |count| count.settings.readout == readout);
            own.flat_map(|count| &count.results)
                .filter(|row| row.bits().is_some())
        };
        let pair = |shallow: &'a CountRow| {
            let deep = rows(Readout::Any).find(|row| Some(row.n) == shallow.n.checked_sub(2))?;
            Some(Self { shallow, deep })
        };
        rows(Readout::Bias).filter_map(pair).collect()
    }

    fn verdict(&self) -> &'static str {
        match (&self.deep.card, &self.shallow.card) {
            (Some(deep), Some(shallow)) if deep <= shallow => "no, proved",
            (Some(_), Some(_)) => "open",
            _ if self.deep.bits() <= self.shallow.bits() => "no, by estimate",
            _ => "open",
        }
    }
}

fn cell(row: &CountRow) -> String {
    let mark = if row.card.is_some() { "" } else { "≈" };
    mark.to_string() + &size(row.card.as_ref(), row.bits().unwrap_or_default(), 20)
}

/// The curve of a row: its size, or the interval of its estimate.
fn point(x: usize, row: &CountRow) -> Option<(f64, f64, f64)> {
    let interval = row.estimate.map(|estimate| (estimate.low, estimate.high));
    let (low, high) = row.log2.map(|log2| (log2, log2)).or(interval)?;
    Some((x as f64, low, high))
}

pub fn write(page: &mut Page, counts: &[&CountResult]) {
    let of_domain = |group: &[&CountResult]| {
        let row = |depths: Depths| {
            let Depths { shallow, deep } = depths;
            let place = describe(&group[0].domain);
            cells![
                place,
                shallow.n,
                cell(shallow),
                cell(deep),
                depths.verdict()
            ]
        };
        Depths::all(group).into_iter().map(row).collect_vec()
    };
    let rows = by_domain(counts).flat_map(of_domain).collect_vec();
    if rows.is_empty() {
        return;
    }
    page.say(
        "Do u hidden units give a larger set in more layers? One layer gives the class bias. A deeper layered \
         network gives no more than that, or than the class any with u − 2 units.",
    );
    page.table("<points|u|one layer|more layers, at most|<larger?", rows);
}

fn side_by_side(group: &[&CountResult]) -> Figure {
    let domain = &group[0].domain;
    let title = format!("The size of each output class: {}", describe(domain));
    let figure = Figure::new(format!("classes-{}", domain.label()), title, UNITS, BITS);
    let add = |figure: Figure, count: &&CountResult| {
        let readout = count.settings.readout;
        let points = count.results.iter().filter_map(|row| point(row.n, row));
        figure.curve(readout.name(), Style::nth(readout as usize), points)
    };
    group.iter().fold(figure, add).caption(caption(group))
}

fn caption(counts: &[&CountResult]) -> &'static str {
    if counts.iter().any(|count| count.settings.estimate) {
        "The sizes are estimates, and a bar is a 95% interval."
    } else {
        "The sizes are exact."
    }
}

fn depth(counts: &[&CountResult]) -> Figure {
    let title = "The functions of u hidden units, in one layer and in more";
    let bits = ("log₂ of their number", Spacing::FromZero);
    let mut figure = Figure::new(
        "depth-sizes",
        title,
        ("hidden units u", Spacing::Whole),
        bits,
    );
    for (index, group) in by_domain(counts).take(MOST_DOMAINS).enumerate() {
        let (place, depths) = (describe(&group[0].domain), Depths::all(group));
        let Style(colour, _, marker) = Style::nth(index);
        let shallow = depths
            .iter()
            .filter_map(|one| point(one.shallow.n, one.shallow));
        let deep = depths
            .iter()
            .filter_map(|one| point(one.shallow.n, one.deep));
        figure = figure
            .curve(
                format!("one layer: {place}"),
                Style(colour, Line::Solid, marker),
                shallow,
            )
            .curve(
                format!("more layers: {place}"),
                Style(colour, Line::Short, marker),
                deep,
            );
    }
    figure.caption(format!(
        "Solid: u units with a bias. Dashed: any function of u − 2 units, which holds all that more layers could add. {}",
        caption(counts)
    ))
}

pub fn figures(counts: &[&CountResult]) -> Vec<Figure> {
    let of_domains = by_domain(counts).take(MOST_FIGURES).map(side_by_side);
    [depth(counts)].into_iter().chain(of_domains).collect()
}
