//! The floors of `bounds`, and Figures 2 to 5 of Kůrková and Sanguineti.

use super::result::BoundsResult;
use crate::commands::shared::{UNITS, describe_readout};
use crate::render::{Figure, Line, Marker, Spacing, Style, percent};
use itertools::Itertools;

pub fn figures(bounds: &BoundsResult) -> Vec<Figure> {
    let (d, m) = (bounds.settings.d, bounds.settings.m);
    let class = describe_readout(bounds.settings.readout);
    let floors = Figure::new(
        "floors",
        format!("What the statements promise: d = {d}, m = {m}{class}"),
        UNITS,
        (bounds.settings.level.distance_name(), Spacing::FromZero),
    )
    .floors(
        &bounds
            .results
            .iter()
            .map(|row| (row.n as f64, bounds.promises(row), 1.0))
            .collect_vec(),
    )
    .labelled_directly()
    .caption(format!(
        "Each bound promises that {} of all targets are at least this far from every network.",
        percent(bounds.settings.level.confidence)
    ));

    let points = ("points m", Spacing::FromZero);
    let mut printed = Figure::new(
        "equation-8",
        format!("The range of Eq. 8 for d = {d}{class}"),
        points,
        ("units n", Spacing::FromZero),
    )
    .caption("Corollary 6.2 promises something only below the curve of its λ, which is n = mλ² / (6(d + 2) ln m).");
    let title = format!("The room left in Eq. 8 for d = {d}{class}");
    let units = ("units n", Spacing::Log10);
    let mut both = Figure::new("equation-8-and-counting", title, points, units).caption(
        "Below each curve, the statement gives a positive probability that the ℓ₁ distance is \
         at least (1 − λ)m.",
    );
    for (index, curve) in bounds.curves.iter().enumerate() {
        let Style(colour, _, marker) = Style::nth(index);
        let solid = Style(colour, Line::Solid, Marker::None);
        let lambda = curve.lambda;
        let equation_8 = || {
            curve
                .m
                .iter()
                .zip(&curve.equation_8)
                .map(|(&m, &n)| (m as f64, n))
        };
        let counting = curve
            .m
            .iter()
            .zip(&curve.counting)
            .map(|(&m, &n)| (m as f64, n as f64));
        printed = printed.curve(format!("λ = {lambda}"), solid, equation_8());
        // Between the two extreme λ, one's counting bound would lie on another's Eq. 8.
        if index == 0 || index + 1 == bounds.curves.len() {
            let dashed = Style(colour, Line::Short, marker);
            both = both
                .curve(format!("Eq. 8, λ = {lambda}"), solid, equation_8())
                .curve(
                    format!("counting bound, λ = {lambda}"),
                    dashed,
                    counting.step_by(2),
                );
        }
    }
    vec![
        floors,
        printed.labelled_directly(),
        both.labelled_directly(),
    ]
}
