//! The main command's table, and what it means.

use crate::commands::shared::{SizeSource, describe};
use crate::commands::study::{Judged, Study, StudyRow, until_row, write_advice, write_until};
use crate::render::{Page, bracket, cells, flat_row, percent, plural, size, units};
use crate::theory::{Claim, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};

fn table(page: &mut Page, study: &Study) {
    let row = |row: &StudyRow| {
        let (summary, floor) = (row.summary?, row.floor?);
        let at_most = if row.k.source == SizeSource::Exact {
            ""
        } else {
            "≤ "
        };
        Some(cells![
            row.n,
            format!("{at_most}{}", size(row.k.card.as_ref(), row.k.log2, 12)),
            summary.mean_text(),
            summary.proved_text(),
            bracket(summary.quantile_lower, summary.quantile_upper),
            floor.theorem_3_3,
            floor.corollary_6_2,
            floor.counting,
        ])
    };
    let risk = percent(1.0 - study.settings.level.confidence);
    page.table(
        &format!("n|card S_n|mean distance|proved|{risk} quantile|Thm 3.3|Cor 6.2|counting"),
        study.results.iter().filter_map(row),
    );
    let ns = |source| {
        study
            .results
            .iter()
            .filter(move |row| row.k.source == source)
            .map(|row| row.n)
            .collect_vec()
    };
    let sources = [
        (ns(SizeSource::Exact), "the exact card S_n"),
        (ns(SizeSource::Counting), "the counting bound R"),
    ];
    let sources = sources
        .into_iter()
        .filter(|(ns, _)| !ns.is_empty())
        .map(|(ns, name)| format!("{name} for {}", units(ns)));
    page.say(format!(
        "Distances count wrong points; a..b is a proven lower end and an achieved upper end. The last three columns are floors: \
         each promises that the {risk} quantile is at least that. Theorem 3.3's k is {}.",
        sources.format(" and ")
    ));
}

fn verdict(study: &Study, claim: Claim) -> String {
    let rows = study.results.iter().filter_map(|row| {
        Some((
            row.n,
            row.statements
                .iter()
                .find(|one| one.promise.claim == claim)?,
        ))
    });
    let rows: Vec<(usize, &Judged)> = rows.collect();
    let with = |verdict: Verdict| {
        rows.iter()
            .filter(move |(_, judged)| judged.verdict == verdict)
    };
    let words = [
        (Verdict::Refuted, "is REFUTED"),
        (Verdict::Consistent, "is consistent"),
        (Verdict::Undecided, "is undecided"),
        (Verdict::Vacuous, "says nothing (vacuous)"),
    ];
    let parts = words
        .into_iter()
        .filter(|(verdict, _)| with(*verdict).next().is_some());
    let mut parts = parts
        .map(|(verdict, words)| format!("{words} for {}", units(with(verdict).map(|(n, _)| *n))));
    let silent = with(Verdict::Vacuous)
        .filter(|(_, judged)| judged.promise.distance > 0)
        .collect_vec();
    let ends = [silent.first(), silent.last()]
        .into_iter()
        .flatten()
        .dedup_by(|a, b| a.0 == b.0);
    let later = |least: &u64| claim == Claim::COROLLARY_6_2 && *least > study.domain.m as u64;
    let from = ends
        .filter_map(|(n, judged)| {
            Some(format!("m = {} for n = {n}", judged.least_m.filter(later)?))
        })
        .join(" and ");
    format!(
        "{}{} {}.{}",
        if claim == Claim::COUNTING {
            "The counting bound".into()
        } else {
            claim.name()
        },
        if rows.iter().all(|(_, judged)| judged.promise.proven) {
            ""
        } else {
            ", which is false in general,"
        },
        parts.join("; it "),
        if from.is_empty() {
            from
        } else {
            format!(" It would speak from {from}.")
        }
    )
}

/// Whether a claim has no column in the table and is vacuous throughout, so that it needs no line of its own.
fn is_silent_aside(study: &Study, claim: Claim) -> bool {
    let mut judged = study
        .results
        .iter()
        .flat_map(|row| &row.statements)
        .filter(|one| one.promise.claim == claim);
    ![Claim::THEOREM_3_3, Claim::COROLLARY_6_2, Claim::COUNTING].contains(&claim)
        && judged.all(|one| one.verdict == Verdict::Vacuous)
}

fn verdicts(page: &mut Page, study: &Study) {
    let level = study.settings.level;
    let is_safe = |judged: &&Judged| {
        judged.promise.proven && judged.promise.claim.statement == Claim::THEOREM_3_3.statement
    };
    let Some((row, safe)) = study
        .results
        .iter()
        .find_map(|row| Some((row, row.statements.iter().find(is_safe)?)))
    else {
        return;
    };
    page.say(format!(
        "At λ = {} and p = {}, the statements promise an ℓ{} distance of at least {}, or {}:",
        level.lambda,
        level.p,
        if level.p == 1 { '₁' } else { '₂' },
        (safe.promise.norm * 1e3).floor() / 1e3,
        plural(safe.promise.distance as usize, "wrong point")
    ));
    let linear = format!(
        "By Proposition 3.1, where that holds, a network with a linear output is at least {} away.",
        (safe.linear_output_norm * 1e3).floor() / 1e3
    );
    let claims = row.statements.iter().map(|judged| judged.promise.claim);
    let (silent, shown): (Vec<_>, Vec<_>) =
        claims.partition(|&claim| is_silent_aside(study, claim));
    let names = silent.iter().map(|claim| claim.name()).join("; ");
    let silent = (!names.is_empty())
        .then(|| format!("These say nothing (vacuous) for every n here: {names}."));
    page.list(
        shown
            .into_iter()
            .map(|claim| verdict(study, claim))
            .chain(silent)
            .chain([linear]),
    );
}

fn contrast(page: &mut Page, study: &Study) {
    let Some(contrast) = &study.contrast else {
        return;
    };
    let check = if contrast.built {
        "built for every target, with no error in exact arithmetic"
    } else {
        "not built at this m"
    };
    let shallow = study.results.last().map_or(String::new(), |row| {
        format!(
            " The shallow network at n = {} has {} parameters.",
            row.n,
            row.n.saturating_mul(study.domain.d.saturating_add(2))
        )
    });
    let crossover = contrast.crossover.map_or(String::new(), |m| {
        format!(
            " From m = {m} at the latest it has fewer units than 95% of targets need of a shallow signum network. It saves no parameters."
        )
    });
    page.say(format!(
        "Two ReLU layers fit any target here with {} units and {} parameters (Lemma 2.2; {check}).{shallow} That construction \
         changes the activation too.{crossover}",
        contrast.size.units, contrast.size.parameters
    ));
}

pub fn write(page: &mut Page, study: &Study) {
    let samples = study.targets();
    page.say(format!(
        "{}: {}, seed {}",
        describe(&study.domain),
        plural(samples, "random target"),
        study.settings.seed
    ));
    if samples > 0 && !study.results.is_empty() {
        table(page, study);
        verdicts(page, study);
    }
    write_until(page, study);
    contrast(page, study);
    write_advice(page, study);
}

pub fn rows(study: &Study) -> Vec<Value> {
    let row = |row: &StudyRow| {
        let size = json!({"n": row.n, "k": row.k});
        flat_row(&[
            study.domain.cells(),
            size,
            json!(row.summary),
            json!({"floor": row.floor}),
        ])
    };
    study
        .results
        .iter()
        .map(row)
        .chain(until_row(study))
        .collect()
}
