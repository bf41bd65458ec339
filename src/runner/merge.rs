//! Joins shards into the result of an unsharded run.

use super::means::{Runner, facts};
use super::member::Member;
use super::record::Record;
use crate::control::Context;
use crate::error::{Result, refuse};
use itertools::Itertools;
use std::time::Instant;

const LISTED_FAULTS: usize = 64;

/// Names every shard that is missing, repeated, unfinished or from other settings.
fn check_shards(shards: &[(&str, &dyn Member)]) -> Result<()> {
    let mut described = Vec::new();
    for &(name, member) in shards {
        let (head, subject) = member.heading();
        let Some((shard, settings)) = subject.shard else {
            refuse!("{name} is not a shard; give the results of runs with `shard=I/N`");
        };
        described.push((
            name,
            shard,
            settings.with("command", &head.command),
            head.complete,
        ));
    }
    // The settings that most shards have are taken to be the intended ones.
    let votes = described
        .iter()
        .map(|(_, _, settings, _)| settings)
        .counts();
    let favourite = described
        .iter()
        .rev()
        .max_by_key(|(_, _, settings, _)| votes[settings]);
    let (_, usual, intended, _) = favourite.expect("there are shards");

    let mut faults = Vec::new();
    let mut seen = vec![None; usual.count()];
    for (name, shard, settings, complete) in &described {
        if settings != intended {
            let differences = settings.differences(intended);
            faults.push(format!(
                "shard {shard} in {name} has other settings ({differences})"
            ));
        } else if let Some(first) = seen[shard.number() - 1].replace(name) {
            faults.push(format!("shard {shard} is repeated, in {first} and {name}"));
        } else if !complete {
            faults.push(format!("shard {shard} in {name} is unfinished"));
        }
    }
    let missing = usual
        .siblings()
        .filter(|shard| seen[shard.number() - 1].is_none());
    faults.extend(missing.map(|shard| format!("shard {shard} is missing")));
    if faults.len() > LISTED_FAULTS {
        let more = faults.split_off(LISTED_FAULTS).len();
        faults.push(format!("and {more} more"));
    }
    if !faults.is_empty() {
        refuse!(
            "cannot merge: {}. Run each shard to its end, and give each once",
            faults.join("; ")
        );
    }
    Ok(())
}

fn merge(shards: &[(String, Record)], started: Instant, context: &Context) -> Result<Record> {
    let Some((first_name, first)) = shards.first() else {
        refuse!("there is no shard to merge; give their result files")
    };
    let domains = first.members.len();
    if let Some((name, _)) = shards
        .iter()
        .find(|(_, shard)| shard.members.len() != domains)
    {
        refuse!("{name} and {first_name} have other lists of domains; give the shards of one run");
    }
    let mut members = Vec::new();
    for (index, member) in first.members.iter().enumerate() {
        let parts = shards
            .iter()
            .map(|(name, shard)| (&**name, &*shard.members[index]));
        let parts = parts.collect_vec();
        check_shards(&parts)?;
        members.push(member.merge(&parts)?);
    }
    let command_line = first
        .run
        .as_ref()
        .and_then(|run| run.command_line.as_deref());
    Ok(Record {
        members,
        run: Some(facts(started, command_line, context)),
    })
}

impl Runner {
    /// Joins the shards of one run, in any order, into the result of an unsharded run. Each has a
    /// name for the message that lists those that are missing, repeated, unfinished or foreign.
    pub fn merge(&self, shards: &[(String, Record)]) -> Result<Record> {
        self.within(|context| merge(shards, Instant::now(), context))
    }
}
