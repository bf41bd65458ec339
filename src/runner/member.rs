//! One result of any command, with its command's type erased.

use crate::commands::shared::{Definition, Subject, Verifier};
use crate::error::Result;
use crate::render::{Figure, Page};
use crate::store::{Folder, Head, RunFacts, from_json};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use std::any::Any;
use std::io::Write;
use std::sync::Arc;

/// The result for one domain. Where a method takes `all`, those are the results of its record, this
/// one among them.
pub trait Member: Send + Sync {
    fn output(&self) -> &dyn Any;
    fn heading(&self) -> (&Head, Subject);
    fn entries(&self) -> Vec<Box<RawValue>>;
    fn verify(&self, verifier: &mut Verifier) -> Result<()>;
    fn rows(&self) -> Vec<Value>;
    fn export(&self, folder: &Folder) -> Result<()>;
    fn merge(&self, shards: &[(&str, &dyn Member)]) -> Result<Arc<dyn Member>>;
    fn write(&self, all: &[Arc<dyn Member>], page: &mut Page);
    fn figures(&self, all: &[Arc<dyn Member>]) -> Vec<Figure>;
    /// `series` is the head of a record that has several results.
    fn write_json(
        &self,
        all: &[Arc<dyn Member>],
        series: Option<&Head>,
        run: Option<&RunFacts>,
        out: &mut dyn Write,
    ) -> serde_json::Result<()>;
}

struct OutputOf<C: Definition>(C::Output);

pub fn erased<C: Definition>(output: C::Output) -> Arc<dyn Member> {
    Arc::new(OutputOf::<C>(output))
}

/// Reads the JSON of one result.
pub type MemberReader = fn(&str) -> Result<Arc<dyn Member>>;

pub const fn reader<C: Definition>() -> (&'static str, MemberReader) {
    (C::NAME, |json| from_json(json).map(erased::<C>))
}

#[derive(Serialize)]
struct WithFacts<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<&'a RunFacts>,
}

#[derive(Serialize)]
struct Series<'a, T> {
    #[serde(flatten)]
    head: &'a Head,
    studies: Vec<T>,
}

impl<C: Definition> OutputOf<C> {
    fn typed(member: &dyn Member) -> &C::Output {
        member
            .output()
            .downcast_ref()
            .expect("the results are of one command")
    }

    fn all_typed(all: &[Arc<dyn Member>]) -> Vec<&C::Output> {
        all.iter().map(|member| Self::typed(&**member)).collect()
    }
}

impl<C: Definition> Member for OutputOf<C> {
    fn output(&self) -> &dyn Any {
        &self.0
    }

    fn heading(&self) -> (&Head, Subject) {
        C::heading(&self.0)
    }

    fn entries(&self) -> Vec<Box<RawValue>> {
        let raw = |entry| to_raw_value(&entry).expect("entries have only text keys");
        C::entries(&self.0).into_iter().map(raw).collect()
    }

    fn verify(&self, verifier: &mut Verifier) -> Result<()> {
        C::verify(&self.0, verifier)
    }

    fn rows(&self) -> Vec<Value> {
        C::rows(&self.0)
    }

    fn export(&self, folder: &Folder) -> Result<()> {
        C::export(&self.0, folder)
    }

    fn merge(&self, shards: &[(&str, &dyn Member)]) -> Result<Arc<dyn Member>> {
        let typed = shards
            .iter()
            .map(|&(name, shard)| (name, Self::typed(shard)));
        C::merge(&typed.collect_vec()).map(erased::<C>)
    }

    fn write(&self, all: &[Arc<dyn Member>], page: &mut Page) {
        C::write(&Self::all_typed(all), page);
    }

    fn figures(&self, all: &[Arc<dyn Member>]) -> Vec<Figure> {
        match all {
            [_] => C::figures(&self.0),
            _ => C::series_figures(&Self::all_typed(all)),
        }
    }

    fn write_json(
        &self,
        all: &[Arc<dyn Member>],
        series: Option<&Head>,
        run: Option<&RunFacts>,
        out: &mut dyn Write,
    ) -> serde_json::Result<()> {
        let Some(head) = series else {
            return serde_json::to_writer(
                out,
                &WithFacts {
                    result: &self.0,
                    run,
                },
            );
        };
        let result = Series {
            head,
            studies: Self::all_typed(all),
        };
        serde_json::to_writer(out, &WithFacts { result, run })
    }
}
