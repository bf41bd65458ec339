//! What `verify` reports.

use crate::render::{Page, csv, plural};
use crate::setting::{Wording, reword};
use serde::Serialize;
use serde_json::json;

/// A number of claims of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many.
    pub count: usize,
    /// What they are, and how they were checked or why they were not.
    pub what: String,
}

/// What was checked and found right, and what was taken on trust.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The networks that were evaluated.
    pub networks: usize,
    /// The lower ends that were looked at again. Absent unless that was asked for.
    pub lower_ends: Option<usize>,
    /// Those of them that are the least possible, such as 0 errors, and so need no proof.
    pub lower_ends_trivial: usize,
    /// Those that rest on the checker alone, which shares no code with the search.
    pub lower_ends_checked: usize,
    /// The others, which were only computed again by the search. They are among `trusted` too.
    pub lower_ends_computed: usize,
    /// False if the result is of a run that was stopped, and so holds less than was asked for.
    pub complete: bool,
    /// The other claims that were checked.
    pub checked: Vec<Tally>,
    /// The claims that were not.
    pub trusted: Vec<Tally>,
}

impl Verified {
    /// The report for people, with settings named in `wording`.
    pub fn text(&self, wording: Wording) -> String {
        let item = |Tally { count, what }: &Tally| reword(&format!("{count} {what}"), wording);
        let networks = (self.networks > 0).then(|| {
            format!(
                "{} networks, evaluated exactly, which confirms the upper ends",
                self.networks
            )
        });
        let mut page = Page::new(wording);
        page.say("Verified. The result agrees with all that was checked:");
        page.list(networks.into_iter().chain(self.checked.iter().map(item)));
        if let Some(count) = self.lower_ends {
            let with_verb = |count: usize, one: &str, more: &str| {
                format!("{count} {}", if count == 1 { one } else { more })
            };
            page.say(format!(
                "Of {}, {} passed the checker, which shares no code with the search, {} only \
                 computed again, and {} no proof, being the least possible.",
                plural(count, "lower end"),
                self.lower_ends_checked,
                with_verb(self.lower_ends_computed, "was", "were"),
                with_verb(self.lower_ends_trivial, "needs", "need"),
            ));
        }
        if self.trusted.is_empty() {
            page.say("Nothing was taken on trust.");
        } else {
            page.say("Taken on trust:");
            page.list(self.trusted.iter().map(item));
        }
        if !self.complete {
            page.say(
                "PARTIAL: the run was stopped, so the result holds less than its settings ask for.",
            );
        }
        page.finish()
    }

    /// The report as a line of JSON.
    pub fn to_json(&self) -> String {
        json!(self).to_string()
    }

    /// The numbers of networks and of lower ends, as a table of one row.
    pub fn csv(&self) -> String {
        csv(&[json!({
            "networks": self.networks,
            "lower_ends": self.lower_ends.unwrap_or(0),
            "lower_ends_checked": self.lower_ends_checked,
            "lower_ends_computed": self.lower_ends_computed,
            "lower_ends_trivial": self.lower_ends_trivial,
        })])
    }
}
