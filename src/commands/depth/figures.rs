//! Errors against n, units against m, and a target on which depth helps.

use super::result::{DepthResult, DepthSummary};
use super::text::witness_in_words;
use crate::commands::shared::{BRACKETS, COUNTING, POINTS, describe};
use crate::commands::study::Plane;
use crate::network::SignumNetwork;
use crate::relu::Size;
use crate::render::{BLACK, Figure, GREEN, Line, Marker, PURPLE, Spacing, Style, VERMILION};
use crate::render::{percent, plural};
use itertools::Itertools;

const ONE_LAYER: Style = Style(BLACK, Line::Solid, Marker::Disc);
const TWO_LAYERS: Style = Style(VERMILION, Line::Solid, Marker::Triangle);
/// More lines than this hide the points of a witness.
const MOST_LINES: usize = 64;
/// A series gets at most this many figures.
const MOST_FIGURES: usize = 16;

/// Adds both depths' means. Each item is an x and the summary there.
fn with_means(figure: Figure, means: &[(f64, DepthSummary)]) -> Figure {
    let shallow = means
        .iter()
        .map(|(x, means)| (*x, means.mean_shallow_lower, means.mean_shallow_upper));
    let deep = means.iter().map(|(x, means)| (*x, means.mean_upper));
    figure.curve("one signum layer", ONE_LAYER, shallow).curve(
        "two signum layers, as found",
        TWO_LAYERS,
        deep,
    )
}

pub fn errors(depth: &DepthResult) -> Figure {
    let title = format!("One hidden layer against two: {}", describe(&depth.domain));
    let (x, y) = (
        ("hidden units n", Spacing::Whole),
        ("wrong points", Spacing::FromZero),
    );
    let means = depth
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.summary?)));
    let labellings = depth.view().targets_in_words();
    with_means(Figure::new("errors", title, x, y), &means.collect_vec())
        .caption(format!("Means of {labellings}. {BRACKETS}"))
}

/// The two-layer network's regions and lines, with the shallow network's lines and errors over them.
pub fn witness(depth: &DepthResult) -> Option<Figure> {
    let ((n, sample), plane) = (depth.witness()?, Plane::of(&depth.domain)?);
    let (domain, target) = (depth.domain.points.as_ref()?, sample.target.as_ref()?);
    let (first, shallow) = (sample.network.first_layer(), &sample.shallow.network);
    if first.len().max(shallow.units.len()) > MOST_LINES {
        return None;
    }
    let deep =
        SignumNetwork::with_best_patterns(first, domain, &sample.network.signs(domain).ok()?);
    let title = format!("Depth helps on {}", sample.in_words());
    let mut figure = plane.figure("witness", &title, target, &deep.ok()?)?;
    for unit in &shallow.units {
        let style = Style(GREEN, Line::Long, Marker::None);
        figure = figure.curve("a line of the shallow network", style, plane.line(unit));
    }
    let signs = shallow.signs(domain).ok()?;
    let wrong = signs.differences(target).map(|point| plane.places[point]);
    let figure = figure.curve(
        "wrong in one layer",
        Style(GREEN, Line::None, Marker::Halo),
        wrong,
    );
    let words = witness_in_words(n, sample);
    Some(figure.caption(format!("Here {words}. The solid lines are the two-layer network's, and of its cells that hold a point those that give +1 are shaded.")))
}

/// The units against m, on domains that differ only in m.
fn units_of(family: &[&DepthResult]) -> Figure {
    let rows = family.iter().filter_map(|depth| {
        let until = depth.until.as_ref()?;
        Some((depth.domain.m as f64, until.summary?, until.counting))
    });
    let rows = rows.collect_vec();
    let (domain, settings) = (&family[0].domain, &family[0].settings);
    let shape = domain
        .shape
        .map_or("points".into(), |shape| shape.to_string());
    let allowed = match settings.until_percent {
        Some(share) => format!("{share}% of errors"),
        None => plural(settings.until.unwrap_or(0), "error"),
    };
    let figure = Figure::new(
        format!("units-{shape}-d{}", domain.d),
        format!("Hidden units for {allowed}: {shape}, d = {}", domain.d),
        POINTS,
        ("hidden units", Spacing::Log10),
    );
    let counting = rows
        .iter()
        .filter_map(|&(m, _, counting)| Some((m, counting? as f64)));
    let relu = rows
        .iter()
        .map(|&(m, ..)| (m, Size::of_two_layers(domain.d, m as usize).units as f64));
    let crossing = rows
        .iter()
        .find(|(_, summary, counting)| Some(summary.most_upper) < *counting);
    let means = rows
        .iter()
        .map(|&(m, summary, _)| (m, summary))
        .collect_vec();
    with_means(figure, &means)
        .curve("one layer's counting floor", COUNTING, counting)
        .curve("two ReLU layers", Style(PURPLE, Line::Dotted, Marker::Cross), relu)
        .curve(
            "two layers fall below the floor",
            Style(BLACK, Line::None, Marker::Halo),
            crossing.map(|(m, summary, _)| (*m, summary.mean_upper)),
        )
        .caption(format!(
            "Means of {}. {BRACKETS} One layer needs the floor for {} of all labellings. The ReLU layers fit every one.",
            family[0].view().targets_in_words(),
            percent(settings.level.confidence)
        ))
}

pub fn units(depths: &[&DepthResult]) -> Vec<Figure> {
    let families =
        depths.chunk_by(|a, b| (a.domain.shape, a.domain.d) == (b.domain.shape, b.domain.d));
    let families = families.filter(|family| family.len() > 1);
    families.take(MOST_FIGURES).map(units_of).collect()
}
