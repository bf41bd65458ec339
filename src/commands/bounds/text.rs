//! The formulas at one size.

use super::result::{BoundsResult, BoundsRow, MostUnits, Stated};
use crate::commands::shared::{SizeSource, carried_over, describe_readout};
use crate::network::Readout;
use crate::render::{
    Page, bits, bits_if_any, cells, flat_row, large, percent, probability, short, size,
};
use itertools::Itertools;
use serde_json::{Value, json};

fn sizes(page: &mut Page, bounds: &BoundsResult) {
    let row = |row: &BoundsRow| {
        let (sizes, floor) = (row.bounds, row.floor);
        let sizes = [
            sizes.theorem_5_1,
            sizes.theorem_5_1_second_form,
            sizes.corollary_5_3,
            Some(sizes.counting),
        ]
        .map(bits_if_any);
        [
            cells![large(row.n)],
            sizes.into(),
            [floor.theorem_3_3, floor.corollary_6_2, floor.counting]
                .map(large)
                .into(),
        ]
        .concat()
    };
    page.table(
        "n|Thm 5.1|2nd form|Cor 5.3|R|Thm 3.3|Cor 6.2|counting",
        bounds.results.iter().map(row),
    );
    let given = bounds
        .results
        .first()
        .filter(|row| row.k.source == SizeSource::Given);
    page.say(format!(
        "The first four are bounds on card S_n, in bits; only R is proven in every case. The last three are floors: {} of targets \
         are at least that many wrong points from S_n, with k = {}.",
        percent(bounds.settings.level.confidence),
        given.map_or("R".into(), |row| size(row.k.card.as_ref(), row.k.log2, 24))
    ));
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
        "d = {}, m = {}, λ = {}, p = {}{}",
        settings.d,
        settings.m,
        settings.level.lambda,
        settings.level.p,
        describe_readout(settings.readout)
    ));
    sizes(page, bounds);
    if let Some(note) = carried_over(settings.readout) {
        page.say(note);
    }
    statements(page, bounds);
    let mut facts = vec![format!(
        "Eq. 1 bounds card P by {} as printed, by 2^{} in its second form, and by 2^{} as it holds, summed from l = 0.",
        equation_1
            .printed
            .map_or("0".into(), |log2| format!("2^{}", short(log2))),
        short(equation_1.second_form),
        short(equation_1.corrected)
    )];
    facts.extend(corollary_5_2(bounds));
    facts.push(format!(
        "{} of targets need at least n = {} for a perfect fit.",
        percent(settings.level.confidence),
        bounds.units_needed
    ));
    if let Some(ranges) = bounds.ranges {
        let six = ranges.equation_6;
        let seven = short(ranges.equation_7);
        let eight = short(ranges.equation_8);
        let n = if settings.readout == Readout::Bias {
            "n + 1"
        } else {
            "n"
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
