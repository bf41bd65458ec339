//! What the pages of `explore` and `fit` both end with.

use super::result::Study;
use crate::commands::shared::Shard;
use crate::render::{Page, units};
use itertools::Itertools;

pub fn write_advice(page: &mut Page, studies: &[&Study]) {
    let lists = studies.iter().flat_map(|study| study.lists());
    let open = lists.filter(|list| {
        list.samples
            .iter()
            .any(|sample| sample.lower < sample.upper)
    });
    let open = open.map(|list| list.n).sorted().dedup().collect_vec();
    let ns = open.iter().flatten().copied().collect_vec();
    let parts = [
        (!ns.is_empty()).then(|| units(ns)),
        open.contains(&None).then(|| "the least n".into()),
    ];
    let settings = &studies[0].settings;
    let mut sentences = Vec::new();
    if !open.is_empty() && !settings.effort.is_exact() {
        sentences.push(format!(
            "To narrow {}, give `effort={}`; `exact` searches until a bracket closes.",
            parts.into_iter().flatten().join(" and "),
            settings.effort.scale(10.0)
        ));
    }
    sentences.extend(settings.shard.map(Shard::advice));
    if !sentences.is_empty() {
        page.say(sentences.join(" "));
    }
}
