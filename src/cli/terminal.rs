//! Results go to standard output; progress and messages to standard error.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use lbexplore::{Error, Progress, Result, Setting, reword};
use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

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

/// Standard output, for work whose only product goes there. Once its reader has seen enough, as
/// `head` does, the process ends quietly.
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

/// The text with its control characters, but for `kept`, spelled as JSON spells them. A file's or
/// a column's name must not steer the terminal.
pub fn printable<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let is_hidden = |c: char| c.is_control() && !kept.contains(&c);
    if !text.contains(is_hidden) {
        return text.into();
    }
    let spelled = |c: char| match c {
        _ if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    text.chars().map(spelled).collect()
}

/// Passes on what is [`printable`]. Each write must be of whole characters.
struct PrintableOutput<W>(W);

impl<W: Write> Write for PrintableOutput<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let written = self.0.write_all(printable(&text, &['\n', '\t']).as_bytes());
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A reader that has seen enough is no failure, and any further steps still write their folders.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = PrintableOutput(BufWriter::new(io::stdout()));
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::Failed(format!(
            "cannot write the output: {cause}; send it to another place"
        ))),
        _ => Ok(()),
    }
}

/// One line. With standard error closed there is nobody to tell, and the run goes on.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message, &[]));
}

/// Ends the process as clap would. Its messages repeat arguments, which are often names of files.
pub fn exit_with_usage(error: &clap::Error) -> ! {
    let has_control =
        |argument: std::ffi::OsString| argument.to_string_lossy().contains(char::is_control);
    if !error.use_stderr() || !std::env::args_os().any(has_control) {
        error.exit();
    }
    error.to_string().split_terminator('\n').for_each(tell);
    std::process::exit(BAD_INPUT.into())
}

pub fn complain(error: &Error) {
    tell(&format!("error: {}", error.worded(Setting::as_flag)));
}

/// The bar's steps for one item.
const STEPS: f64 = 1000.0;

#[derive(Default)]
struct Phase {
    total: usize,
    done: usize,
    /// The finished shares of the items in hand.
    within: f64,
}

/// A progress bar, which shows only on a terminal, and notes.
pub struct Reporter {
    bar: ProgressBar,
    phase: Mutex<Phase>,
    quiet: bool,
}

impl Reporter {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template(
            "{prefix} {wide_bar} {msg}, {elapsed} gone, about {eta} left",
        );
        let target = if quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        Self {
            bar: ProgressBar::with_draw_target(None, target)
                .with_style(style.expect("the template is valid")),
            phase: Mutex::default(),
            quiet,
        }
    }

    fn update(&self, change: impl FnOnce(&mut Phase)) {
        let mut phase = self.phase.lock().expect("no holder panics");
        change(&mut phase);
        self.bar
            .set_message(format!("{}/{}", phase.done, phase.total));
        // A step back would reset the estimate of the time that is left.
        let position = ((phase.done as f64 + phase.within) * STEPS) as u64;
        self.bar.set_position(position.max(self.bar.position()));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Reporter {
    fn begin(&self, what: &str, total: usize) {
        self.bar.set_length(total as u64 * STEPS as u64);
        self.bar.set_prefix(what.to_owned());
        self.bar.reset();
        self.update(|phase| {
            *phase = Phase {
                total,
                ..Phase::default()
            }
        });
    }

    fn advance(&self) {
        self.update(|phase| phase.done += 1);
    }

    fn advance_within(&self, share: f64) {
        self.update(|phase| phase.within += share);
    }

    fn note(&self, message: &str) {
        if !self.quiet {
            self.bar
                .suspend(|| tell(&reword(message, Setting::as_flag)));
        }
    }
}
