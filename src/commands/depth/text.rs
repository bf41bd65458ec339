//! The two depths side by side.

use super::result::{DepthResult, DepthSample, DepthSummary};
use crate::commands::shared::{Shard, describe};
use crate::depth::{Basis, Sizes};
use crate::render::{Page, cells, percent, plural};
use itertools::Itertools;

const VERDICTS: &str = "depth helps|cannot|open";

/// An open bracket is rounded outwards, so that it still holds.
fn means(summary: &DepthSummary) -> [String; 2] {
    let digits = if summary.samples == 1 { 0 } else { 2 };
    let (lower, upper) = (summary.mean_shallow_lower, summary.mean_shallow_upper);
    let [low, high] = [
        (lower * 100.0 + 1e-6).floor(),
        (upper * 100.0 - 1e-6).ceil(),
    ]
    .map(|end| end / 100.0);
    let shallow = match lower == upper {
        true => format!("{upper:.digits$}"),
        false => format!("{:.digits$}..{high:.digits$}", low),
    };
    [shallow, format!("{:.digits$}", summary.mean_upper)]
}

fn verdicts(summary: &DepthSummary) -> Vec<String> {
    cells![summary.helps, summary.cannot, summary.open]
}

fn write_errors(page: &mut Page, depths: &[&DepthResult]) {
    let is_series = depths.len() > 1;
    let rows = depths.iter().flat_map(|depth| {
        depth.results.iter().filter_map(move |row| {
            let (summary, domain) = (row.summary?, is_series.then(|| describe(&depth.domain)));
            let cells = domain
                .into_iter()
                .chain(cells![row.n])
                .chain(means(&summary));
            Some(cells.chain(verdicts(&summary)).collect_vec())
        })
    });
    let domain = if is_series { "<domain|" } else { "" };
    let header = format!("{domain}hidden units|errors of one layer|of two, as found|{VERDICTS}");
    page.table(&header, rows);
}

fn write_units(page: &mut Page, depths: &[&DepthResult]) {
    let row = |depth: &&DepthResult| {
        let until = depth.until.as_ref()?;
        let (summary, counting) = (until.summary?, until.counting);
        let counting = counting.map_or("-".into(), |units| units.to_string());
        let [shallow, deep] = means(&summary);
        let own = cells![
            describe(&depth.domain),
            counting,
            shallow,
            deep,
            summary.most_upper
        ];
        Some([own, verdicts(&summary)].concat())
    };
    let settings = &depths[0].settings;
    let Some(errors) = settings.until else {
        return;
    };
    let allowed = match (settings.until_percent, errors) {
        (Some(share), _) => format!("at most {share}% of errors"),
        (None, 0) => "no error".into(),
        (None, _) => format!("at most {}", plural(errors, "error")),
    };
    let counting = match settings.is_random() {
        true => format!(
            " By counting, one layer needs so many for {} of labellings.",
            percent(settings.level.confidence)
        ),
        false => String::new(),
    };
    page.say(format!("Hidden units for {allowed}.{counting}"));
    let header = format!("<domain|counting|one layer|two, as found|at most|{VERDICTS}");
    page.table(&header, depths.iter().filter_map(row));
}

/// What the two depths achieve on a sample where depth helps.
pub fn witness_in_words(n: Option<usize>, sample: &DepthSample) -> String {
    let (widths, least) = (sample.widths(), sample.shallow.lower);
    match n {
        Some(n) => format!(
            "{widths} units make {}, and {n} in one layer at least {least}",
            plural(sample.upper, "error")
        ),
        None => format!("{widths} units are enough, and one layer needs at least {least}"),
    }
}

fn sizes_in_words(depth: &DepthResult, sizes: Sizes) -> String {
    // Whole powers, rounded outwards, unless they would hide the gap.
    let is_narrow = sizes.two_layers_log2.floor() <= sizes.one_layer_log2.floor() + 1.0;
    let steps = if is_narrow { 1e3 } else { 1.0 };
    let (units, m) = (sizes.units, (sizes.two_layers_log2 * steps).floor() / steps);
    let fewer = format!(
        "fewer than 2^{}",
        ((sizes.one_layer_log2 * steps).floor() + 1.0) / steps
    );
    let all = format!("{units} hidden units compute all 2^{m} labellings in two layers");
    let place = depth.domain.in_words();
    match sizes.basis {
        Basis::MissedTarget { index } => {
            let mut samples = depth.until.iter().flat_map(|until| &until.samples);
            let missed = samples.find(|sample| sample.index == index);
            let missed = missed.map_or("a labelling".into(), DepthSample::in_words);
            format!(
                "Two layers give the larger set. Proved on {place}: {all}, and in one layer they miss {missed}."
            )
        }
        Basis::Samples { fitted, confidence } => format!(
            "Two layers give the larger set, at {} confidence. On {place}, {units} hidden units in two layers fit {fitted} of \
             {}, and so at least 2^{m} in all. In one layer they compute {fewer}.",
            percent(confidence),
            depth.view().targets_in_words()
        ),
        _ => format!(
            "Two layers give the larger set. Proved on {place}: {all}, and in one layer {fewer}."
        ),
    }
}

fn answer(depths: &[&DepthResult]) -> String {
    let sizes = depths
        .iter()
        .filter_map(|depth| Some((*depth, depth.until.as_ref()?.sizes?)));
    let by_strength = |(_, sizes): &(_, Sizes)| matches!(sizes.basis, Basis::Samples { .. });
    if let Some((depth, sizes)) = sizes.min_by_key(by_strength) {
        return sizes_in_words(depth, sizes);
    }
    let witness = depths
        .iter()
        .find_map(|depth| Some((depth, depth.witness()?)));
    let finding = match witness {
        Some((depth, (n, sample))) => {
            let place = (depths.len() > 1).then(|| format!(" ({})", describe(&depth.domain)));
            let (name, place) = (sample.in_words(), place.unwrap_or_default());
            format!(
                "Depth helps on {name}{place}: {}.",
                witness_in_words(n, sample)
            )
        }
        None => "No labelling here is shown to gain from depth.".into(),
    };
    finding + " That says nothing about which set is larger."
}

pub fn write(page: &mut Page, depths: &[&DepthResult]) {
    let first = depths[0];
    let labellings = first.view().targets_in_words();
    let subject = match depths {
        [only] => format!("{}, {labellings}", only.domain.in_words()),
        _ => format!("{} domains, {labellings} on each", depths.len()),
    };
    let coordinates = first.domain.coordinates_in_words().unwrap_or_default();
    let opening = format!(
        "One hidden layer against two: {subject}. In a bracket a..b, a is proved and a network achieves b. {coordinates}"
    );
    page.say(opening.trim_end());
    write_errors(page, depths);
    write_units(page, depths);
    page.say(answer(depths));
    if let Some(advice) = first.settings.shard.map(Shard::advice) {
        page.say(advice);
    }
    page.details(|page| {
        page.say(
            "Errors and units are means, and the last three columns count labellings. Both outputs have a bias. Depth helps \
             where the two-layer network is below one layer's proven lower end. It cannot where it is proved that no function of \
             two units fewer beats the shallow network: then no deeper layered network does. The two-layer networks come \
             from a heuristic, so better ones may exist.",
        );
        let sizes = depths.iter().filter_map(|depth| Some(sizes_in_words(depth, depth.until.as_ref()?.sizes?)));
        page.list(sizes.skip_while(|_| depths.len() == 1));
    });
}
