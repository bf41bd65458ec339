//! The networks of the class `any`, written out as signum networks with two hidden layers.

use super::result::Study;
use crate::error::Result;
use crate::store::Folder;
use itertools::Itertools;
use serde_json::json;

pub const TWO_LAYERS: &str = "two-layers.json";

pub fn export_layers(study: &Study, folder: &Folder) -> Result<()> {
    if study.settings.readout.is_weighted_sum() {
        return Ok(());
    }
    let own = study.lists().filter(|list| !list.control);
    let networks = own.flat_map(|list| {
        list.samples.iter().map(move |sample| {
            json!({"n": list.n, "index": sample.index, "network": sample.network.layered()})
        })
    });
    folder.write_json(TWO_LAYERS, &networks.collect_vec())
}
