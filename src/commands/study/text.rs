//! What the pages of studies begin and end with.

use super::result::Study;
use super::series::Varied;
use crate::commands::shared::{DomainRecord, Shard, describe_readout};
use crate::distance::Reason;
use crate::domain::Shape;
use crate::render::{Page, plural, units};
use itertools::Itertools;

impl DomainRecord {
    /// Such as "64 random points in the plane".
    pub(crate) fn in_words(&self) -> String {
        let (d, m) = (self.d, self.m);
        let space = match d {
            1 => "on a line".into(),
            2 => "in the plane".into(),
            _ => format!("in {d} dimensions"),
        };
        match self.shape {
            Some(Shape::Uniform) => format!("{} {space}", plural(m, "random point")),
            Some(Shape::Cube) => format!("the {m} corners of the {d}-cube"),
            Some(Shape::Moment) => format!("{} of the moment curve {space}", plural(m, "point")),
            Some(shape) => format!("{} of a {shape} {space}", plural(m, "point")),
            None => format!("{} {space}", plural(m, "given point")),
        }
    }
}

/// Says what was measured, on which coordinates, and whether all of it is proved.
pub fn write_opening(page: &mut Page, studies: &[&Study], labellings: &str) {
    let first = studies[0];
    let mut subject = match studies {
        [only] => only.domain.in_words() + describe_readout(only.settings.readout),
        _ if studies.iter().map(|study| &study.domain.sha256).all_equal() => {
            format!(
                "{}, in {} output classes",
                first.domain.in_words(),
                studies.len()
            )
        }
        _ => match Varied::among(studies).others(first).1 {
            nothing if nothing.is_empty() => "several domains".into(),
            shared => format!("several domains ({shared})"),
        },
    };
    subject[..1].make_ascii_uppercase();
    let lists = studies.iter().flat_map(|study| study.lists());
    let samples = lists.flat_map(|list| list.samples).collect_vec();
    let state = match samples.iter().all(|sample| sample.lower == sample.upper) {
        _ if samples.is_empty() => ".",
        true if studies.len() * first.targets() == 1 => ", solved exactly.",
        true => ", all solved exactly.",
        false => ". In a bracket a..b, a is proved and a network achieves b.",
    };
    let coordinates = first.domain.coordinates_in_words().unwrap_or_default();
    page.say(format!("{subject}, {labellings}{state} {coordinates}").trim_end());
}

/// More effort narrows a narrow bracket from both ends. On a wide one it can only find a better
/// network, and only a search over all units can be run to its end.
pub fn write_advice(page: &mut Page, studies: &[&Study]) {
    let (mut narrow, mut wide, mut can_close) = (Vec::new(), false, true);
    // A stopped run needs time, and not effort.
    let finished = studies.iter().filter(|study| study.head.complete);
    for list in finished.flat_map(|study| study.lists()) {
        for sample in list
            .samples
            .iter()
            .filter(|sample| sample.lower < sample.upper)
        {
            let is_searched = matches!(sample.reason, Reason::Covering | Reason::Gates);
            if is_searched || sample.upper - sample.lower <= sample.upper.max(8) / 4 {
                narrow.push(list.n);
                can_close &= is_searched;
            } else {
                wide = true;
            }
        }
    }
    let settings = &studies[0].settings;
    let effort = settings.effort.scale(10.0);
    let ns = narrow
        .iter()
        .flatten()
        .copied()
        .sorted()
        .dedup()
        .collect_vec();
    let parts = [
        (!ns.is_empty()).then(|| units(ns)),
        narrow.contains(&None).then(|| "the least n".into()),
    ];
    let mut sentences = Vec::new();
    if !narrow.is_empty() && !settings.effort.is_exact() {
        let parts = parts.into_iter().flatten().join(" and ");
        let exact = if can_close && !wide {
            "; `exact` searches until a bracket closes"
        } else {
            ""
        };
        sentences.push(format!("To narrow {parts}, give `effort={effort}`{exact}."));
    }
    if wide && !settings.effort.is_exact() {
        sentences.push("On the wide brackets more effort mainly finds better networks, and is unlikely to close them.".into());
    }
    sentences.extend(settings.shard.map(Shard::advice));
    if !sentences.is_empty() {
        page.say(sentences.join(" "));
    }
}
