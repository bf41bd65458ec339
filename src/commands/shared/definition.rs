//! The one trait that carries a command through the journal, shards, `merge`, `verify` and `plot`.

use super::ledger::Ledger;
use super::subject::Subject;
use super::verifier::Verifier;
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::render::{Figure, Page};
use crate::store::{Folder, Head};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A command, implemented by its settings. Users see it only as [`Command`](crate::Command).
pub trait Definition: Sync + Sized + 'static {
    /// The `command` of its results.
    const NAME: &str;
    /// The checked settings and the inputs of one result.
    type Plan: Send + Sync;
    /// A piece of finished work, which is one line of the journal; `()` if there are none.
    type Entry: Serialize + DeserializeOwned + Sync;
    /// One result, as it is stored.
    type Output: Serialize + DeserializeOwned + Send + Sync;

    /// Reads the inputs and refuses bad settings, before any folder is made for them. Several
    /// plans make a series.
    fn plans(&self, context: &Context) -> Result<Vec<Self::Plan>>;

    /// Whose work a plan is.
    fn subject(plan: &Self::Plan) -> Subject;

    /// The head of a result, and the [`Self::subject`] of the plan that it came from.
    fn heading(output: &Self::Output) -> (&Head, Subject);

    /// After a stop the result is valid, and marked as incomplete.
    fn run(
        plan: &Self::Plan,
        ledger: &Ledger<Self::Entry>,
        context: &Context,
    ) -> Result<Self::Output>;

    /// The journal from which a run would take up this result.
    fn entries(_output: &Self::Output) -> Vec<Self::Entry> {
        Vec::new()
    }

    /// Joins all the shards of one run, each with its name for messages. They are known to be
    /// finished and to agree in their settings.
    fn merge(_shards: &[(&str, &Self::Output)]) -> Result<Self::Output> {
        refuse!("the results of `{}` have no shards", Self::NAME)
    }

    /// Checks what a result claims, and tells `verifier` what it checked and what it trusted. A
    /// claim that is true passes, even if this release would make a stronger one.
    fn verify(output: &Self::Output, verifier: &mut Verifier) -> Result<()>;

    /// Writes a result, or those of a series, for people.
    fn write(outputs: &[&Self::Output], page: &mut Page);

    /// The rows of `summary.csv`, as flat objects.
    fn rows(output: &Self::Output) -> Vec<Value>;

    /// The figures of a result, the main one first. Empty ones are dropped.
    fn figures(_output: &Self::Output) -> Vec<Figure> {
        Vec::new()
    }

    /// The figures that compare the results of a series.
    fn series_figures(_outputs: &[&Self::Output]) -> Vec<Figure> {
        Vec::new()
    }

    /// Writes any further files of a result into its folder.
    fn export(_output: &Self::Output, _folder: &Folder) -> Result<()> {
        Ok(())
    }
}
