//! Fits m/2 − D ≈ c·m^a·n^b·d^e to the mean distances of a series, by least squares on logarithms.

use crate::commands::study::{Study, StudyRow, Varied, groups};
use crate::control::{Purpose, Stream};
use crate::render::{Figure, GREY, Line, Marker, Page, Spacing, Style, percent, plural};
use itertools::Itertools;
use libm::{exp, log};

/// A row is narrow if its mean bracket is at most this share of m/2 − D wide.
const NARROW: f64 = 0.05;
/// Nearer 0 than this many errors, D has stopped falling, and no power law holds.
const SATURATED: f64 = 1.0;
const RESAMPLES: usize = 1_000;
/// The studies that share one law.
const ONE_LAW: Varied = Varied::SIZE;

/// A fitted number, with its 95% bootstrap interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FittedNumber {
    /// From the middles of the mean brackets.
    pub value: f64,
    /// The interval covers the draw of the targets and the width of the brackets, not the choice
    /// of points or the misfit of the law.
    pub interval: (f64, f64),
}

/// m/2 − D ≈ c·m^a·n^b·d^e, over those of m, n and d that vary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScalingLaw {
    /// c.
    pub factor: FittedNumber,
    /// Each variable that varies, `m`, `n` or `d`, with its exponent.
    pub exponents: Vec<(char, FittedNumber)>,
    /// For each row that was narrow enough to use: the law's m/2 − D, and the measured one.
    pub points: Vec<(f64, f64)>,
}

/// One narrow row.
struct Cell<'a> {
    /// Its study's place in the series.
    study: usize,
    half: f64,
    variables: [f64; 3],
    row: &'a StudyRow,
}

impl<'a> Cell<'a> {
    fn new(place: usize, study: &Study, row: &'a StudyRow) -> Option<Self> {
        let (summary, half) = (row.summary?, study.domain.m as f64 / 2.0);
        let (gain, width) = (
            half - summary.mean_upper,
            summary.mean_upper - summary.mean_lower,
        );
        let is_usable = gain > 0.0 && width <= NARROW * gain && summary.mean_lower >= SATURATED;
        let variables = [study.domain.m, row.n, study.domain.d].map(|value| value as f64);
        is_usable.then_some(Self {
            study: place,
            half,
            variables,
            row,
        })
    }

    /// ln(m/2 − D) on the samples at `picks`, with D at `share` of the way up each bracket.
    fn response(&self, picks: &[usize], share: f64) -> f64 {
        let distance = |&pick: &usize| {
            let sample = &self.row.samples[pick];
            sample.lower as f64 + share * (sample.upper - sample.lower) as f64
        };
        log(self.half - picks.iter().map(distance).sum::<f64>() / picks.len() as f64)
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The coefficients of `columns` that come nearest to `responses`, unless the columns depend on
/// each other. It is Gauss–Jordan elimination on the normal equations.
fn least_squares(columns: &[Vec<f64>], responses: &[f64]) -> Option<Vec<f64>> {
    let equation = |column: &Vec<f64>| {
        let products = columns.iter().map(|other| dot(column, other));
        products.chain([dot(column, responses)]).collect_vec()
    };
    let mut equations = columns.iter().map(equation).collect_vec();
    for (place, column) in columns.iter().enumerate() {
        let pivot = equations[place][place];
        if pivot <= 1e-9 * dot(column, column) {
            return None;
        }
        let scaled = equations[place]
            .iter()
            .map(|entry| entry / pivot)
            .collect_vec();
        for equation in &mut equations {
            let factor = equation[place];
            equation
                .iter_mut()
                .zip(&scaled)
                .for_each(|(entry, scaled)| *entry -= factor * scaled);
        }
        equations[place] = scaled;
    }
    Some(
        equations
            .iter()
            .map(|equation| equation[columns.len()])
            .collect(),
    )
}

impl ScalingLaw {
    /// The law of studies in one class on one kind of domain, if they have more narrow rows than
    /// it has coefficients.
    pub fn of(studies: &[&Study]) -> Option<Self> {
        let mut cells = Vec::new();
        for (place, study) in studies.iter().enumerate() {
            cells.extend(
                study
                    .results
                    .iter()
                    .filter_map(|row| Cell::new(place, study, row)),
            );
        }
        let logarithms = |axis: usize| {
            cells
                .iter()
                .map(|cell| log(cell.variables[axis]))
                .collect_vec()
        };
        let axes = (0..3)
            .filter(|&axis| !logarithms(axis).iter().all_equal())
            .collect_vec();
        let mut columns = vec![vec![1.0; cells.len()]];
        columns.extend(axes.iter().map(|&axis| logarithms(axis)));
        if axes.is_empty() || cells.len() <= columns.len() {
            return None;
        }
        let responses = |picks: &[Vec<usize>], share: f64| {
            let response = |cell: &Cell| cell.response(&picks[cell.study], share);
            cells.iter().map(response).collect_vec()
        };
        let all = studies
            .iter()
            .map(|study| (0..study.targets()).collect_vec())
            .collect_vec();
        let measured = responses(&all, 0.5);
        let values = least_squares(&columns, &measured)?;

        // A target keeps its distances at every n together.
        let stream = &mut Stream::new(studies[0].settings.seed, Purpose::Bootstrap, 0);
        let mut resample = |_| {
            let mut redraw =
                |all: &Vec<usize>| all.iter().map(|_| stream.below(all.len())).collect_vec();
            let picks = all.iter().map(&mut redraw).collect_vec();
            least_squares(&columns, &responses(&picks, stream.fraction()))
        };
        let fits: Vec<Vec<f64>> = (0..RESAMPLES).map(&mut resample).collect::<Option<_>>()?;
        let coefficient = |place: usize, shown: fn(f64) -> f64| {
            let sorted = fits
                .iter()
                .map(|fit| fit[place])
                .sorted_by(f64::total_cmp)
                .collect_vec();
            let tail = RESAMPLES / 40;
            let interval = (shown(sorted[tail]), shown(sorted[RESAMPLES - 1 - tail]));
            FittedNumber {
                value: shown(values[place]),
                interval,
            }
        };
        let exponent = |(place, &axis): (usize, &usize)| {
            (['m', 'n', 'd'][axis], coefficient(place + 1, |value| value))
        };
        let fitted = |cell: usize| {
            dot(
                &columns.iter().map(|column| column[cell]).collect_vec(),
                &values,
            )
        };
        let is_finite = fits.iter().flatten().all(|value| value.is_finite());
        is_finite.then(|| Self {
            factor: coefficient(0, exp),
            exponents: axes.iter().enumerate().map(exponent).collect(),
            points: (0..cells.len())
                .map(|cell| (exp(fitted(cell)), exp(measured[cell])))
                .collect(),
        })
    }

    /// Its powers have letters, since few characters can be raised.
    fn formula(&self) -> String {
        let letters = || {
            self.exponents
                .iter()
                .zip([('ᵃ', 'a'), ('ᵇ', 'b'), ('ᵉ', 'e')])
        };
        let powers = letters().map(|((name, _), (raised, _))| format!("·{name}{raised}"));
        let values =
            letters().map(|((_, power), (_, letter))| format!(", {letter} = {:.3}", power.value));
        format!(
            "m/2 − D ≈ c{} with c = {:.3}{}",
            powers.format(""),
            self.factor.value,
            values.format("")
        )
    }

    fn intervals(&self) -> String {
        let interval = |coefficient: &FittedNumber| {
            format!(
                "{:.3} to {:.3}",
                coefficient.interval.0, coefficient.interval.1
            )
        };
        let powers = self
            .exponents
            .iter()
            .map(|(name, exponent)| format!(", {} for the power of {name}", interval(exponent)));
        format!(
            "{} for the factor{}",
            interval(&self.factor),
            powers.format("")
        )
    }

    fn worst_misfit(&self) -> f64 {
        let misfits = self
            .points
            .iter()
            .map(|(fitted, measured)| (fitted / measured - 1.0).abs());
        misfits.fold(0.0, f64::max)
    }
}

/// Each law with the studies that it is about. Only a list of m or d asks for one.
fn laws<'a>(studies: &[&'a Study]) -> Vec<(Vec<&'a Study>, Option<ScalingLaw>)> {
    let groups = groups(studies, ONE_LAW).into_iter();
    let lists = groups.filter(|group| group.len() > 1 && !group[0].results.is_empty());
    lists
        .map(|group| (group.clone(), ScalingLaw::of(&group)))
        .collect()
}

pub fn write_scaling(page: &mut Page, studies: &[&Study]) {
    let mut intervals = Vec::new();
    let laws = laws(studies);
    for (group, law) in &laws {
        let Some(law) = law else {
            continue;
        };
        let (_, kind) = ONE_LAW.others(group[0]);
        let rows: usize = group.iter().map(|study| study.results.len()).sum();
        let which = match (laws.len(), law.points.len()) {
            (1, used) if used == rows => String::new(),
            (_, used) => format!(" ({kind}; {used} of {})", plural(rows, "row")),
        };
        page.say(format!(
            "The means{which} fit {}, within {:.1}%.",
            law.formula(),
            100.0 * law.worst_misfit()
        ));
        intervals.push(format!("{kind}: {}.", law.intervals()));
    }
    if !intervals.is_empty() {
        page.details(|page| {
            page.say(format!(
                "A power law uses only the rows whose mean bracket is at most {} of m/2 − D wide, and at least \
                 {SATURATED} above 0. These 95% bootstrap intervals cover the draw of the labellings, and not the \
                 law's misfit:",
                percent(NARROW)
            ));
            page.list(intervals);
        });
    }
}

pub fn scaling_figures(studies: &[&Study]) -> Vec<Figure> {
    let figure = |(group, law): (Vec<&Study>, Option<ScalingLaw>)| {
        let (law, (name, kind)) = (law?, ONE_LAW.others(group[0]));
        let (x, y) = (
            ("m/2 − D by the law", Spacing::Log2),
            ("m/2 − D, measured", Spacing::Log2),
        );
        let fitted = law
            .points
            .iter()
            .map(|&(fitted, _)| fitted)
            .sorted_by(f64::total_cmp);
        let figure = Figure::new(
            format!("scaling-{name}"),
            format!("A power law for the gain over a coin: {kind}"),
            x,
            y,
        )
        .curve(
            "equality",
            Style(GREY, Line::Long, Marker::None),
            fitted.map(|value| (value, value)),
        )
        .curve(
            "a narrow row's mean",
            Style(Style::nth(0).0, Line::None, Marker::Ring),
            law.points.clone(),
        );
        Some(figure.caption(format!(
            "The law is {}. Only narrow brackets are used. The 95% bootstrap intervals are {}.",
            law.formula(),
            law.intervals()
        )))
    };
    laws(studies).into_iter().filter_map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_a_plane_and_refuses_dependent_columns() {
        let (x, y) = (vec![0.0, 1.0, 2.0, 5.0], vec![3.0, -1.0, 4.0, 1.0]);
        let responses = x
            .iter()
            .zip(&y)
            .map(|(x, y)| 0.5 + 2.0 * x - 3.0 * y)
            .collect_vec();
        let found = least_squares(&[vec![1.0; 4], x.clone(), y], &responses).unwrap();
        assert!(
            found
                .iter()
                .zip([0.5, 2.0, -3.0])
                .all(|(a, b)| (a - b).abs() < 1e-9)
        );
        let doubled = x.iter().map(|x| 2.0 * x + 1.0).collect();
        assert_eq!(least_squares(&[vec![1.0; 4], x, doubled], &responses), None);
    }
}
