//! What one command asks for, and where its files go by default.

use itertools::Itertools;
use lbexplore::Result;
use lbexplore::internal::{Identity, Job, Source, format_list, sha256};
use std::path::{Path, PathBuf};

/// A longer list is named by its hash.
const NAME_CHARACTERS: usize = 40;

/// Several jobs make a series.
pub struct Request {
    pub jobs: Vec<Job>,
    /// Where the files go without `--out`.
    pub default_folder: Option<PathBuf>,
    /// Where `count --list` writes.
    pub list: Option<PathBuf>,
}

fn short_hash(text: &str) -> String {
    sha256([text])[..8].into()
}

fn shortened(text: String) -> String {
    if text.len() > NAME_CHARACTERS {
        short_hash(&text)
    } else {
        text
    }
}

impl Request {
    pub fn new(jobs: Vec<Job>) -> Result<Self> {
        jobs.iter().try_for_each(Job::check)?;
        Ok(Self {
            jobs,
            default_folder: None,
            list: None,
        })
    }

    pub fn identity(&self) -> Identity {
        match &self.jobs[..] {
            [job] => job.identity(),
            jobs => Identity::of_series(jobs.iter().map(Job::identity)),
        }
    }

    /// Gives the request a folder that a run with more samples or effort finds again.
    pub fn saved_if(self, is_saved: bool) -> Self {
        Self {
            default_folder: self
                .name()
                .filter(|_| is_saved)
                .map(|name| Path::new("results").join(name)),
            ..self
        }
    }

    fn name(&self) -> Option<String> {
        let (command, n, seed, until, shard) = match self.jobs.first()? {
            Job::Count(settings, _) => (
                Some("count".into()),
                &settings.n,
                settings.seed,
                None,
                settings.shard,
            ),
            Job::Study(plan) => {
                let (settings, targets) = (&plan.settings, &plan.settings.targets);
                let fit = || {
                    format!(
                        "fit-{}",
                        short_hash(&serde_json::json!([targets, settings.null]).to_string())
                    )
                };
                (
                    (*targets != Source::Random).then(fit),
                    &settings.n,
                    settings.seed,
                    settings.until,
                    settings.shard,
                )
            }
            _ => return None,
        };
        let units = format_list(n.iter().map(|&n| n as u64))
            .replace("..", "-")
            .replace(',', "_");
        let mut labels = self.jobs.iter().map(Job::label);
        let first = labels.next()?;
        let parts = [
            command,
            Some(first),
            (self.jobs.len() > 1).then(|| format!("and-{}", shortened(labels.join("-")))),
            (!n.is_empty()).then(|| format!("n{}", shortened(units))),
            until.map(|errors| format!("until{errors}")),
            Some(format!("seed{seed}")),
            shard.map(|shard| shard.label()),
        ];
        Some(parts.into_iter().flatten().join("-"))
    }
}
