//! The formulas at one size.

use super::result::{BoundsResult, BoundsRow, MostUnits, Stated};
use crate::commands::shared::{SizeSource, carried_over, describe_readout};
use crate::render::{
    Page, bits, bits_if_any, cells, flat_row, large, percent, probability, short, size,
};
use crate::theory::Bound;
use itertools::Itertools;
use serde_json::{Value, json};

fn floors(page: &mut Page, bounds: &BoundsResult) {
    let level = bounds.settings.level;
    page.say(format!(
        "The {} that each bound promises for {} of labellings, on any such points, at its best λ:",
        level.distance_name(),
        percent(level.confidence)
    ));
    let (across, down): (Vec<_>, Vec<_>) = Bound::all(level)
        .map(|bound| bound.names(level))
        .into_iter()
        .unzip();
    let row =
        |row: &BoundsRow| [cells![large(row.n)], bounds.promises(row).cells().into()].concat();
    let [across, down] = [across, down].map(|names| format!("units n|{}", names.join("|")));
    page.table_either_way(&across, &down, bounds.results.iter().map(row));
    let given = bounds
        .results
        .first()
        .filter(|row| row.k.source == SizeSource::Given);
    page.say(format!(
        "k counts the functions that n units compute. Ours is {}{}",
        given.map_or("the counting bound R".into(), |row| size(
            row.k.card.as_ref(),
            row.k.log2,
            24
        )),
        match level.p {
            1 => ", and the paper's is Theorem 5.1.",
            _ => ". As printed for p = 2, both statements are false: no ℓ₂ distance exceeds 2√m.",
        }
    ));
}

fn sizes(page: &mut Page, bounds: &BoundsResult) {
    let row = |BoundsRow { n, bounds, .. }: &BoundsRow| {
        let sizes = [
            bounds.theorem_5_1,
            bounds.theorem_5_1_second_form,
            bounds.corollary_5_3,
            Some(bounds.counting),
        ];
        [cells![large(*n)], sizes.map(bits_if_any).into()].concat()
    };
    page.say("The bounds on that number, in bits. Only R is proven in every case.");
    page.table(
        "n|Thm 5.1|2nd form|Cor 5.3|R",
        bounds.results.iter().map(row),
    );
}

/// With a k of the user's own, the probability is the answer that was asked for.
fn write_statements(page: &mut Page, bounds: &BoundsResult) {
    match bounds.settings.k {
        Some(_) => statements(page, bounds),
        None => page.details(|page| statements(page, bounds)),
    }
}

fn statements(page: &mut Page, bounds: &BoundsResult) {
    let line = |n: u64, Stated { promise, least_m }: &Stated| {
        let failure = if promise.is_vacuous() {
            "vacuous".into()
        } else {
            probability(promise.log10_failure)
        };
        let status = if promise.proven { "true" } else { "unsound" };
        cells![
            large(n),
            promise.claim.name(),
            status,
            large(promise.distance),
            failure,
            least_m.map_or("never".into(), large)
        ]
    };
    let rows = bounds
        .results
        .iter()
        .flat_map(|row| row.statements.iter().map(|stated| line(row.n, stated)));
    page.table(
        "n|<statement|<status|promises D ≥|failure at most|speaks from m",
        rows,
    );
    let most = |most: &MostUnits| {
        cells![
            most.claim.name(),
            large(most.at_all),
            large(most.at_confidence)
        ]
    };
    let header = format!(
        "<most units ruled out by|at all|at {}",
        percent(bounds.settings.level.confidence)
    );
    page.table(&header, bounds.most_units.iter().map(most));
}

fn corollary_5_2(bounds: &BoundsResult) -> Option<String> {
    let [one, all] = bounds.corollary_5_2;
    Some(format!(
        "Corollary 5.2 gives 2^{} at n = 1 and 2^{} at n = m; its second forms give 2^{} and 2^{}.",
        bits(one.theorem_5_1?),
        bits(all.theorem_5_1?),
        bits(one.theorem_5_1_second_form?),
        bits(all.theorem_5_1_second_form?)
    ))
}

pub fn write(page: &mut Page, bounds: &BoundsResult) {
    let settings = &bounds.settings;
    let equation_1 = bounds.equation_1;
    page.say(format!(
        "The formulas at d = {}, m = {}, λ = {}, p = {}{}.",
        settings.d,
        settings.m,
        settings.level.lambda,
        settings.level.p,
        describe_readout(settings.readout)
    ));
    floors(page, bounds);
    if let Some(note) = carried_over(settings.readout) {
        page.say(note);
    }
    page.details(|page| sizes(page, bounds));
    write_statements(page, bounds);
    let formulas = [format!(
        "Eq. 1 bounds card P by {} as printed, by 2^{} in its second form, and by 2^{} as it holds, summed from l = 0.",
        equation_1
            .printed
            .map_or("0".into(), |log2| format!("2^{}", short(log2))),
        short(equation_1.second_form),
        short(equation_1.corrected)
    )];
    let mut facts = vec![format!(
        "{} of labellings need at least n = {} for a perfect fit.",
        percent(settings.level.confidence),
        bounds.units_needed
    )];
    if let Some(ranges) = bounds.ranges {
        let six = ranges.equation_6;
        let seven = short(ranges.equation_7);
        let eight = short(ranges.equation_8);
        let n = match settings.readout.extra_units() {
            Some(extra @ 1..) => format!("n + {extra}"),
            _ => "n".into(),
        };
        facts.push(format!(
            "Eq. 6 allows {n} ≤ {six}, Eq. 7 {n} ≤ {seven}, and Eq. 8 {n} ≤ {eight}."
        ));
        facts.push(format!(
            "Eq. 9 with r = {} {} here; {}.",
            settings.r,
            if ranges.equation_9_holds {
                "holds"
            } else {
                "fails"
            },
            ranges
                .equation_9_least_m
                .map_or("it fails at m = 2^53".into(), |m| format!(
                    "it holds from m = {m}"
                ))
        ));
    }
    page.list(facts);
    page.details(|page| page.list(formulas.into_iter().chain(corollary_5_2(bounds))));
}

pub fn rows(bounds: &BoundsResult) -> Vec<Value> {
    let (d, m) = (bounds.settings.d, bounds.settings.m);
    let failure = |Stated { promise, .. }: &Stated| {
        let [statement, form] = [json!(promise.claim.statement), json!(promise.claim.form)];
        let name = [statement, form].iter().filter_map(Value::as_str).join("_");
        json!({"log10_failure": {name: promise.log10_failure}})
    };
    let row = |row: &BoundsRow| {
        let place = json!({"d": d, "m": m, "n": row.n});
        let mut parts = vec![
            place,
            json!({"k": row.k, "floor": row.floor, "log2": row.bounds}),
        ];
        parts.extend(row.statements.iter().map(failure));
        parts.push(json!({"readout": bounds.settings.readout}));
        flat_row(&parts)
    };
    bounds.results.iter().map(row).collect()
}
