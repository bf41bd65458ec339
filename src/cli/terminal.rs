//! Results go to standard output; progress and messages to standard error.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use lbexplore::{Error, Progress, Result, Setting, reword};
use std::io::{self, BufWriter, Write};

pub const FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const INTERRUPTED: u8 = 130;

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(lbexplore::Error::Input(format!($($message)*)))
    };
}
pub(super) use refuse;

/// Standard output. A reader that has seen enough, such as `head`, is no failure: the process ends
/// quietly.
pub struct StandardOutput;

fn unless_abandoned<T>(written: io::Result<T>) -> io::Result<T> {
    match written {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        written => written,
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_abandoned(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_abandoned(io::stdout().flush())
    }
}

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(StandardOutput);
    write(&mut out).and_then(|()| out.flush()).map_err(|cause| {
        Error::Failed(format!(
            "cannot write the output: {cause}; send it to another place"
        ))
    })
}

/// With standard error closed there is nobody to tell, and the run goes on.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn complain(error: &Error) {
    tell(&format!("error: {}", error.worded(Setting::as_flag)));
}

/// A progress bar, which shows only on a terminal, and notes.
pub struct Reporter {
    bar: ProgressBar,
    quiet: bool,
}

impl Reporter {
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

impl Progress for Reporter {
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
