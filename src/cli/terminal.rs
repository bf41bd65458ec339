//! Results go to standard output; progress and messages to standard error.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lbexplore::internal::Progress;
use lbexplore::{Error, Result, Setting, reword};
use std::io::{self, BufWriter, Write};

/// A reader that has seen enough, such as `head`, is no failure: the process ends quietly.
pub fn output_error(cause: io::Error) -> Error {
    if cause.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
    Error::Failed(format!(
        "cannot write the output: {cause}; send it to another place"
    ))
}

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(output_error)
}

/// With standard error closed there is nobody to tell, and the run goes on.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn complain(error: &Error) {
    tell(&format!("error: {}", error.worded(Setting::as_flag)));
}

/// A progress bar, which shows only on a terminal, and notes.
pub struct Display {
    bar: ProgressBar,
    quiet: bool,
}

impl Display {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template(
            "{msg} {wide_bar} {pos}/{len}, {elapsed} gone, about {eta} left",
        );
        let target = if quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        Self {
            bar: ProgressBar::with_draw_target(None, target)
                .with_style(style.expect("the template is valid")),
            quiet,
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Display {
    fn begin(&self, what: &str, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_message(what.to_owned());
        self.bar.reset();
    }

    fn advance(&self) {
        self.bar.inc(1);
    }

    fn note(&self, message: &str) {
        if !self.quiet {
            self.bar
                .suspend(|| tell(&reword(message, Setting::as_flag)));
        }
    }
}
