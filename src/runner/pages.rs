//! The longer forms of a result's page.

use super::record::Record;
use crate::setting::Wording;

impl Record {
    /// The name of its report, in a folder that has figures.
    pub const REPORT: &str = "report.html";

    /// [`Self::text`] with all the details, such as every statement's verdict.
    pub fn verbose_text(&self, wording: Wording) -> String {
        self.page(wording).text(true)
    }

    /// The tables of [`Self::text`] or of [`Self::verbose_text`], for LaTeX's `booktabs`. The words
    /// around them are comments.
    pub fn latex(&self, wording: Wording, is_verbose: bool) -> String {
        self.page(wording).latex(is_verbose)
    }
}
