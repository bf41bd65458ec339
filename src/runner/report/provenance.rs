//! What a report says of how its result was made, and of how to verify and cite it.

use super::blocks::tagged;
use crate::runner::record::Record;
use serde::Deserialize;
use serde_json::Value;

/// The settings of a result, or of the first in a series.
fn settings(record: &Record) -> Option<String> {
    #[derive(Deserialize)]
    struct Outline {
        settings: Option<Value>,
        #[serde(default)]
        studies: Vec<Outline>,
    }
    let outline: Outline = serde_json::from_str(&record.to_json()).ok()?;
    let first = outline.studies.into_iter().next();
    let settings = outline
        .settings
        .or(first.and_then(|first| first.settings))?;
    serde_json::to_string_pretty(&settings).ok()
}

pub fn making(record: &Record) -> String {
    let head = record.head();
    let (version, name) = (&head.version, &head.command);
    let Some(line) = record.run_facts().and_then(|run| run.command_line.as_ref()) else {
        let words = format!("lbexplore {version} ran {name} with these settings:");
        return tagged("p", &words) + &tagged("pre", &settings(record).unwrap_or_default());
    };
    let shard = record.members[0].heading().1.shard;
    let shard = shard.map_or(String::new(), |(shard, _)| format!(" --shard {shard}"));
    let words = format!(
        "By lbexplore {version}, with this command. Flags that change no result are left out."
    );
    tagged("p", &words) + &tagged("pre", &format!("{line}{shard}"))
}

pub fn verifying(has_lower_ends: bool) -> String {
    let words = "The whole result is in result.json, which was written beside this file. This command \
                 checks what it claims, and says what it had to take on trust:";
    let own = tagged("p", words) + &tagged("pre", "lbexplore verify result.json --lower");
    if !has_lower_ends {
        return own;
    }
    let words = "Each distance is a bracket: a proven lower end, and an upper end that a stored network \
                 achieves. This one writes the proofs of the lower ends, for checking without \
                 lbexplore as its docs/certificates.md describes:";
    own + &tagged("p", words) + &tagged("pre", "lbexplore certify result.json --out proofs")
}

pub fn citing(record: &Record) -> String {
    let works = [
        &format!(
            "The lbexplore developers. lbexplore, version {}.",
            record.head().version
        ),
        "Věra Kůrková and Marcello Sanguineti. Probabilistic lower bounds for approximation by \
         shallow perceptron networks. Neural Networks 91 (2017), 34–41.",
        "Zuowei Shen, Haizhao Yang and Shijun Zhang. Nonlinear approximation via compositions. \
         Neural Networks 119 (2019), 74–84.",
    ];
    format!(
        "<p>Please cite the software, and the two papers that it measures.</p>\n<ul>\n{}</ul>\n",
        works.map(|work| tagged("li", work)).concat()
    )
}
