//! The table of the cost model.

use super::model::CostsResult;
use crate::render::{Page, cells, large, short};

pub fn write(page: &mut Page, result: &CostsResult) {
    page.say(format!(
        "The cost of one training step by the model of Shen, Yang and Zhang, at d = {}, α = {}, L = {}:",
        result.settings.d, result.settings.alpha, result.settings.depth
    ));
    page.table(
        "N|cores|<network|error|weights|nodes|t shared|t distrib.|mem/core",
        result.results.iter().map(|cost| {
            let sizes = [
                cost.accuracy,
                cost.weights,
                cost.nodes,
                cost.shared_time,
                cost.distributed_time,
                cost.memory_per_core,
            ];
            [
                cells![large(cost.n), large(cost.cores), cost.architecture],
                sizes.map(short).into(),
            ]
            .concat()
        }),
    );
    page.say(
        "These are orders of growth, with every hidden constant set to 1, and not seconds or bytes: the time with shared memory \
         (Eq. 3.9) and distributed memory (Eq. 3.10), the weights (Eq. 3.11), and the memory of each core (Eq. 3.12).",
    );
}
