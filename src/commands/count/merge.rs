//! Joins the shards of a count.

use super::result::{CountResult, CountRow};
use super::settings::CountSettings;
use crate::commands::shared::check_units;
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::theory::Case;
use dashu_ratio::RBig;
use itertools::Itertools;

fn row(shards: &[&CountResult], n: usize) -> Result<CountRow> {
    let rows = || {
        shards
            .iter()
            .filter_map(|shard| shard.results.iter().find(|row| row.n == n))
    };
    if let Some(whole) = rows().find(|row| row.card.is_some()) {
        return Ok(whole.clone());
    }
    let partials = rows().filter_map(|row| row.partial.as_ref()).collect_vec();
    let (mut done, mut members) = (0usize, RBig::ZERO);
    for partial in &partials {
        done = done.saturating_add(partial.parts_done);
        members += &partial.members.0;
    }
    if members < RBig::ONE || partials.iter().any(|partial| partial.parts != done) {
        refuse!("the shards do not cover the parts of S_{n} once each; run them again");
    }
    Ok(CountRow::exact(shards[0].case(n), Rational(members)))
}

pub fn merge(shards: &[&CountResult]) -> Result<CountResult> {
    let CountResult {
        settings, domain, ..
    } = shards[0];
    Case::new(domain.d as u64, domain.m as u64, 1, settings.readout)?;
    check_units(&settings.n)?;
    Ok(CountResult {
        head: settings.head(true),
        settings: CountSettings {
            shard: None,
            ..settings.clone()
        },
        domain: domain.clone(),
        results: settings.n.iter().map(|&n| row(shards, n)).try_collect()?,
    })
}
