//! Turns flags and experiment files into jobs, runs them, and chooses the exit status.

mod execute;
mod experiment;
mod flags;
mod machine;
mod publish;
mod request;
mod saved;
mod terminal;

use clap::{CommandFactory, FromArgMatches};
use flags::{Action, Cli};
use lbexplore::{Error, Result};
use machine::Machine;
use std::process::ExitCode;

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(lbexplore::Error::Input(format!($($message)*)))
    };
}
use refuse;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

fn dispatch(
    Cli {
        common,
        explore,
        action,
    }: Cli,
) -> Result<()> {
    match action {
        None => Machine::run(&common, |machine| {
            machine.execute(explore.request(&common, machine)?)
        }),
        Some(Action::Compute(task)) => Machine::run(&common, |machine| {
            machine.execute(task.request(&common, machine)?)
        }),
        Some(Action::Verify { result, lower }) => {
            Machine::run(&common, |machine| machine.verify(&result, lower))
        }
        Some(Action::Plot { result }) => Machine::run(&common, |machine| machine.plot(&result)),
        Some(Action::Merge { results }) => Machine::run(&common, |machine| machine.merge(&results)),
        Some(Action::Run(flags)) => experiment::run(&flags, &common),
        Some(Action::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lbexplore", &mut script);
            terminal::print(|out| out.write_all(&script))
        }
    }
}

/// The main command's flags would be ignored before a subcommand, so they are refused there.
fn parse() -> std::result::Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    let is_typed = |flag: &&clap::Arg| {
        !flag.is_global_set()
            && matches.ids().any(|id| id == flag.get_id())
            && matches.value_source(flag.get_id().as_str())
                == Some(clap::parser::ValueSource::CommandLine)
    };
    let stray = command
        .get_arguments()
        .find(is_typed)
        .and_then(|flag| flag.get_long().map(String::from));
    match (matches.subcommand_name(), stray) {
        (Some(name), Some(flag)) => Err(command.error(
            clap::error::ErrorKind::ArgumentConflict,
            format!("--{flag} stands before `{name}`; move it after"),
        )),
        _ => Cli::from_arg_matches(&matches),
    }
}

pub fn main() -> ExitCode {
    let cli = parse().unwrap_or_else(|error| error.exit());
    let outcome = machine::catch_signals().and_then(|()| dispatch(cli));
    if let Err(error) = &outcome {
        terminal::complain(error);
    }
    ExitCode::from(match outcome {
        _ if machine::was_interrupted() => INTERRUPTED,
        Ok(()) => 0,
        Err(Error::Input(_) | Error::OutOfReach(_) | Error::Unreadable { .. }) => BAD_INPUT,
        Err(_) => FAILED,
    })
}
