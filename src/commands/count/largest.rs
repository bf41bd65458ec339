//! `count` with `largest`: the greatest size found over all sets of m points, a lower bound on s(m, d, n).

use super::result::{CountResult, CountRow};
use super::settings::CountSettings;
use crate::census::LargestSearch;
use crate::commands::shared::{Verifier, agree, describe_readout, fail};
use crate::control::{Context, Effort};
use crate::domain::Domain;
use crate::error::Result;
use crate::exact::Rational;
use crate::render::{Page, bits, bits_if_any, cells, size};
use crate::store::Folder;
use crate::theory::Case;
use dashu_int::UBig;
use itertools::Itertools;

fn search<'a>(settings: &CountSettings, n: usize, context: &'a Context) -> LargestSearch<'a> {
    LargestSearch {
        n,
        readout: settings.readout,
        seed: settings.seed,
        effort: settings.effort,
        context,
    }
}

pub fn row(
    settings: &CountSettings,
    case: Case,
    start: &Domain,
    context: &Context,
) -> Result<CountRow> {
    let search = search(settings, case.n as usize, context);
    let found = search.run(start)?;
    Ok(CountRow {
        is_greatest: Some(search.is_greatest(&found.card, start.d(), start.m())?),
        points: Some(found.points),
        ..CountRow::exact(case, Rational::integer(found.card))
    })
}

/// Checks each row's points and its claim to be the greatest, and with `lower` counts on them again.
pub fn verify(count: &CountResult, verifier: &Verifier) -> Result<()> {
    let (d, m) = (count.domain.d, count.domain.m);
    let check = |row: &CountRow| {
        let search = LargestSearch {
            effort: Effort::EXACT,
            ..search(&count.settings, row.n, verifier.context)
        };
        let points = row
            .points
            .as_ref()
            .filter(|points| (points.d(), points.m(), points.distinct().m()) == (d, m, m));
        let card = row
            .card
            .as_ref()
            .and_then(|card| UBig::try_from(card.0.clone()).ok());
        let Some((points, card)) = points.zip(card) else {
            fail!("the row needs a size, and {m} distinct points in {d} dimensions");
        };
        if row.is_greatest == Some(true) && !search.is_greatest(&card, d, m)? {
            fail!("nothing proves that no other points have a larger set");
        }
        match verifier.lower {
            true => agree(
                "card",
                &row.card,
                &Some(Rational::integer(search.count(points.clone())?.card)),
            ),
            false => Ok(()),
        }
    };
    count
        .results
        .iter()
        .try_for_each(|row| check(row).map_err(|error| error.about(format!("n = {}", row.n))))
}

/// Each row's points as a table that `points` reads.
pub fn export(count: &CountResult, folder: &Folder) -> Result<()> {
    for row in &count.results {
        if let Some(points) = &row.points {
            let header = (1..=points.d()).map(|axis| format!("x{axis}")).join(",");
            let table = std::iter::once(header).chain(points.lines()).join("\n") + "\n";
            folder.write(&format!("points-n{}.csv", row.n), table.as_bytes())?;
        }
    }
    Ok(())
}

pub fn write(page: &mut Page, counts: &[&CountResult]) {
    let rows = counts.iter().flat_map(|count| {
        count.results.iter().filter_map(|row| {
            let (domain, log2) = (&count.domain, row.log2?);
            let relation = if row.is_greatest? {
                "equal to"
            } else {
                "at least"
            };
            let card = format!("{relation} {}", size(row.card.as_ref(), log2, 24));
            let set = format!(
                "s({}, {}, {}){}",
                domain.m,
                domain.d,
                row.n,
                describe_readout(count.settings.readout)
            );
            Some(cells![
                set,
                card,
                bits(log2),
                bits(row.bounds.counting),
                bits_if_any(row.bounds.theorem_5_1)
            ])
        })
    });
    page.say(
        "s(m, d, n) is the most functions that n units compute on any m points in d dimensions.",
    );
    page.table("<|<largest found|in bits|counting bound|Thm 5.1", rows);
    page.say(
        "Each size is exact on the points that were found, which the result holds and `out` writes as tables. The two bounds \
         are in bits. Equality is proved only on a line, for one unit, and at 2^m.",
    );
}
