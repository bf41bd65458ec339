//! What the samples say of each statement, in words.

use crate::commands::study::{Judged, Study, StudyRow, Varied};
use crate::render::{Page, plural, units};
use crate::theory::{Claim, Verdict};
use itertools::Itertools;

/// What a verdict says of a statement that is false in general, and of one that is proven.
const WORDS: [(Verdict, &str, &str); 4] = [
    (Verdict::Refuted, "is REFUTED", "is REFUTED"),
    (
        Verdict::Consistent,
        "is consistent with the samples",
        "is consistent with the samples",
    ),
    (
        Verdict::Undecided,
        "is undecided",
        "is proven, and beyond these samples to test,",
    ),
    (
        Verdict::Vacuous,
        "promises nothing (is vacuous)",
        "promises nothing (is vacuous)",
    ),
];

/// The claims that have a column of floors.
const MAIN_CLAIMS: [Claim; 3] = [Claim::THEOREM_3_3, Claim::COROLLARY_6_2, Claim::COUNTING];

/// One claim at one n of one study.
struct Judgement<'a> {
    study: &'a Study,
    n: usize,
    judged: &'a Judged,
    /// The verdict on the claim's floor, which is what it says at its best λ.
    at_best: Verdict,
}

fn cases<'a>(studies: &[&'a Study], claim: Claim) -> Vec<Judgement<'a>> {
    let case = |study: &'a Study, row: &'a StudyRow| {
        let judged = row
            .statements
            .iter()
            .find(|one| one.promise.claim == claim)?;
        let at_best = Verdict::at_best_lambda(&judged.promise, study.settings.level, &row.ends());
        Some(Judgement {
            study,
            n: row.n,
            judged,
            at_best,
        })
    };
    let of_study =
        |&study: &&'a Study| study.results.iter().filter_map(move |row| case(study, row));
    studies.iter().flat_map(of_study).collect()
}

fn name(claim: Claim, cases: &[Judgement]) -> String {
    let name = match claim {
        Claim::COUNTING => "The counting bound".into(),
        _ => claim.name(),
    };
    match cases.iter().all(|case| case.judged.promise.proven) {
        true => name,
        false => format!("{name}, which is false in general,"),
    }
}

/// Each verdict that `verdict_of` gives, with the cases that have it as `place` words them.
fn findings(
    cases: &[Judgement],
    verdict_of: fn(&Judgement) -> Verdict,
    place: impl Fn(Vec<&Judgement>) -> String,
) -> String {
    let finding = |(verdict, unproven, proven): (Verdict, &str, &str)| {
        let with = cases
            .iter()
            .filter(|case| verdict_of(case) == verdict)
            .collect_vec();
        let words = if with.iter().all(|case| case.judged.promise.proven) {
            proven
        } else {
            unproven
        };
        (!with.is_empty()).then(|| format!("{words} {}", place(with)))
    };
    WORDS.into_iter().filter_map(finding).join("; it ")
}

/// From which m Corollary 6.2 would say something, for the first and last n at which it is silent.
fn where_it_would_speak(cases: &[Judgement]) -> String {
    let is_silent = |case: &&Judgement| {
        case.judged.verdict == Verdict::Vacuous && case.judged.promise.distance > 0
    };
    let silent = cases.iter().filter(is_silent).collect_vec();
    let ends = [silent.first(), silent.last()].into_iter().flatten();
    let from = |case: &&Judgement| {
        let least = case
            .judged
            .least_m
            .filter(|&least| least > case.study.domain.m as u64)?;
        Some(format!("m = {least} for n = {}", case.n))
    };
    match ends
        .dedup_by(|a, b| a.n == b.n)
        .filter_map(from)
        .join(" and ")
    {
        none if none.is_empty() => none,
        from => format!(
            " At λ = {} it would promise something from {from}.",
            cases[0].study.settings.level.lambda
        ),
    }
}

fn sentence(claim: Claim, cases: &[Judgement]) -> String {
    let at = |cases: Vec<&Judgement>| format!("for {}", units(cases.iter().map(|case| case.n)));
    let at_best = findings(cases, |case| case.at_best, at);
    let mut sentence = format!("{} {at_best}.", name(claim, cases));
    if cases
        .iter()
        .any(|case| case.judged.verdict != Verdict::Vacuous)
    {
        let lambda = cases[0].study.settings.level.lambda;
        let at_lambda = findings(cases, |case| case.judged.verdict, at);
        sentence += &format!(" At λ = {lambda} it {at_lambda}.");
    }
    if claim == Claim::COROLLARY_6_2 {
        sentence += &where_it_would_speak(cases);
    }
    sentence
}

pub fn write_verdicts(page: &mut Page, study: &Study) {
    let level = study.settings.level;
    let is_safe = |judged: &&Judged| {
        judged.promise.proven && judged.promise.claim.statement == Claim::THEOREM_3_3.statement
    };
    let mut rows = study.results.iter();
    let Some((row, safe)) = rows.find_map(|row| Some((row, row.statements.iter().find(is_safe)?)))
    else {
        return;
    };
    let rounded_down = |norm: f64| (norm * 1e3).floor() / 1e3;
    page.say(format!(
        "Each statement is judged at its best λ, where it promises its floor. A line also gives the verdict at \
         λ = {} if the statement promises anything there. For p = {} that is an ℓ{} distance of {}, or {}.",
        level.lambda,
        level.p,
        if level.p == 1 { '₁' } else { '₂' },
        rounded_down(safe.promise.norm),
        plural(safe.promise.distance as usize, "wrong point")
    ));
    let (mut lines, mut silent) = (Vec::new(), Vec::new());
    for claim in row.statements.iter().map(|judged| judged.promise.claim) {
        let cases = cases(&[study], claim);
        let is_vacuous =
            |case: &Judgement| [case.at_best, case.judged.verdict] == [Verdict::Vacuous; 2];
        if MAIN_CLAIMS.contains(&claim) || !cases.iter().all(is_vacuous) {
            lines.push(sentence(claim, &cases));
        } else {
            silent.push(claim.name());
        }
    }
    if !silent.is_empty() {
        lines.push(format!(
            "These promise nothing (are vacuous) for every n here: {}.",
            silent.join("; ")
        ));
    }
    lines.push(format!(
        "By Proposition 3.1, where the promise at λ = {} holds, a network with a linear output is at least {} away.",
        level.lambda,
        rounded_down(safe.linear_output_norm)
    ));
    page.list(lines);
}

/// The claims that the rows of these studies judge.
fn claims(studies: &[&Study]) -> Vec<Claim> {
    let rows = studies.iter().flat_map(|study| &study.results);
    let claims = rows
        .flat_map(|row| &row.statements)
        .map(|judged| judged.promise.claim);
    claims.unique_by(|claim| claim.name()).collect()
}

/// One verdict on each main claim for all the rows of a series.
pub fn write_series_verdict(page: &mut Page, studies: &[&Study]) {
    let sentence = |claim: Claim| {
        let cases = cases(studies, claim);
        let count = |with: Vec<&Judgement>| format!("in {}", plural(with.len(), "row"));
        let findings = findings(&cases, |case| case.at_best, count);
        format!("At its best λ: {} {findings}.", name(claim, &cases))
    };
    let main = claims(studies)
        .into_iter()
        .filter(|claim| MAIN_CLAIMS.contains(claim));
    page.list(main.map(sentence));
}

/// Names each claim that the samples refute, at its best λ or at the run's.
pub fn refutations(studies: &[&Study]) -> Vec<String> {
    let refutation = |claim: Claim| {
        let cases = cases(studies, claim);
        let is_refuted =
            |case: &&Judgement| [case.at_best, case.judged.verdict].contains(&Verdict::Refuted);
        let refuted = cases.iter().filter(is_refuted).collect_vec();
        let first = refuted.first()?;
        let place = match studies {
            [_] => format!(" for {}", units(refuted.iter().map(|case| case.n))),
            _ => format!(
                ", first at {}, n = {}",
                Varied::among(studies).words(first.study),
                first.n
            ),
        };
        Some(format!("{} is REFUTED{place}.", name(claim, &cases)))
    };
    claims(studies).into_iter().filter_map(refutation).collect()
}
