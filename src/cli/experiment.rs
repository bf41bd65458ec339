//! `run`: an experiment file is a list of steps, each a command with its flags.

use super::console::Console;
use super::flags::{Action, Cli, Common, RunFlags, Task};
use super::signals::was_interrupted;
use super::terminal::{self, refuse};
use clap::{CommandFactory, Parser};
use itertools::Itertools;
use lbexplore::commands::Shard;
use lbexplore::{Error, Record, Result, read_text};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::Instant;
use toml::{Table, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Experiment {
    step: Vec<Table>,
}

struct ExperimentStep {
    task: Task,
    /// With the step's folder as `out`.
    common: Common,
    folder: PathBuf,
    /// The command line that it stands for.
    arguments: Vec<OsString>,
}

/// A value as it would be typed after its flag.
fn typed(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) => items
            .iter()
            .map(typed)
            .collect::<Result<Vec<_>>>()?
            .join(","),
        other => refuse!(
            "a {} is no value for this flag; write text, a number or a list",
            other.type_str()
        ),
    })
}

/// The command line of a step. Input files are found from the experiment's folder.
fn arguments(name: &str, keys: &Table, base: &Path, outer: &Common) -> Result<Vec<OsString>> {
    let mut root = Cli::command();
    root.build();
    let command = name
        .split_whitespace()
        .try_fold(&root, |command, word| command.find_subcommand(word));
    let Some(command) = command.filter(|command| !command.has_subcommands()) else {
        refuse!(
            "{name:?} is no command; write explore, count, fit, bounds, audit, or relu and its subcommand"
        );
    };
    let flags = || {
        command
            .get_arguments()
            .filter_map(clap::Arg::get_long)
            .filter(|flag| !["help", "shard"].contains(flag))
    };
    let mut arguments = std::iter::once("lbexplore")
        .chain(name.split_whitespace())
        .map_into()
        .collect_vec();
    // Of the flags of `run`, these two can change a result.
    let mut keys = keys.clone();
    let samples = outer.samples.map(|samples| samples as u64);
    for (key, value) in [("seed", outer.seed), ("samples", samples)] {
        keys.extend(value.map(|value| (key.into(), value.to_string().into())));
    }
    for (key, value) in keys.iter().filter(|(key, _)| *key != "command") {
        let flag = key.replace('_', "-");
        if !flags().any(|known| known == flag) {
            refuse!(
                "unknown key {key:?}; the keys of `{name}` are {}",
                flags().sorted().join(", ")
            );
        }
        match value {
            Value::Boolean(is_set) => arguments.extend(is_set.then(|| format!("--{flag}").into())),
            value => {
                let text = typed(value).map_err(|error| error.about(key))?;
                let mut argument = OsString::from(format!("--{flag}="));
                argument.push(if matches!(&*flag, "points" | "targets") {
                    base.join(text)
                } else {
                    text.into()
                });
                arguments.push(argument);
            }
        }
    }
    Ok(arguments)
}

/// Steps that cannot be split are dealt out whole, in turn.
fn owner(index: usize, shards: usize) -> Result<Shard> {
    Shard::new(index % shards + 1, shards)
}

impl ExperimentStep {
    fn new(number: usize, keys: &Table, base: &Path, outer: &Common, root: &Path) -> Result<Self> {
        let Some(name) = keys.get("command").and_then(Value::as_str) else {
            refuse!("there is no command; add a line such as command = \"explore\"");
        };
        let arguments = arguments(name, keys, base, outer)?;
        let cli = Cli::try_parse_from(&arguments).map_err(|error| {
            let text = error.to_string();
            Error::Input(
                text.trim_start_matches("error: ")
                    .lines()
                    .take_while(|line| !line.is_empty())
                    .join(" "),
            )
        })?;
        let Some(Action::Compute(task)) = cli.action else {
            refuse!("`{name}` cannot be a step; run it by itself")
        };
        let own = cli
            .common
            .out
            .clone()
            .unwrap_or(format!("{number:02}-{}", name.split_whitespace().join("-")).into());
        if !own
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            refuse!(
                "a step's out lies inside the experiment's folder; give a plain name, and --out for the rest"
            );
        }
        Ok(Self {
            task,
            common: outer.over(cli.common),
            folder: root.join(own).components().collect(),
            arguments,
        })
    }

    fn console(&self, folder: &Path) -> Console {
        Console::new(&Common {
            out: Some(folder.into()),
            ..self.common.clone()
        })
    }

    /// Reads the step's inputs, and checks its settings and the folder that it will write.
    fn check(mut self, index: usize, flags: &RunFlags) -> Result<Self> {
        let quiet = Console::new(&Common {
            quiet: true,
            ..self.common.clone()
        });
        let (mut task, shard) = (
            self.task.clone(),
            flags.shard.filter(|_| self.can_be_sharded()),
        );
        if let Some(own) = task.flags().shard() {
            *own = shard;
        }
        let request = quiet.prepare(task.flags())?;
        // A merge reports each step's faults by itself, and goes on.
        if flags.merge.is_none() && self.is_for(flags.shard, index)? {
            request.check_folder(&self.folder_of(shard))?;
        }
        Ok(self)
    }

    /// Whether `shard` has a part in the step at this `index`.
    fn is_for(&mut self, shard: Option<Shard>, index: usize) -> Result<bool> {
        match shard {
            Some(shard) if !self.can_be_sharded() => Ok(shard == owner(index, shard.count())?),
            _ => Ok(true),
        }
    }

    fn folder_of(&self, shard: Option<Shard>) -> PathBuf {
        shard.map_or(self.folder.clone(), |shard| self.folder.join(shard.label()))
    }

    fn can_be_sharded(&mut self) -> bool {
        self.task.flags().shard().is_some()
    }

    fn execute(&mut self, shard: Option<Shard>) -> Result<()> {
        let folder = self.folder_of(shard);
        let console = self.console(&folder);
        let flags = self.task.flags();
        if let Some(own) = flags.shard() {
            *own = shard;
        }
        flags.write_inside(&folder);
        console.compute(flags, &self.arguments)
    }

    fn merge(&mut self, owner: Shard) -> Result<()> {
        let console = self.console(&self.folder);
        if !self.can_be_sharded() {
            let request = console.prepare(self.task.flags())?;
            let is_finished = |record: &Record| record.head().complete && request.matches(record);
            let Some(record) = Record::load(&self.folder).ok().filter(is_finished) else {
                refuse!(
                    "shard {owner}, which runs this step whole, has not finished it; run that shard again"
                );
            };
            return console.show(&record, Some(&self.folder));
        }
        let result = |shard: Shard| self.folder.join(shard.label()).join(Record::FILE);
        let results = owner
            .siblings()
            .map(result)
            .filter(|result| result.exists())
            .collect_vec();
        if results.is_empty() {
            refuse!("all {} shards are missing; run them first", owner.count());
        }
        console.merge(&results)
    }
}

/// Every step is read and checked before the first begins.
fn read(text: &str, flags: &RunFlags, outer: &Common) -> Result<Vec<ExperimentStep>> {
    let path = &flags.experiment;
    let file: Experiment = toml::from_str(text).map_err(|cause| {
        let start = cause.span().map_or(0, |span| span.start);
        let line = 1 + text
            .bytes()
            .take(start)
            .filter(|&byte| byte == b'\n')
            .count();
        Error::Input(format!(
            "line {line}: {}; an experiment is a list of [[step]] tables",
            cause.message().lines().join(", ")
        ))
    })?;
    let root = outer
        .out
        .clone()
        .unwrap_or(Path::new("results").join(path.file_stem().unwrap_or_default()));
    let base = path.parent().unwrap_or(Path::new(""));
    let step = |(keys, number): (&Table, usize)| {
        let step = ExperimentStep::new(number, keys, base, outer, &root)
            .and_then(|step| step.check(number - 1, flags));
        step.map_err(|error| error.about(format!("step {number}")))
    };
    let steps: Vec<_> = file.step.iter().zip(1..).map(step).try_collect()?;
    if let Some(folder) = steps.iter().map(|step| &step.folder).duplicates().next() {
        refuse!(
            "two steps write to {}; give each its own out",
            folder.display()
        );
    }
    if steps.is_empty() {
        refuse!("there is no step; add a [[step]] table");
    }
    Ok(steps)
}

pub fn run(flags: &RunFlags, outer: &Common) -> Result<()> {
    let started = Instant::now();
    let path = &flags.experiment;
    let steps =
        read(&read_text(path)?, flags, outer).map_err(|error| error.about(path.display()))?;
    let mut unmerged = 0;
    for (index, mut step) in steps
        .into_iter()
        .enumerate()
        .take_while(|_| !was_interrupted())
    {
        // The command line's limit is for the whole experiment.
        if let Some(limit) = outer.time_limit {
            step.common.time_limit = Some(limit.saturating_sub(started.elapsed()));
        }
        let about = |error: Error| error.about(format!("step {}", index + 1));
        if let Some(count) = flags.merge {
            if let Err(error) = step.merge(owner(index, count)?) {
                terminal::complain(&about(error));
                unmerged += 1;
            }
        } else if step.is_for(flags.shard, index)? {
            let shard = flags.shard.filter(|_| step.can_be_sharded());
            step.execute(shard).map_err(about)?;
        }
    }
    match unmerged {
        0 => Ok(()),
        _ => Err(Error::Failed(format!(
            "{unmerged} of the steps could not be merged; finished work is kept"
        ))),
    }
}
