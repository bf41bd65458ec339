//! What the samples say of each statement, in words.

use crate::commands::study::{Judged, Study, StudyRow, Varied};
use crate::render::{Page, plural, units};
use crate::theory::{Claim, Verdict};
use itertools::Itertools;

const WORDS: [(Verdict, &str); 4] = [
    (Verdict::Refuted, "is REFUTED"),
    (Verdict::Consistent, "is consistent"),
    (Verdict::Undecided, "is undecided"),
    (Verdict::Vacuous, "says nothing (vacuous)"),
];

/// The claims that have a column of floors.
const MAIN_CLAIMS: [Claim; 3] = [Claim::THEOREM_3_3, Claim::COROLLARY_6_2, Claim::COUNTING];

/// One claim at one n of one study.
struct Finding<'a> {
    study: &'a Study,
    n: usize,
    judged: &'a Judged,
    /// The verdict on the claim's floor, which is what it says at its best λ.
    at_best: Verdict,
}

fn trials<'a>(studies: &[&'a Study], claim: Claim) -> Vec<Finding<'a>> {
    let trial = |study: &'a Study, row: &'a StudyRow| {
        let judged = row
            .statements
            .iter()
            .find(|one| one.promise.claim == claim)?;
        let at_best = Verdict::at_best_lambda(&judged.promise, study.settings.level, &row.ends());
        Some(Finding {
            study,
            n: row.n,
            judged,
            at_best,
        })
    };
    let of_study = |&study: &&'a Study| {
        study
            .results
            .iter()
            .filter_map(move |row| trial(study, row))
    };
    studies.iter().flat_map(of_study).collect()
}

fn name(claim: Claim, trials: &[Finding]) -> String {
    let name = match claim {
        Claim::COUNTING => "The counting bound".into(),
        _ => claim.name(),
    };
    match trials.iter().all(|trial| trial.judged.promise.proven) {
        true => name,
        false => format!("{name}, which is false in general,"),
    }
}

/// Each verdict that `verdict_of` gives, with the trials that have it as `place` words them.
fn findings(
    trials: &[Finding],
    verdict_of: fn(&Finding) -> Verdict,
    place: impl Fn(Vec<&Finding>) -> String,
) -> String {
    let finding = |(verdict, words): (Verdict, &str)| {
        let with = trials
            .iter()
            .filter(|trial| verdict_of(trial) == verdict)
            .collect_vec();
        (!with.is_empty()).then(|| format!("{words} {}", place(with)))
    };
    WORDS.into_iter().filter_map(finding).join("; it ")
}

/// From which m Corollary 6.2 would say something, for the first and last n at which it is silent.
fn where_it_would_speak(trials: &[Finding]) -> String {
    let is_silent = |trial: &&Finding| {
        trial.judged.verdict == Verdict::Vacuous && trial.judged.promise.distance > 0
    };
    let silent = trials.iter().filter(is_silent).collect_vec();
    let ends = [silent.first(), silent.last()].into_iter().flatten();
    let from = |trial: &&Finding| {
        let least = trial
            .judged
            .least_m
            .filter(|&least| least > trial.study.domain.m as u64)?;
        Some(format!("m = {least} for n = {}", trial.n))
    };
    match ends
        .dedup_by(|a, b| a.n == b.n)
        .filter_map(from)
        .join(" and ")
    {
        none if none.is_empty() => none,
        from => format!(
            " At λ = {} it would speak from {from}.",
            trials[0].study.settings.level.lambda
        ),
    }
}

fn sentence(claim: Claim, trials: &[Finding]) -> String {
    let at = |trials: Vec<&Finding>| format!("for {}", units(trials.iter().map(|trial| trial.n)));
    let at_best = findings(trials, |trial| trial.at_best, at);
    let mut sentence = if trials
        .iter()
        .all(|trial| trial.at_best == trial.judged.verdict)
    {
        format!("{} {at_best}.", name(claim, trials))
    } else {
        format!(
            "{} at its best λ {at_best}. At λ = {} it {}.",
            name(claim, trials),
            trials[0].study.settings.level.lambda,
            findings(trials, |trial| trial.judged.verdict, at)
        )
    };
    if claim == Claim::COROLLARY_6_2 {
        sentence += &where_it_would_speak(trials);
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
        "At its best λ a statement promises its floor. At λ = {} and p = {} it promises an ℓ{} distance \
         of at least {}, or {}.",
        level.lambda,
        level.p,
        if level.p == 1 { '₁' } else { '₂' },
        rounded_down(safe.promise.norm),
        plural(safe.promise.distance as usize, "wrong point")
    ));
    let (mut lines, mut silent) = (Vec::new(), Vec::new());
    for claim in row.statements.iter().map(|judged| judged.promise.claim) {
        let trials = trials(&[study], claim);
        let is_vacuous =
            |trial: &Finding| [trial.at_best, trial.judged.verdict] == [Verdict::Vacuous; 2];
        if MAIN_CLAIMS.contains(&claim) || !trials.iter().all(is_vacuous) {
            lines.push(sentence(claim, &trials));
        } else {
            silent.push(claim.name());
        }
    }
    if !silent.is_empty() {
        lines.push(format!(
            "These say nothing (vacuous) for every n here: {}.",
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

/// One verdict for all the rows of a series. Any claim that is refuted, at any λ, is named.
pub fn write_series_verdict(page: &mut Page, studies: &[&Study]) {
    let rows = studies.iter().flat_map(|study| &study.results);
    let claims = rows
        .flat_map(|row| &row.statements)
        .map(|judged| judged.promise.claim);
    let varied = Varied::among(studies);
    let mut sentences = Vec::new();
    for claim in claims.unique_by(|claim| claim.name()) {
        let trials = trials(studies, claim);
        if MAIN_CLAIMS.contains(&claim) {
            let count = |with: Vec<&Finding>| format!("in {}", plural(with.len(), "row"));
            let findings = findings(&trials, |trial| trial.at_best, count);
            sentences.push(format!("{} {findings}.", name(claim, &trials)));
        }
        let is_refuted =
            |trial: &&Finding| [trial.at_best, trial.judged.verdict].contains(&Verdict::Refuted);
        if let Some(Finding { study, n, .. }) = trials.iter().find(is_refuted) {
            let place = varied.words(study);
            sentences.push(format!(
                "{} is REFUTED, first at {place}, n = {n}.",
                name(claim, &trials)
            ));
        }
    }
    if !sentences.is_empty() {
        page.say(format!(
            "Each statement is read at its best λ. {}",
            sentences.join(" ")
        ));
    }
}
