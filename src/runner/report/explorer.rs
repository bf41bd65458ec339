//! The report's explorer for points in the plane: its markup, and the data that `explorer.js` draws.

use crate::commands::study::{Sample, Study};
use crate::render::plural;
use html_escape::encode_text;
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_POINTS: usize = 4_096;
const MOST_UNITS: usize = 256;
/// The targets that do not fit are left out.
const MOST_BYTES: usize = 1_000_000;

/// The target at `place` with its network at each n, and then that of `until`.
fn target(study: &Study, place: usize) -> Option<Value> {
    let rows = study.results.iter().map(|row| (Some(row.n), &row.samples));
    let lists = rows.chain(study.until.iter().map(|until| (None, &until.samples)));
    let samples = lists.filter_map(|(n, samples)| Some((n, samples.get(place)?)));
    let samples = samples.filter(|(_, sample)| sample.network.units.len() <= MOST_UNITS);
    let samples = samples.collect_vec();
    let step = |(n, sample): &(Option<usize>, &Sample)| json!({"n": n, "lower": sample.lower, "upper": sample.upper, "network": sample.network});
    let (_, first) = samples.first()?;
    let name = first.name.clone();
    Some(json!({
        "name": name.unwrap_or_else(|| format!("target {}", first.index)),
        "labels": first.target.as_ref()?,
        "steps": samples.iter().map(step).collect_vec(),
    }))
}

/// The section, if the study is in the plane and small enough to draw. Without scripts it is hidden.
pub fn explorer(study: &Study) -> Option<String> {
    let points = study.domain.points.as_ref()?;
    if points.d() != 2 || points.m() > MOST_POINTS {
        return None;
    }
    let points = json!(points).to_string();
    let mut room = MOST_BYTES.checked_sub(points.len())?;
    let fits = |target: &String| {
        room = room.saturating_sub(target.len());
        room > 0
    };
    let targets = (0..study.targets()).filter_map(|place| Some(target(study, place)?.to_string()));
    let targets = targets.take_while(fits).collect_vec();
    let left_out = match study.targets() - targets.len() {
        _ if targets.is_empty() => return None,
        0 => String::new(),
        count => format!(
            " To keep this file small, it leaves out {}.",
            plural(count, "target")
        ),
    };
    // In JSON a `<` can only be in a string, where its escape cannot end the script.
    let scene = format!(r#"{{"points":{points},"targets":[{}]}}"#, targets.join(","));
    let scene = scene.replace('<', "\\u003c");
    let [x, y] = [0, 1].map(|axis| encode_text(&study.domain.column(axis)).into_owned());
    let script = include_str!("explorer.js");
    Some(format!(
        r#"<section id="explorer" hidden>
<h2>Explore the networks</h2>
<div class="controls">
<label>Labelling <select id="target"></select></label>
<label>Units <input id="units" type="range" min="1" step="1"><span id="n"></span></label>
</div>
<output id="verdict"></output>
<figure>
<svg id="plane" viewBox="0 0 600 600" role="img" aria-label="The points, and the lines and regions of the network">
<path id="regions"/><path id="lines"/><path id="positive"/><path id="negative"/><path id="wrong"/>
</svg>
<figcaption>Discs are labelled +1 and triangles −1, with {x} to the right and {y} upwards. Each line is a unit, the
network says +1 in the shaded region, and its errors are ringed.{left_out}</figcaption>
</figure>
</section>
<script id="scene" type="application/json">{scene}</script>
<script>{script}</script>
"#
    ))
}
