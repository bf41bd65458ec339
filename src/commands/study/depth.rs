//! Where depth is proved not to help.
//!
//! A deeper layered network of u hidden units has at most u − 1 in its first layer, and gains
//! nothing from a second layer of one unit. So it is no nearer a target than any function of u − 2
//! units is, and where that is no nearer than u units with a bias, the shallow network is unbeaten.

use super::result::{Study, StudyRow};
use super::series::{Varied, groups};
use crate::network::Readout;
use crate::render::{Figure, Page, Spacing, Style, cells};

/// The targets at one number of hidden units.
#[derive(Debug, PartialEq)]
struct Shares {
    units: usize,
    targets: usize,
    /// Proved: no deeper network is nearer.
    unbeaten: usize,
    /// Proved: some function of two units fewer is nearer. It may need more than two units.
    exposed: usize,
}

impl Shares {
    /// `any` may have more than two units fewer only at a loss: its lower ends hold for fewer.
    fn new(shallow: &StudyRow, any: &StudyRow) -> Self {
        let pairs = || shallow.samples.iter().zip(&any.samples);
        let is_tight = any.n + 2 == shallow.n;
        Self {
            units: shallow.n,
            targets: pairs().count(),
            unbeaten: pairs()
                .filter(|(shallow, any)| any.lower >= shallow.upper)
                .count(),
            exposed: pairs()
                .filter(|(shallow, any)| is_tight && any.upper < shallow.lower)
                .count(),
        }
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.targets as f64
    }
}

/// For each domain that was studied with a bias and with any output: the first study, and the
/// tallies from three units on.
fn comparisons<'a>(studies: &[&'a Study]) -> Vec<(&'a Study, Vec<Shares>)> {
    let compare = |group: Vec<&'a Study>| {
        let of = |readout| group.iter().find(|study| study.settings.readout == readout);
        let (shallow, any) = (*of(Readout::Bias)?, *of(Readout::Any)?);
        let tally = |row: &StudyRow| {
            let first_layer = any.results.iter().find(|any| any.n + 2 >= row.n)?;
            Some(Shares::new(row, first_layer)).filter(|tally| tally.targets > 0)
        };
        let rows = shallow.results.iter().filter(|row| row.n >= 3);
        Some((shallow, rows.filter_map(tally).collect()))
    };
    groups(studies, Varied::READOUT)
        .into_iter()
        .filter_map(compare)
        .collect()
}

pub fn write_depth(page: &mut Page, studies: &[&Study]) {
    let varied = Varied {
        readout: false,
        ..Varied::among(studies)
    };
    let mut rows = Vec::new();
    for (study, tallies) in comparisons(studies) {
        for tally in tallies {
            // Rounded down, so that only "all" is 100%.
            let percent = |count| format!("{}%", (1000 * count / tally.targets) as f64 / 10.0);
            let undecided = tally.targets - tally.unbeaten - tally.exposed;
            let own = cells![
                tally.units,
                percent(tally.unbeaten),
                percent(tally.exposed),
                percent(undecided)
            ];
            rows.push([varied.cells(study), own].concat());
        }
    }
    if rows.is_empty() {
        return;
    }
    let header = "hidden units u|depth cannot help|depth may help|undecided";
    page.table(&format!("{}{header}", varied.header()), rows);
    page.say(
        "These are shares of the labellings. \"Cannot help\" means that no deeper layered network of u hidden \
         units makes fewer errors than the best shallow one with a bias.",
    );
    page.details(|page| {
        page.say(
            "That is proved where no function of u − 2 units is nearer than u units with a bias. Depth may help \
             where such a function is nearer, though two more units may not compute it. With fewer than three \
             units it never helps. The command `lbexplore depth` searches for deeper networks.",
        );
    });
}

pub fn depth_figure(studies: &[&Study]) -> Figure {
    let varied = Varied {
        readout: false,
        ..Varied::among(studies)
    };
    let title = format!(
        "Where depth cannot help: {}",
        Varied {
            readout: true,
            ..varied
        }
        .others(studies[0])
        .1
    );
    let (x, y) = (
        ("hidden units u", Spacing::Whole),
        ("share of targets", Spacing::FromZero),
    );
    let mut figure = Figure::new("depth", title, x, y);
    let comparisons = comparisons(studies);
    for (index, (study, tallies)) in comparisons.iter().enumerate() {
        let bar = |tally: &Shares| {
            let unbeaten = tally.share(tally.unbeaten);
            (tally.units as f64, unbeaten)
        };
        let label = match comparisons.len() {
            1 => "proved".into(),
            _ => varied.words(study),
        };
        figure = figure.curve(label, Style::nth(index), tallies.iter().map(bar));
    }
    figure.caption(
        "The share of targets on which it is proved that no deeper layered network of u hidden units is \
         nearer than the shallow one with a bias. On the others the question is open.",
    )
}
