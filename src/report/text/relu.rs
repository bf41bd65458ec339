//! The pages of the `relu` commands.

use super::page::*;
use crate::record::{Approximate, Checked, Contrast, Costs, Memorise, Train};
use itertools::Itertools;

pub fn memorise(page: &mut Page, result: &Memorise) {
    let row = |index: usize, lemma: &str, one: &Checked| {
        let (holds, margin) = (
            if one.holds_in_f64 { "yes" } else { "NO" },
            one.margin_in_f64
                .map_or("overflow".into(), |margin| format!("{margin:.6}")),
        );
        cells![
            index,
            lemma,
            one.size.widths.iter().join(", "),
            one.size.units,
            one.size.parameters,
            one.errors,
            one.margin,
            holds,
            margin
        ]
    };
    page.say(describe(&result.domain));
    page.table(
        "target|<network|widths|units|parameters|errors|margin|holds in f64|f64 margin",
        result.results.iter().flat_map(|one| {
            [
                row(one.index, "Lemma 2.2", &one.deep),
                row(one.index, "Lemma 2.1", &one.control),
            ]
        }),
    );
    page.say("Errors and the margin, the least of output × label, are exact. --out exports each network as JSON and as safetensors.");
}

pub fn contrast(page: &mut Page, result: &Contrast) {
    let points = result
        .results
        .iter()
        .flat_map(|row| row.sizes.iter().map(|point| (row.d, point)));
    let rows = points.filter(|(_, point)| {
        point.search.is_some() || point.m.is_power_of_two() && point.m.ilog2() % 4 == 0
    });
    page.table(
        "d|m|signum, at least|signum, by search|one ReLU layer|two ReLU layers",
        rows.map(|(d, point)| {
            let search = point
                .search
                .as_ref()
                .and_then(|search| search.summary)
                .map_or(String::new(), |summary| mean(&summary));
            cells![
                d,
                point.m,
                point.counting,
                search,
                point.one_layer.units,
                point.two_layers.units
            ]
        }),
    );
    let crossovers = result
        .results
        .iter()
        .filter_map(|row| Some(format!("m = {} for d = {}", row.crossover?, row.d)))
        .join(", ");
    page.say(format!(
        "These are hidden units for a perfect fit. \"At least\" holds for 95% of targets, by counting. Two ReLU layers have fewer \
         units than that from {crossovers}: crossovers at the latest. They save no parameters, and the activation differs too."
    ));
}

pub fn approximate(page: &mut Page, result: &Approximate) {
    let (settings, holder) = (&result.settings, result.settings.holder);
    page.say(format!(
        "{} on [0, 1]^{}, ν = {}, α = {}",
        settings.function, settings.d, holder.nu, holder.alpha
    ));
    page.table(
        "N|widths|L¹ error|of it on strips|bound|sup outside strips|f64 drift",
        result.results.iter().map(|row| {
            let [l1, strips, sup, drift] = [
                row.errors.l1_error,
                row.errors.l1_error_on_strips,
                row.errors.sup_error,
                row.errors.float_drift,
            ]
            .map(|error| format!("{error:.2e}"));
            cells![
                row.n,
                row.size.widths.iter().join(", "),
                l1,
                strips,
                row.bound
                    .map_or("none".into(), |bound| format!("{bound:.2e}")),
                sup,
                drift
            ]
        }),
    );
    let over = result
        .results
        .iter()
        .filter(|row| row.bound.is_some_and(|bound| row.errors.l1_error > bound))
        .map(|row| row.n)
        .join(", ");
    let premise = if result.results.iter().any(|row| row.bound.is_none()) {
        let ratio = short(result.steepest_ratio);
        format!(
            "The function breaks the given ν and α: two samples need ν ≥ {ratio}, so Theorem 3.1 gives no bound. Raise --nu or lower --alpha."
        )
    } else if over.is_empty() {
        "Every error is within Theorem 3.1's bound. The errors are measured at seeded points, not proved.".into()
    } else {
        format!(
            "The measured error is ABOVE the bound at N = {over}: the function may break ν and α between the samples, or rounding may dominate."
        )
    };
    let rate = -2.0 * holder.alpha / settings.d as f64;
    page.say(
        premise
            + &result.slope.map_or(String::new(), |slope| {
                format!(" The fitted slope is {slope:.2}, beside the theorem's {rate:.2}.")
            }),
    );
}

pub fn train(page: &mut Page, result: &Train) {
    let protocol = &result.settings;
    page.say(format!(
        "{}: {} functions, {} steps, batches of {}",
        if protocol.is_full() {
            "The paper's full protocol"
        } else {
            "A REDUCED protocol (the paper has 50 functions, 20000 steps and batches of 10000)"
        },
        result.results.first().map_or(0, |row| row.errors.len()),
        protocol.steps,
        protocol.batch
    ));
    page.table(
        "table|depth|width|parameters|trained|constructed|the paper",
        result.results.iter().map(|row| {
            let one = row.architecture;
            let [trained, constructed, paper] =
                [row.trained_error, row.constructed_error, one.paper_error]
                    .map(|error| format!("{error:.2e}"));
            cells![
                one.table,
                one.depth,
                one.width,
                row.parameters,
                trained,
                constructed,
                paper
            ]
        }),
    );
    page.say(format!(
        "All three are mean squared errors, averaged over the best 80% of functions. The constructed network is Theorem 3.1's, with \
         two hidden layers of at most that width. Answering 0 would score {}. The paper's functions are other draws, of a scale \
         that it does not state.",
        short(result.mean_square)
    ));
}

pub fn cost(page: &mut Page, result: &Costs) {
    page.say(format!(
        "One training step at d = {}, α = {}, L = {}",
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
