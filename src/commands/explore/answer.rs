//! The first screen: the measured quantile beside the bounds, and a sentence on each.

use super::verdicts::refutations;
use crate::commands::shared::SizeSource;
use crate::commands::study::{Comparison, Ratio, Study, Varied};
use crate::render::{Page, cells, outwards, percent, plural, units};
use crate::theory::{Bound, Claim, Level, Promises};
use itertools::Itertools;

/// A range of errors on the scale of the run's norm.
fn range(level: Level, low: usize, high: usize) -> String {
    let [low, high] = [low, high].map(|errors| level.distance(errors as f64));
    match level.p {
        1 => outwards(low, high, 0),
        _ if low == high => format!("{low:.1}"),
        _ => outwards(low, high, 1),
    }
}

/// A column of the table: its title in full and in short, and its cell for a row.
type Column = (
    &'static str,
    &'static str,
    Box<dyn Fn(&Comparison) -> String>,
);

fn columns(level: Level, is_series: bool, is_proved: bool) -> Vec<Column> {
    let measured = move |Comparison { summary, .. }: &Comparison| {
        range(level, summary.quantile_lower, summary.quantile_upper)
    };
    let enclosure = move |one: &Comparison| range(level, one.enclosure.least, one.enclosure.most);
    let mut columns: Vec<Column> = vec![
        ("measured", "measured", Box::new(measured)),
        (
            "enclosure of the true value",
            "enclosure",
            Box::new(enclosure),
        ),
    ];
    for (place, bound) in Bound::all(level).into_iter().enumerate() {
        // A series needs the room for what varies.
        if !is_series || bound != Bound::TheoremWithPapersK {
            let (long, short) = bound.names(level);
            columns.push((
                long,
                short,
                Box::new(move |one| one.promises.cells()[place].clone()),
            ));
        }
    }
    if level.p == 1 && (is_series || !is_proved) {
        let looseness = |one: &Comparison| Ratio::text(one.looseness.theorem_3_3);
        columns.push(("looseness of Theorem 3.3", "looseness", Box::new(looseness)));
    }
    if level.p == 1 && is_proved {
        columns.push((
            "mean of the labellings",
            "mean",
            Box::new(|one| one.summary.mean_text()),
        ));
    }
    columns
}

struct Answer<'a> {
    studies: &'a [&'a Study],
    rows: Vec<Comparison<'a>>,
    varied: Varied,
    level: Level,
    is_proved: bool,
}

impl Answer<'_> {
    fn is_series(&self) -> bool {
        self.studies.len() > 1
    }

    fn table(&self, page: &mut Page) {
        let columns = columns(self.level, self.is_series(), self.is_proved);
        let line = |one: &Comparison| {
            let own = columns.iter().map(|(.., cell)| cell(one)).collect();
            [self.varied.cells(one.study), cells![one.row.n], own].concat()
        };
        let across = format!(
            "units n|{}",
            columns.iter().map(|column| column.0).format("|")
        );
        let down = format!(
            "{}n|{}",
            self.varied.header(),
            columns.iter().map(|column| column.1).format("|")
        );
        match self.is_series() {
            true => page.table(&down, self.rows.iter().map(line)),
            false => page.table_either_way(&across, &down, self.rows.iter().map(line)),
        }
    }

    fn place(&self, rows: &[&Comparison]) -> String {
        match rows {
            _ if !self.is_series() => format!("for {}", units(rows.iter().map(|one| one.row.n))),
            [one] => format!("at {}, n = {}", self.varied.words(one.study), one.row.n),
            _ => format!("in {}", plural(rows.len(), "row")),
        }
    }

    /// How far below the truth a true bound lies, where it promises anything.
    fn shortfall(&self, bound: Bound) -> String {
        let floor = |one: &Comparison| one.promises.of(bound).unwrap_or(0.0);
        let (speaking, silent): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|one| floor(one) > 0.0);
        let most_share = |one: &&Comparison| {
            let truth = self.level.distance(one.enclosure.most as f64);
            (100.0 * (1.0 - floor(one) / truth) - 1e-9).ceil().max(0.0) as usize
        };
        let errors = |one: &&Comparison| {
            one.summary
                .quantile_upper
                .saturating_sub(floor(one) as usize)
        };
        let Some((best, worst)) = speaking
            .iter()
            .copied()
            .minmax_by_key(most_share)
            .into_option()
        else {
            return "promises nothing here".into();
        };
        // The quantile of a few samples overstates the true one, and only the enclosure allows for that.
        let has_enough = speaking
            .iter()
            .all(|one| one.summary.quantile_least > Some(0));
        let too_low = if self.is_proved && has_enough && self.level.p == 1 && !self.is_series() {
            let (least, most) = speaking
                .iter()
                .map(errors)
                .minmax()
                .into_option()
                .unwrap_or_default();
            let from = if least < most {
                format!("{least} to ")
            } else {
                String::new()
            };
            format!(
                "{from}{} too low {}",
                plural(most, "error"),
                self.place(&speaking)
            )
        } else if most_share(&best) == most_share(&worst) {
            format!(
                "at most {}% too low {}",
                most_share(&worst),
                self.place(&speaking)
            )
        } else {
            let [best, worst] = [best, worst].map(|one| (most_share(&one), self.place(&[one])));
            format!(
                "at most {}% too low {}, and at most {}% {}",
                best.0, best.1, worst.0, worst.1
            )
        };
        match &silent[..] {
            [] => format!("is {too_low}"),
            _ => format!("is {too_low}. It promises nothing {}", self.place(&silent)),
        }
    }

    fn corollary(&self) -> String {
        let about = self
            .rows
            .iter()
            .filter(|one| one.promises.of(Bound::Corollary).is_some());
        let Some(first) = about
            .map(|one| one.promises)
            .min_by_key(|promises| (promises.case.d, promises.case.n))
        else {
            return "Corollary 6.2 says nothing of an arbitrary output.".into();
        };
        let Promises { case, level, .. } = first;
        let from = |lambda| Claim::COROLLARY_6_2.least_m(case, None, Level { lambda, ..level });
        match from(1.0).zip(from(level.lambda)) {
            Some((at_best, at_lambda))
                if self.rows.iter().all(|one| one.promises.case.m < at_best) =>
            {
                format!(
                    "{}Corollary 6.2 promises nothing below {at_best} points ({at_lambda} at λ = {}).",
                    if case.n > 1 || self.varied.d {
                        "For these d and n, "
                    } else {
                        ""
                    },
                    level.lambda
                )
            }
            _ => format!(
                "Corollary 6.2 holds, and {}.",
                self.shortfall(Bound::Corollary)
            ),
        }
    }

    fn sentences(&self) -> Vec<String> {
        let theorem = self.shortfall(Bound::Theorem);
        let mut sentences = match self.level.p {
            1 => vec![format!("Theorem 3.3 holds. With our k it {theorem}."), self.corollary()],
            _ => vec![
                "As printed for p = 2, Theorem 3.3 and Corollary 6.2 are false: no ℓ₂ distance exceeds 2√m.".into(),
                format!("Theorem 3.3 holds with the threshold √(2(1 − λ)m). Then it {theorem}."),
            ],
        };
        sentences.extend(refutations(self.studies));
        if let [
            Study {
                contrast: Some(relu),
                ..
            },
        ] = self.studies
        {
            sentences.push(format!(
                "For contrast, two ReLU layers make no error, with {} units and {} parameters.",
                relu.size.units, relu.size.parameters
            ));
        }
        sentences
    }

    fn legend(&self) -> String {
        let has_papers_k = self.level.p == 1 && !self.is_series();
        let mut legend = format!(
            "The enclosure has 95% confidence. Theorem 3.3's k counts the functions that n units compute: {}ours is {}.",
            if has_papers_k {
                "the paper's is Theorem 5.1, and "
            } else {
                ""
            },
            sources_of_k(self.studies)
        );
        if self.level.p == 1 && (self.is_series() || !self.is_proved) {
            legend += " Its looseness is (m/2 − its promise) / (m/2 − the true value), which is 1 for a tight bound.";
        }
        legend
    }
}

/// What Theorem 3.3's k is in these studies.
pub fn sources_of_k(studies: &[&Study]) -> String {
    let rows = || studies.iter().flat_map(|study| &study.results);
    let exact = rows().filter(|row| row.k.source == SizeSource::Exact);
    match exact.map(|row| row.n).collect_vec() {
        ns if ns.is_empty() => "the counting bound R".into(),
        ns if ns.len() == rows().count() => "exact".into(),
        _ if studies.len() > 1 => "exact where that is cheap, and else the counting bound R".into(),
        ns => format!("exact for {} and else the counting bound R", units(ns)),
    }
}

pub fn write_answer(page: &mut Page, studies: &[&Study]) {
    let rows = studies
        .iter()
        .flat_map(|study| study.comparisons())
        .collect_vec();
    let answer = Answer {
        studies,
        varied: Varied::among(studies),
        level: studies[0].settings.level,
        is_proved: rows.iter().all(|one| one.summary.is_proved()),
        rows,
    };
    page.say(format!(
        "The {} that {} of labellings force on the best network, and what each bound promises:",
        answer.level.distance_name(),
        percent(answer.level.confidence)
    ));
    answer.table(page);
    page.list(answer.sentences());
    page.say(answer.legend());
}
