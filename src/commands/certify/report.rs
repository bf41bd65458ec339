//! What `certify` reports.

use crate::lists::format_list;
use crate::render::{Page, csv, plural};
use crate::setting::{Wording, reword};
use bytesize::ByteSize;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// Lower ends that got no certificate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The subfolder that their certificates would be in.
    pub folder: PathBuf,
    /// The number of units. Absent under `until`.
    pub n: Option<usize>,
    /// The indices of their samples, ascending.
    pub samples: Vec<usize>,
    /// Why.
    pub cause: String,
}

/// What was written, and what was not.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Certified {
    /// The certificates that were written, of three files each.
    pub certificates: usize,
    /// Their size.
    pub bytes: u64,
    /// The chosen lower ends that need a certificate and have none.
    pub left_out: Vec<LeftOut>,
}

pub(super) fn listed(values: &[usize]) -> String {
    format_list(values.iter().map(|&value| value as u64))
}

impl LeftOut {
    fn text(&self) -> String {
        let folder = self
            .folder
            .iter()
            .map(|name| format!("{}, ", name.display()));
        let n = self.n.map(|n| format!("n = {n}, "));
        let place: String = folder.chain(n).collect();
        let noun = if self.samples.len() == 1 {
            "sample"
        } else {
            "samples"
        };
        format!("{place}{noun} {}: {}", listed(&self.samples), self.cause)
    }
}

impl Certified {
    fn ends_left_out(&self) -> usize {
        self.left_out.iter().map(|ends| ends.samples.len()).sum()
    }

    /// The report for people, with settings named in `wording`.
    pub fn text(&self, wording: Wording) -> String {
        let mut page = Page::new(wording);
        page.say(match self.certificates {
            0 if self.left_out.is_empty() => {
                "No certificate is needed: each chosen lower end is the least possible.".into()
            }
            0 => "No certificate was written.".into(),
            count => format!(
                "Wrote {}, which take {}. A lower end of 0 needs none. `lbexplore verify` checks the folder, \
                 and docs/certificates.md says how to check it without this program.",
                plural(count, "certificate"),
                ByteSize(self.bytes).display().si()
            ),
        });
        if !self.left_out.is_empty() {
            page.say(format!("Lower ends left out: {}.", self.ends_left_out()));
            page.list(
                self.left_out
                    .iter()
                    .map(|ends| reword(&ends.text(), wording)),
            );
        }
        page.finish()
    }

    /// The report as a line of JSON.
    pub fn to_json(&self) -> String {
        json!(self).to_string()
    }

    /// The numbers of certificates, of bytes and of lower ends left out, as a table of one row.
    pub fn csv(&self) -> String {
        let (certificates, bytes, left_out) = (self.certificates, self.bytes, self.ends_left_out());
        csv(&[json!({"certificates": certificates, "bytes": bytes, "left_out": left_out})])
    }
}
