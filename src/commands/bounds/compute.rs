//! Evaluates the formulas at one size.

use super::result::{BoundsResult, BoundsRow, DictionaryBounds, MostUnits, RangeCurve, Stated};
use super::settings::BoundsSettings;
use crate::commands::shared::{SetSize, SizeSource};
use crate::store::Head;
use crate::theory::{Case, Claim, Floors, Level, UnitRanges, units_needed};
use itertools::Itertools;
use rayon::prelude::*;
use std::f64::consts::LN_2;

/// The values of λ in the figures, and the number of values of m.
const FIGURE_LAMBDAS: [f64; 4] = [0.25, 0.5, 0.75, 1.0];
const FIGURE_STEPS: u64 = 40;

fn curve(settings: &BoundsSettings, lambda: f64) -> RangeCurve {
    let d = settings.d;
    let level = Level {
        lambda,
        p: 1,
        ..settings.level
    };
    let steps = (1..=FIGURE_STEPS).map(|step| (settings.m * step / FIGURE_STEPS).max(2));
    let m = steps.dedup().collect_vec();
    let equation_8 = |&m: &u64| {
        Some(UnitRanges::equation_8(d, m, lambda) - settings.readout.extra_units()? as f64)
    };
    let counting = |&m: &u64| {
        Claim::COUNTING.most_units(
            Case {
                m,
                ..settings.case(1)
            },
            level,
            1.0,
        )
    };
    RangeCurve {
        lambda,
        equation_8: m.iter().filter_map(equation_8).collect(),
        counting: m.par_iter().map(counting).collect(),
        m,
    }
}

pub fn compute(settings: &BoundsSettings) -> BoundsResult {
    let BoundsSettings {
        d,
        m,
        readout,
        level,
        r,
        ..
    } = *settings;
    let case = |n| settings.case(n);
    let row = |&n: &u64| {
        let k = SetSize::new(case(n), settings.k.clone(), SizeSource::Given);
        let ln_k = k.card.as_ref().map(|_| k.log2 * LN_2);
        let stated = |claim: Claim| Stated {
            promise: claim.promise(case(n), ln_k, level),
            least_m: claim.least_m(case(n), ln_k, level),
        };
        BoundsRow {
            n,
            k,
            floor: Floors::with_size(case(n), ln_k, level),
            bounds: case(n).size_bounds(),
            statements: Claim::all(level.p, readout)
                .into_iter()
                .map(stated)
                .collect(),
        }
    };
    let most_units = |claim: Claim| MostUnits {
        claim,
        at_all: claim.most_units(case(1), level, 1.0),
        at_confidence: claim.most_units(case(1), level, 1.0 - level.confidence),
    };
    BoundsResult {
        head: Head::new(BoundsSettings::COMMAND, true),
        settings: settings.clone(),
        equation_1: DictionaryBounds {
            printed: case(1).ln_equation_1_printed().map(|ln| ln / LN_2),
            second_form: case(1).ln_equation_1_second_form() / LN_2,
            corrected: case(1).ln_equation_1() / LN_2,
        },
        corollary_5_2: [case(1).size_bounds(), case(m).size_bounds()],
        ranges: UnitRanges::new(d, m, level.lambda, r).filter(|_| readout.extra_units().is_some()),
        most_units: Claim::all(level.p, readout)
            .into_iter()
            .map(most_units)
            .collect(),
        units_needed: units_needed(d, m, readout, level),
        results: settings.n.par_iter().map(row).collect(),
        curves: FIGURE_LAMBDAS
            .into_iter()
            .filter(|_| settings.figures)
            .map(|lambda| curve(settings, lambda))
            .collect(),
    }
}
