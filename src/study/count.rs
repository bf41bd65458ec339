//! `count`: the size of S_n by formula, by listing, or by estimate.

use crate::census::{Histogram, Listing, estimate, size_without_listing};
use crate::control::{Context, in_order};
use crate::domain::Target;
use crate::error::{Error, Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::record::{
    Command, Count, CountRow, CountSettings, DomainRecord, Entry, Head, Input, Ledger,
    PartialCount, Shard,
};
use crate::theory::{Case, Floors, Level, log2_of};
use dashu_int::UBig;
use hashbrown::HashMap;
use itertools::Itertools;
use std::f64::consts::LN_2;

/// The seconds of a typical core that each shard may spend on one n, at effort 1.
const LISTING_SECONDS: f64 = 3600.0;
/// A listing that takes longer than this is announced.
const LONG_SECONDS: f64 = 3.0;

pub fn check(settings: &CountSettings, input: &Input) -> Result<()> {
    if settings.n.iter().any(|n| !(1..=limits::UNITS).contains(n)) {
        refuse!(
            "the number of units is out of range; give --n from 1 to {}",
            limits::UNITS
        );
    }
    if settings.shard.is_some() && (settings.histogram || settings.estimate) {
        refuse!("--histogram and --estimate cannot be split into shards; drop --shard");
    }
    if settings.histogram {
        Histogram::check_size(input.domain.m())
    } else {
        Ok(())
    }
}

impl CountRow {
    fn unknown(domain: &DomainRecord, n: usize) -> Self {
        Self {
            n,
            card: None,
            log2: None,
            floor: None,
            estimate: None,
            estimated_floor: None,
            partial: None,
            bounds: case(domain, n).size_bounds(),
            histogram: None,
            covering_radius: None,
            hardest: None,
        }
    }

    pub(super) fn exact(domain: &DomainRecord, n: usize, card: Rational) -> Self {
        let log2 = log2_of(&card);
        Self {
            card: Some(card),
            log2: Some(log2),
            floor: Some(floors(domain, n, log2)),
            ..Self::unknown(domain, n)
        }
    }
}

fn case(domain: &DomainRecord, n: usize) -> Case {
    Case {
        d: domain.d as u64,
        m: domain.m as u64,
        n: n as u64,
    }
}

fn floors(domain: &DomainRecord, n: usize, log2: f64) -> Floors {
    Floors::with_size(case(domain, n), Some(log2 * LN_2), Level::default())
}

struct Counter<'a> {
    settings: &'a CountSettings,
    input: &'a Input,
    ledger: &'a Ledger<'a>,
    context: &'a Context,
}

/// How one row will be had.
enum Route {
    Ready(Box<CountRow>),
    Listing(Box<Listing>),
    Estimate,
    /// Only if a smaller n already gives every function; otherwise this is the error.
    Forced(Error),
}

impl Counter<'_> {
    fn listing(&self, n: usize) -> Result<Listing> {
        let shards = self.settings.shard.map_or(1, |shard| shard.count);
        Listing::new(
            &self.input.domain,
            n,
            self.settings.effort.limit(LISTING_SECONDS) * shards as f64,
            self.context,
        )
    }

    fn route(&self, n: usize) -> Result<Route> {
        let CountSettings {
            effort,
            histogram,
            estimate,
            ..
        } = *self.settings;
        for entry in &self.ledger.finished {
            if let Entry::Row { effort: spent, row } = entry
                && row.n == n
                && (!estimate || *spent == effort)
            {
                return Ok(Route::Ready(row.clone()));
            }
        }
        if estimate {
            return Ok(Route::Estimate);
        }
        if !histogram
            && let Some(card) = size_without_listing(&self.input.domain, n, effort, self.context)?
        {
            return Ok(Route::Ready(Box::new(CountRow::exact(
                &self.input.record,
                n,
                Rational::integer(card),
            ))));
        }
        match self.listing(n) {
            Err(error @ Error::OutOfReach(_)) => Ok(Route::Forced(error)),
            listing => Ok(Route::Listing(Box::new(listing?))),
        }
    }

    fn announce(&self, n: usize, listing: &Listing) {
        let (forecast, shards) = (
            listing.forecast(),
            self.settings.shard.map_or(1, |shard| shard.count),
        );
        if forecast.seconds > LONG_SECONDS {
            self.context.progress.note(&format!(
                "S_{n}: expecting up to {:.1e} members in {} parts, and about {:.0} s of one core for this run",
                forecast.members,
                listing.parts(),
                forecast.seconds / shards as f64
            ));
        }
    }

    fn count_parts(&self, n: usize, listing: &Listing) -> Result<CountRow> {
        let parts = listing.parts();
        let journaled = self
            .ledger
            .finished
            .iter()
            .filter_map(|entry| match *entry {
                Entry::Part {
                    n: units,
                    part,
                    parts: of,
                    members,
                } if (units, of) == (n, parts) => Some((part, members)),
                _ => None,
            });
        let (journaled, own) = (
            journaled.collect::<HashMap<_, _>>(),
            Shard::tasks(self.settings.shard, parts).collect_vec(),
        );
        self.context
            .progress
            .begin(&format!("parts of S_{n}"), own.len());
        let counts = in_order(
            own.len(),
            || listing.worker(1.0),
            |worker, task| {
                let part = own[task];
                let members = match journaled.get(&part) {
                    Some(&members) => members,
                    None => match self.context.check().and_then(|()| worker.count(part)) {
                        Err(Error::Stopped) => return Ok(Some(None)),
                        members => {
                            let members = members?;
                            (self.ledger.save)(&Entry::Part {
                                n,
                                part,
                                parts,
                                members,
                            })?;
                            members
                        }
                    },
                };
                self.context.progress.advance();
                Ok(Some(Some(members)))
            },
        )?;
        let (members, parts_done) = (
            Rational::integer(counts.iter().flatten().sum::<u64>()),
            counts.iter().flatten().count(),
        );
        Ok(if parts_done == parts {
            CountRow::exact(&self.input.record, n, members)
        } else {
            CountRow {
                partial: Some(PartialCount {
                    members,
                    parts_done,
                    parts,
                }),
                ..CountRow::unknown(&self.input.record, n)
            }
        })
    }

    fn with_histogram(&self, n: usize, histogram: Histogram) -> CountRow {
        CountRow {
            covering_radius: Some(histogram.counts.len() - 1),
            hardest: Some(histogram.hardest),
            histogram: Some(
                histogram
                    .counts
                    .iter()
                    .copied()
                    .map(Rational::integer)
                    .collect(),
            ),
            ..CountRow::exact(
                &self.input.record,
                n,
                Rational::integer(histogram.counts[0]),
            )
        }
    }

    fn row(&self, n: usize, previous: Option<&CountRow>) -> Result<CountRow> {
        let (Input { domain, record }, settings) = (self.input, self.settings);
        let everything = Rational::integer(UBig::ONE << domain.m());
        if let Some(full) = previous.filter(|row| row.card.as_ref() == Some(&everything)) {
            let CountRow {
                histogram,
                covering_radius,
                hardest,
                ..
            } = full.clone();
            return Ok(CountRow {
                histogram,
                covering_radius,
                hardest,
                ..CountRow::exact(record, n, everything)
            });
        }
        let row = match self.route(n)? {
            Route::Ready(row) => return Ok(*row),
            Route::Forced(error) => return Err(error),
            Route::Estimate => {
                let estimate = estimate(domain, n, settings.seed, settings.effort, self.context)?;
                let estimated_floor = Some(floors(record, n, estimate.high));
                CountRow {
                    estimate: Some(estimate),
                    estimated_floor,
                    ..CountRow::unknown(record, n)
                }
            }
            Route::Listing(listing) => {
                self.announce(n, &listing);
                match settings.histogram {
                    true => {
                        self.with_histogram(n, Histogram::new(&listing, domain.m(), self.context)?)
                    }
                    false => self.count_parts(n, &listing)?,
                }
            }
        };
        if row.partial.is_none() {
            (self.ledger.save)(&Entry::Row {
                effort: settings.effort,
                row: Box::new(row.clone()),
            })?;
        }
        Ok(row)
    }

    /// A hopeless last row is refused before the others are begun, unless they could fill the set.
    fn refuse_if_hopeless(&self) -> Result<()> {
        let [.., before, last] = self.settings.n[..] else {
            return Ok(());
        };
        let may_fill = |n: usize| {
            case(&self.input.record, n).ln_counting() / LN_2 > self.input.domain.m() as f64 - 1e-6
        };
        if may_fill(before) && self.input.domain.m() <= crate::census::HISTOGRAM_POINTS {
            return Ok(());
        }
        match self.route(last) {
            Ok(Route::Forced(error)) => Err(error),
            Ok(_) | Err(Error::Stopped) => Ok(()),
            Err(error) => Err(error),
        }
    }
}

pub fn run(
    settings: &CountSettings,
    input: &Input,
    ledger: &Ledger,
    context: &Context,
) -> Result<Count> {
    let counter = Counter {
        settings,
        input,
        ledger,
        context,
    };
    counter.refuse_if_hopeless()?;
    let mut results = Vec::new();
    for &n in &settings.n {
        match counter.row(n, results.last()) {
            Err(Error::Stopped) => break,
            row => results.push(row?),
        }
    }
    let is_whole = |row: &CountRow| {
        row.partial.as_ref().is_none_or(|partial| {
            partial.parts_done == Shard::tasks(settings.shard, partial.parts).len()
        })
    };
    let complete = results.len() == settings.n.len() && results.iter().all(is_whole);
    Ok(Count {
        head: Head::new(Command::Count, complete),
        settings: settings.clone(),
        domain: input.record.clone(),
        results,
    })
}

/// Hands each member of S_n, or of a shard of it, to `write`, in an order that depends only on the
/// question. Returns the parts as finished work, so that counting need not list them again.
pub fn list_members(
    settings: &CountSettings,
    input: &Input,
    context: &Context,
    mut write: impl FnMut(&Target) -> Result<()>,
) -> Result<Vec<Entry>> {
    let [n] = settings.n[..] else {
        refuse!("--list writes one set; give a single --n")
    };
    let counter = Counter {
        settings,
        input,
        ledger: &Ledger::default(),
        context,
    };
    let listing = counter.listing(n)?;
    counter.announce(n, &listing);
    let (mut worker, parts) = (listing.worker(0.3), listing.parts());
    context.progress.begin(
        &format!("parts of S_{n}"),
        Shard::tasks(settings.shard, parts).len(),
    );
    let list_part = |part: usize| {
        let (mut members, mut written) = (0, Ok(()));
        worker.visit(part, |member| {
            members += 1;
            if written.is_ok() && !context.stopped() {
                written = write(&member);
            }
        })?;
        context.progress.advance();
        written.and(context.check()).map(|()| Entry::Part {
            n,
            part,
            parts,
            members,
        })
    };
    Shard::tasks(settings.shard, parts).map(list_part).collect()
}
