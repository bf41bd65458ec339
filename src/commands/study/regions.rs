//! One target in the plane, with its network's lines and regions.
//!
//! The picture is in floats. Which points are wrong comes from the exact checker.

use super::result::Study;
use super::sample::Sample;
use crate::commands::shared::DomainRecord;
use crate::domain::{Domain, Target};
use crate::exact::Rational;
use crate::network::{SignPattern, SignumNetwork, SignumUnit};
use crate::render::{BLACK, BLUE, GREY, SKY, VERMILION};
use crate::render::{Figure, Line, Marker, Spacing, Style};
use itertools::Itertools;

const MOST_POINTS: usize = 4_096;
const MOST_UNITS: usize = 64;

type Place = (f64, f64);

/// The side of a unit's line, as a signed height, where coordinates are divided by `scale`.
fn height(unit: &SignumUnit, scale: f64) -> impl Fn(Place) -> f64 {
    let v = unit.v.iter().map(Rational::to_f64).collect_vec();
    let b = unit.b.to_f64();
    move |(x, y)| scale * (v[0] * x + v[1] * y) + b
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

/// The cells of a network's lines within a frame, each with the units' values there.
fn cells(frame: &[Place], units: &[SignumUnit], scale: f64) -> Vec<(Vec<Place>, SignPattern)> {
    let mut cells = vec![(frame.to_vec(), SignPattern::new())];
    for unit in units {
        let halves = |(polygon, pattern): (Vec<Place>, SignPattern)| {
            let (parts, _) = split(&polygon, &height(unit, scale));
            let patterns = [false, true].map(|side| [&pattern[..], &[side]].concat());
            parts.into_iter().zip(patterns)
        };
        cells = cells.into_iter().flat_map(halves).collect();
        cells.retain(|(polygon, _)| polygon.len() > 2);
    }
    cells
}

/// The first target and, among several, the hardest. Each is drawn at the largest n where its
/// distance is proved and not 0, if there is one.
pub fn regions_figures(study: &Study) -> Vec<Figure> {
    let draw = |name: &str, title: &str, pick: fn(&[Sample]) -> Option<&Sample>| {
        let picked = study
            .results
            .iter()
            .filter_map(|row| Some((row.n, pick(&row.samples)?)));
        let drawable = picked.filter(|(_, sample)| sample.network.units.len() <= MOST_UNITS);
        let merit =
            |&(n, sample): &(usize, &Sample)| (sample.lower == sample.upper, sample.upper > 0, n);
        let (n, sample) = drawable.max_by_key(merit)?;
        regions(study, name, title, n, sample)
    };
    let first = draw("regions", "", |samples| samples.first());
    let title = format!(", the hardest of {},", study.targets());
    let hardest = draw("hardest", &title, |samples| {
        let hardest = samples
            .iter()
            .rev()
            .max_by_key(|sample| (sample.lower, sample.upper));
        hardest.filter(|_| samples.len() > 1)
    });
    first.into_iter().chain(hardest).collect()
}

fn regions(study: &Study, stem: &str, aside: &str, n: usize, sample: &Sample) -> Option<Figure> {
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
    let title = format!("{name}{aside} and its {kind} at n = {n}");
    let figure =
        Plane::of(&study.domain)?.figure(stem, &title, sample.target.as_ref()?, &sample.network)?;
    Some(figure.caption(format!(
        "It misses {} of {} points. {proof}",
        sample.upper, study.domain.m
    )))
}

/// The points of a domain in the plane, as they are drawn.
pub struct Plane<'a> {
    domain: &'a Domain,
    axes: [String; 2],
    /// What the coordinates are divided by.
    scale: f64,
    pub places: Vec<Place>,
    frame: Vec<Place>,
}

impl<'a> Plane<'a> {
    /// Absent unless d = 2 and the points are few enough to draw.
    pub fn of(record: &'a DomainRecord) -> Option<Self> {
        let domain = record.points.as_ref()?;
        if domain.d() != 2 || domain.m() > MOST_POINTS {
            return None;
        }
        let places = domain
            .points()
            .map(|point| (point[0].to_f64(), point[1].to_f64()))
            .collect_vec();
        // Generated coordinates are long whole numbers, whose size means nothing.
        let largest = places
            .iter()
            .map(|(x, y)| x.abs().max(y.abs()))
            .fold(1.0, f64::max);
        let is_scaled = record.shape.is_some() && largest > 1e4;
        let scale = if is_scaled { largest } else { 1.0 };
        let places = places
            .iter()
            .map(|(x, y)| (x / scale, y / scale))
            .collect_vec();
        let (left, right) = padded(places.iter().map(|place| place.0))?;
        let (bottom, top) = padded(places.iter().map(|place| place.1))?;
        Some(Self {
            domain,
            axes: [0, 1].map(|axis| record.column(axis) + if is_scaled { ", scaled" } else { "" }),
            scale,
            places,
            frame: vec![(left, bottom), (right, bottom), (right, top), (left, top)],
        })
    }

    /// The ends of a unit's line, if it crosses the picture.
    pub fn line(&self, unit: &SignumUnit) -> Vec<Place> {
        split(&self.frame, &height(unit, self.scale)).1
    }

    /// A target over the lines and regions of a network, with a ring around each error.
    pub fn figure(
        &self,
        name: &str,
        title: &str,
        target: &Target,
        network: &SignumNetwork,
    ) -> Option<Figure> {
        let signs = network.signs(self.domain).ok()?;
        let [x, y] = self
            .axes
            .each_ref()
            .map(|axis| (&axis[..], Spacing::Linear));
        let mut figure = Figure::new(name, title, x, y);
        let cells = cells(&self.frame, &network.units, self.scale);
        let is_positive = |(_, pattern): &(_, SignPattern)| network.value_at(pattern) >= 0.into();
        for (polygon, _) in cells.into_iter().filter(is_positive) {
            figure = figure.curve(
                "the network says +1",
                Style(SKY, Line::None, Marker::Area),
                polygon,
            );
        }
        for unit in &network.units {
            figure = figure.curve(
                "a unit's line",
                Style(GREY, Line::Solid, Marker::None),
                self.line(unit),
            );
        }
        let labelled = |wanted: bool| {
            let points = self.places.iter().zip(target.iter());
            points
                .filter(move |(_, label)| *label == wanted)
                .map(|(place, _)| *place)
        };
        let wrong = signs.differences(target).map(|point| self.places[point]);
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
            .curve("wrong", Style(BLACK, Line::None, Marker::Halo), wrong);
        Some(figure)
    }
}
