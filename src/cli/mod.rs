//! Turns flags and experiment files into the library's settings, runs them, and chooses the exit
//! status.

mod command_line;
mod console;
mod experiment;
mod flags;
mod saved;
mod signals;
mod slurm;
mod terminal;

use clap::{CommandFactory, FromArgMatches};
use console::Console;
use flags::{Action, Cli, Flags};
use lbexplore::{Error, Result};
use std::process::ExitCode;
use terminal::{BAD_INPUT, FAILED, INTERRUPTED};

fn dispatch(cli: Cli) -> Result<()> {
    let Cli {
        common,
        explore,
        action,
    } = cli;
    let console = || Console::new(&common);
    let compute =
        |flags: &dyn Flags| console().compute(flags, &Vec::from_iter(std::env::args_os()));
    match action {
        None => compute(&explore),
        Some(Action::Compute(mut task)) => compute(task.flags()),
        Some(Action::Verify { result, lower }) => console().verify(&result, lower),
        Some(Action::Certify(flags)) => console().certify(&flags),
        Some(Action::Plot { result, bare }) => console().plot(&result, bare),
        Some(Action::Merge { results }) => console().merge(&results),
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
    let cli = parse().unwrap_or_else(|error| terminal::exit_with_usage(&error));
    let outcome = signals::catch().and_then(|()| dispatch(cli));
    if let Err(error) = &outcome {
        terminal::complain(error);
    }
    ExitCode::from(match outcome {
        _ if signals::was_interrupted() => INTERRUPTED,
        Ok(()) => 0,
        Err(Error::Input(_) | Error::OutOfReach(_) | Error::Unreadable { .. }) => BAD_INPUT,
        Err(_) => FAILED,
    })
}
