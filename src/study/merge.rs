//! Joins shards into the result of an unsharded run.

use super::sizes::Known;
use super::{Plan, verify};
use crate::error::{Error, Result, refuse};
use crate::exact::Rational;
use crate::record::*;
use dashu_ratio::RBig;
use itertools::Itertools;
use serde_json::{Value, json};

/// A shard's result, and what to call it in a message.
type Named<'a> = (&'a str, &'a Record);

/// Which shard a result is, and all that must agree between shards.
fn describe(record: &Record) -> Option<(Shard, Value)> {
    let (shard, mut settings, domain) = match record {
        Record::Study(study) => (study.settings.shard?, json!(study.settings), &study.domain),
        Record::Count(count) => (count.settings.shard?, json!(count.settings), &count.domain),
        _ => return None,
    };
    settings["shard"] = json!(shard.count);
    settings["points"] = json!(domain.sha256);
    settings["command"] = json!(record.head().command);
    settings["version"] = json!(record.head().version);
    Some((shard, settings))
}

fn check_shards(shards: &[Named]) -> Result<()> {
    let described = |&(name, record): &Named| match describe(record) {
        Some(description) => Ok(description),
        None => refuse!("{name} is not a shard; give the results of runs with --shard I/N"),
    };
    let descriptions: Vec<_> = shards.iter().map(described).try_collect()?;
    // The settings that most shards have are taken to be the intended ones.
    let votes = descriptions.iter().map(|(_, settings)| settings).counts();
    let (usual, settings) = descriptions
        .iter()
        .rev()
        .max_by_key(|(_, settings)| votes[settings])
        .expect("there are shards");
    let (mut faults, mut seen) = (Vec::new(), vec![None; usual.count]);
    for ((name, record), (shard, own)) in shards.iter().zip(&descriptions) {
        if own != settings {
            faults.push(format!(
                "shard {shard} in {name} has other settings ({})",
                differing_keys(own, settings)
            ));
        } else if let Some(first) = seen[shard.number - 1].replace(name) {
            faults.push(format!("shard {shard} is repeated, in {first} and {name}"));
        } else if !record.head().complete {
            faults.push(format!("shard {shard} in {name} is unfinished"));
        }
    }
    let missing = seen.iter().positions(Option::is_none).map(|index| Shard {
        number: index + 1,
        ..*usual
    });
    faults.extend(missing.map(|shard| format!("shard {shard} is missing")));
    if !faults.is_empty() {
        let more = if faults.len() > 64 {
            format!("; and {} more", faults.len() - 64)
        } else {
            String::new()
        };
        refuse!(
            "cannot merge: {}{more}. Run each shard to its end, and give each once",
            faults.iter().take(64).join("; ")
        );
    }
    Ok(())
}

fn studies(shards: &[(&str, &Study)]) -> Result<Study> {
    let first = shards[0].1;
    let mut plan = Plan::of(first)?;
    let sizes = |study: &Study| study.results.iter().map(Known::of).collect_vec();
    for (name, study) in shards {
        verify::networks(study).map_err(|error| error.about(name))?;
        if sizes(study) != sizes(first) {
            refuse!(
                "{name} and {} disagree on the sizes of the sets; run them again",
                shards[0].0
            );
        }
        plan.learn_targets(study);
    }
    plan.settings.shard = None;
    let outcomes = shards
        .iter()
        .flat_map(|(_, study)| study.outcomes())
        .sorted_by_key(|outcome| outcome.slot);
    plan.assemble(outcomes.collect(), sizes(first), true)
}

fn counts(shards: &[&Count]) -> Result<Count> {
    let first = shards[0];
    crate::theory::Case::new(first.domain.d as u64, first.domain.m as u64, 1)?;
    let row = |&n: &usize| {
        let rows = shards
            .iter()
            .filter_map(|shard| shard.results.iter().find(|row| row.n == n))
            .collect_vec();
        if let Some(whole) = rows.iter().find(|row| row.card.is_some()) {
            return Ok((*whole).clone());
        }
        let partials = rows
            .iter()
            .filter_map(|row| row.partial.as_ref())
            .collect_vec();
        let done = partials.iter().fold(0usize, |done, partial| {
            done.saturating_add(partial.parts_done)
        });
        let card = Rational(
            partials
                .iter()
                .fold(RBig::ZERO, |sum, partial| sum + &partial.members.0),
        );
        if card < 1.into() || n == 0 || partials.iter().any(|partial| partial.parts != done) {
            return Err(Error::Input(format!(
                "the shards do not cover the parts of S_{n} once each; run them again"
            )));
        }
        Ok(CountRow::exact(&first.domain, n, card))
    };
    Ok(Count {
        head: Head::new(Command::Count, true),
        settings: CountSettings {
            shard: None,
            ..first.settings.clone()
        },
        domain: first.domain.clone(),
        results: first.settings.n.iter().map(row).try_collect()?,
    })
}

fn singles(shards: &[Named]) -> Result<Record> {
    check_shards(shards)?;
    Ok(
        match shards
            .iter()
            .map(|(name, record)| Some((*name, record.study()?)))
            .collect::<Option<Vec<_>>>()
        {
            Some(shards) => Record::Study(Box::new(studies(&shards)?)),
            None => Record::Count(counts(
                &shards
                    .iter()
                    .filter_map(|(_, record)| record.count())
                    .collect_vec(),
            )?),
        },
    )
}

/// Names every shard that is missing, repeated, unfinished or from other settings.
pub fn merge(shards: &[(String, Record)]) -> Result<Record> {
    let Some((first_name, first)) = shards.first() else {
        refuse!("there is no shard to merge; give their result files")
    };
    if let Some((name, _)) = shards
        .iter()
        .find(|(_, record)| record.members().len() != first.members().len())
    {
        refuse!("{name} and {first_name} have other lists of domains; give the shards of one run");
    }
    let member = |index: usize| {
        singles(
            &shards
                .iter()
                .map(|(name, record)| (&**name, &record.members()[index]))
                .collect_vec(),
        )
    };
    Ok(match first {
        Record::Series(series) => Record::Series(Series {
            head: Head::new(series.head.command, true),
            studies: (0..series.studies.len()).map(member).try_collect()?,
        }),
        _ => member(0)?,
    })
}
