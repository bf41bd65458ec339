//! One target in the plane, with its network's lines and regions.
//!
//! The picture is in floats. Which points are wrong comes from the exact checker.

use crate::exact::Rational;
use crate::network::SignumUnit;
use crate::record::Study;
use crate::report::plot::*;
use itertools::Itertools;

const MOST_POINTS: usize = 4_096;
const MOST_UNITS: usize = 64;

type Place = (f64, f64);

/// The side of a unit's line, as a signed height.
fn height(unit: &SignumUnit) -> impl Fn(Place) -> f64 {
    let (v, b) = (
        unit.v.iter().map(Rational::to_f64).collect_vec(),
        unit.b.to_f64(),
    );
    move |(x, y)| v[0] * x + v[1] * y + b
}

/// The parts of a convex polygon below and above a line, and where the line crosses its border.
fn split(polygon: &[Place], height: &impl Fn(Place) -> f64) -> ([Vec<Place>; 2], Vec<Place>) {
    let (mut parts, mut crossings) = ([Vec::new(), Vec::new()], Vec::new());
    for (&from, &to) in polygon.iter().circular_tuple_windows() {
        let (start, end) = (height(from), height(to));
        parts[usize::from(start >= 0.0)].push(from);
        if (start >= 0.0) != (end >= 0.0) {
            let share = start / (start - end);
            let crossing = (
                from.0 + share * (to.0 - from.0),
                from.1 + share * (to.1 - from.1),
            );
            parts
                .iter_mut()
                .chain([&mut crossings])
                .for_each(|corners| corners.push(crossing));
        }
    }
    (parts, crossings)
}

fn padded(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let (low, high) = values.minmax().into_option()?;
    let margin = if high > low { 0.04 * (high - low) } else { 1.0 };
    Some((low - margin, high + margin))
}

/// The first target, at the largest n where its distance is proved and not 0, if there is one.
pub fn figure(study: &Study) -> Option<Figure> {
    let points = study
        .domain
        .points
        .as_ref()
        .filter(|points| points.len() <= MOST_POINTS)?;
    let firsts = study
        .results
        .iter()
        .filter_map(|row| Some((row.n, row.samples.first()?)));
    let drawable = firsts
        .filter(|(_, sample)| sample.network.units.len() <= MOST_UNITS)
        .rev();
    let (n, sample) =
        drawable.max_by_key(|&(n, sample)| (sample.lower == sample.upper, sample.upper > 0, n))?;
    let domain = study
        .domain
        .domain(study.settings.seed)
        .ok()
        .filter(|domain| domain.d() == 2)?;
    let (target, signs) = (sample.target.as_ref()?, sample.network.signs(&domain).ok()?);

    let places = points
        .iter()
        .map(|point| (point[0].to_f64(), point[1].to_f64()))
        .collect_vec();
    let ((left, right), (bottom, top)) = (
        padded(places.iter().map(|place| place.0))?,
        padded(places.iter().map(|place| place.1))?,
    );
    let frame = vec![(left, bottom), (right, bottom), (right, top), (left, top)];
    let mut cells = vec![(frame.clone(), dashu_ratio::RBig::ZERO)];
    for unit in &sample.network.units {
        let halves = |(polygon, sum): (Vec<Place>, dashu_ratio::RBig)| {
            split(&polygon, &height(unit))
                .0
                .into_iter()
                .zip([&sum - &unit.w.0, &sum + &unit.w.0])
        };
        cells = cells
            .into_iter()
            .flat_map(halves)
            .filter(|(polygon, _)| polygon.len() > 2)
            .collect();
    }

    let axis = |index: usize| {
        study
            .domain
            .columns
            .get(index)
            .cloned()
            .unwrap_or_else(|| format!("x{}", index + 1))
    };
    let name = sample
        .name
        .clone()
        .unwrap_or_else(|| format!("Target {}", sample.index));
    let (kind, proof) = match sample.lower == sample.upper {
        true => (
            "best network",
            "No network of this size does better.".into(),
        ),
        false => (
            "best network found",
            format!(
                "Every network of this size misses at least {}.",
                sample.lower
            ),
        ),
    };
    let title = format!("{name} and its {kind} at n = {n}");
    let mut figure = Figure::new(
        "regions",
        title,
        (&axis(0), Spacing::Linear),
        (&axis(1), Spacing::Linear),
    );
    for (polygon, _) in cells
        .into_iter()
        .filter(|(_, sum)| *sum >= dashu_ratio::RBig::ZERO)
    {
        figure = figure.curve(
            "the network says +1",
            Style(SKY, Line::None, Marker::Area),
            polygon,
        );
    }
    for unit in &sample.network.units {
        figure = figure.curve(
            "a unit's line",
            Style(GREY, Line::Solid, Marker::None),
            split(&frame, &height(unit)).1,
        );
    }
    let labelled = |wanted: bool| {
        places
            .iter()
            .zip(target.iter())
            .filter(move |(_, label)| *label == wanted)
            .map(|(place, _)| *place)
    };
    let figure = figure
        .curve(
            "label +1",
            Style(BLUE, Line::None, Marker::Disc),
            labelled(true),
        )
        .curve(
            "label −1",
            Style(VERMILION, Line::None, Marker::Triangle),
            labelled(false),
        )
        .curve(
            "wrong",
            Style(BLACK, Line::None, Marker::Halo),
            signs.differences(target).map(|point| places[point]),
        );
    Some(figure.caption(format!(
        "It misses {} of {} points. {proof}",
        sample.upper,
        places.len()
    )))
}
