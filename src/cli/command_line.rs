//! The command line as a result and its report record it.

use std::ffi::OsString;
use std::path::Path;

/// The flags that change no result, with whether each has a value. The result knows its shard.
const LEFT_OUT: [(&str, bool); 9] = [
    ("--out", true),
    ("--shard", true),
    ("--format", true),
    ("--threads", true),
    ("--memory", true),
    ("--kernel", true),
    ("--time-limit", true),
    ("--quiet", false),
    ("--verbose", false),
];

/// Results are shared, so an absolute path, which may name the user, is cut to its file's name.
fn without_folders(value: &str) -> &str {
    let path = Path::new(value);
    let name = path.file_name().filter(|_| path.is_absolute());
    name.and_then(|name| name.to_str()).unwrap_or(value)
}

/// A line for a shell, from `arguments` that begin with the program.
pub fn recorded(arguments: &[OsString]) -> String {
    let mut words = vec!["lbexplore".to_owned()];
    let mut arguments = arguments.iter().skip(1).map(|word| word.to_string_lossy());
    let quoted = |value: &str| {
        let value = without_folders(value).replace(char::is_control, " ");
        // A list needs no quotes, which `shlex` would give it.
        match shlex::try_quote(&value.replace(',', "")) {
            Ok(std::borrow::Cow::Borrowed(_)) => value,
            _ => shlex::try_quote(&value).unwrap_or_default().into_owned(),
        }
    };
    while let Some(word) = arguments.next() {
        let joined = word.split_once('=').filter(|_| word.starts_with("--"));
        let flag = joined.map_or(&*word, |(flag, _)| flag);
        match (LEFT_OUT.iter().find(|(name, _)| *name == flag), joined) {
            (Some((_, true)), None) => drop(arguments.next()),
            (Some(_), _) => {}
            (None, Some((flag, value))) => words.push(format!("{flag}={}", quoted(value))),
            (None, None) => words.push(quoted(&word)),
        }
    }
    words.join(" ")
}
