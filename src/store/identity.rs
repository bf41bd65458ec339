//! What makes a run the same run, so that it may take up a folder's work.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// An explicit list of named values. Folders hold it, so a command's list never loses a field or
/// changes a value's form, and gains fields only through [`Self::with_new`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity(Map<String, Value>);

impl Identity {
    /// `points` is the hash of the domain, if the command has one.
    pub fn new(command: &str, points: Option<&str>) -> Self {
        Self(Map::new())
            .with("command", command)
            .with("points", points)
    }

    pub fn of_series(members: impl Iterator<Item = Self>) -> Self {
        Self(Map::new()).with("list of domains", members.collect_vec())
    }

    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.0.insert(name.into(), json!(value));
        self
    }

    /// Adds a setting that the first release did not have. Its default is left out, so that older
    /// folders still match.
    pub fn with_new<T: Serialize + Default + PartialEq>(self, name: &str, value: T) -> Self {
        if value == T::default() {
            self
        } else {
            self.with(name, value)
        }
    }

    /// Adds every field of `settings`, to compare runs that must agree in all of them.
    pub fn with_all(mut self, settings: &impl Serialize) -> Self {
        if let Value::Object(fields) = json!(settings) {
            self.0.extend(fields);
        }
        self
    }

    /// Whether two runs agree in this field.
    pub fn shares(&self, other: &Self, name: &str) -> bool {
        self.0.get(name) == other.0.get(name)
    }

    /// The names of the fields in which two runs differ.
    pub fn differences(&self, other: &Self) -> String {
        let differs = |name: &&str| !self.shares(other, name);
        if differs(&"command") {
            return "command".into();
        }
        let names = self.0.keys().chain(other.0.keys()).map(String::as_str);
        names.unique().filter(differs).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_setting_at_its_default_leaves_old_folders_valid() {
        let old = || Identity::new("count", None).with("seed", 0);
        assert_eq!(old().with_new("depth", 0), old());
        assert_eq!(old().with_new("depth", 2).differences(&old()), "depth");
    }
}
