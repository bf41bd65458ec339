//! The settings that a message can name, and how each face of the library words them.
//!
//! A message names a setting by its keyword in backticks, alone or with a value: "raise `memory`",
//! "give `domain=cube`". That reads well as it stands, and keeps the messages of
//! [`Error`](crate::error::Error) the plain strings that programs match on.

/// Declares [`Setting`], with each keyword as its variant's documentation.
macro_rules! settings {
    ($($variant:ident = $keyword:literal,)*) => {
        /// Something that the caller chooses. The command's flag is the keyword with dashes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("`", $keyword, "`")] $variant,)*
        }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name of its field, such as `time_limit`.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }
        }
    };
}

settings! {
    AgainstRandom = "against_random",
    Alpha = "alpha",
    Amplitude = "amplitude",
    Batch = "batch",
    Columns = "columns",
    Confidence = "confidence",
    Cores = "cores",
    D = "d",
    Decimal = "decimal",
    Delimiter = "delimiter",
    Depth = "depth",
    Domain = "domain",
    DropIncomplete = "drop_incomplete",
    Effort = "effort",
    Estimate = "estimate",
    Exact = "exact",
    Figures = "figures",
    Format = "format",
    Function = "function",
    Functions = "functions",
    Header = "header",
    Histogram = "histogram",
    K = "k",
    Kernel = "kernel",
    Label = "label",
    Lambda = "lambda",
    Largest = "largest",
    List = "list",
    Lower = "lower",
    M = "m",
    Memory = "memory",
    N = "n",
    Nu = "nu",
    Null = "null",
    Out = "out",
    P = "p",
    Points = "points",
    Positive = "positive",
    R = "r",
    Readout = "readout",
    Sample = "sample",
    Samples = "samples",
    Seed = "seed",
    Shard = "shard",
    Start = "start",
    Startup = "startup",
    Statement = "statement",
    Steps = "steps",
    Table = "table",
    Targets = "targets",
    Threads = "threads",
    TimeLimit = "time_limit",
    Transfer = "transfer",
    Until = "until",
}

/// How a face of the library writes a setting, and the value that a message suggests for it.
pub type Wording = fn(Setting, Option<&str>) -> String;

impl Setting {
    /// The library's own [`Wording`]: `` `time_limit` `` or `` `domain=cube` ``.
    pub fn as_keyword(self, value: Option<&str>) -> String {
        match value {
            Some(value) => format!("`{}={value}`", self.keyword()),
            None => format!("`{}`", self.keyword()),
        }
    }

    /// The command's [`Wording`]: `--time-limit` or `--domain cube`.
    pub fn as_flag(self, value: Option<&str>) -> String {
        let flag = self.keyword().replace('_', "-");
        match value {
            Some(value) => format!("--{flag} {value}"),
            None => format!("--{flag}"),
        }
    }
}

/// A setting where a message names it.
struct Mention<'a> {
    before: &'a str,
    setting: Setting,
    value: Option<&'a str>,
    after: &'a str,
}

impl<'a> Mention<'a> {
    fn first_in(message: &'a str) -> Option<Self> {
        message.match_indices('`').find_map(|(start, _)| {
            let (inside, after) = message[start + 1..].split_once('`')?;
            let (keyword, value) = match inside.split_once('=') {
                Some((keyword, value)) => (keyword, Some(value)),
                None => (inside, None),
            };
            let mut settings = Setting::ALL.iter().copied();
            Some(Self {
                before: &message[..start],
                setting: settings.find(|setting| setting.keyword() == keyword)?,
                value,
                after,
            })
        })
    }

    fn all_in(message: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::first_in(message), |last| Self::first_in(last.after))
    }
}

/// A message or a note of the library, with its settings in another wording.
///
/// ```
/// # mod lbexplore { pub use lbexplore_check::{setting::{Setting, reword}}; }
/// use lbexplore::{Setting, reword};
///
/// let note = "raise `time_limit`, or give `domain=cube` to `count`";
/// assert_eq!(
///     reword(note, Setting::as_flag),
///     "raise --time-limit, or give --domain cube to `count`"
/// );
/// ```
pub fn reword(message: &str, wording: Wording) -> String {
    let (mut reworded, mut rest) = (String::new(), message);
    for mention in Mention::all_in(message) {
        reworded += mention.before;
        reworded += &wording(mention.setting, mention.value);
        rest = mention.after;
    }
    reworded + rest
}

/// The settings that a message names, in order.
pub(crate) fn named_in(message: &str) -> impl Iterator<Item = Setting> {
    Mention::all_in(message).map(|mention| mention.setting)
}
