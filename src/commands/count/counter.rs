//! Counts each set by the cheapest route, taking up what earlier runs finished.

use super::largest;
use super::result::{CountResult, CountRow, PartialCount};
use super::settings::{CountSettings, MemberList};
use crate::census::{Histogram, Listing, estimate, size_without_listing};
use crate::commands::shared::{DescribedDomain, Ledger, Shard};
use crate::control::{Context, Effort, in_order};
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::network::Readout;
use crate::store::write_atomically;
use crate::theory::Case;
use dashu_int::UBig;
use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;
use std::io::{self, BufWriter, Write};

/// The seconds of a typical core that each shard may spend on one n, at effort 1.
const LISTING_SECONDS: f64 = 3600.0;
/// A listing that takes no longer is cheap beside an estimate.
const CHEAP_SECONDS: f64 = 60.0;
/// A listing that takes longer than this is announced.
const LONG_SECONDS: f64 = 3.0;

/// One line of a count's journal.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CountEntry {
    /// One part of a listing.
    Part {
        /// The number of units.
        n: usize,
        /// Which part, from 0.
        part: usize,
        /// The number of all parts.
        parts: usize,
        /// The members in it.
        members: u64,
    },
    /// A finished row.
    Row {
        /// The effort, on which an estimate depends.
        effort: Effort,
        /// The row.
        row: Box<CountRow>,
    },
}

/// The question of `count`, on one domain.
pub struct CountPlan {
    pub settings: CountSettings,
    pub input: DescribedDomain,
    pub list: Option<MemberList>,
    /// Whether an estimate gives way to a count that is cheap.
    pub prefers_exact: bool,
}

struct Counter<'a> {
    settings: &'a CountSettings,
    input: &'a DescribedDomain,
    ledger: &'a Ledger<'a, CountEntry>,
    context: &'a Context,
    prefers_exact: bool,
    /// The parts that were counted as their members were written.
    listed: Vec<CountEntry>,
}

/// How one row will be had.
enum Route {
    Ready(Box<CountRow>),
    Listing(Box<Listing>),
    Estimate,
    Largest,
    /// Only if a smaller n already gives every function; otherwise this is the error.
    Forced(Error),
}

impl Counter<'_> {
    fn case(&self, n: usize) -> Case {
        self.input.record.case(n, self.settings.readout)
    }

    fn listing(&self, n: usize) -> Result<Listing> {
        let shards = self.settings.shard.map_or(1, Shard::count);
        let seconds = if self.prefers_exact {
            self.settings.effort.scale(CHEAP_SECONDS)
        } else {
            self.settings.effort.limit(LISTING_SECONDS) * shards as f64
        };
        Listing::new(
            &self.input.domain,
            n,
            self.settings.readout,
            seconds,
            self.context,
        )
    }

    fn route(&self, n: usize) -> Result<Route> {
        let CountSettings {
            readout,
            effort,
            histogram,
            estimate,
            largest,
            ..
        } = *self.settings;
        for entry in &self.ledger.finished {
            if let CountEntry::Row { effort: spent, row } = entry
                && row.n == n
                && (row.estimate.is_none() && !largest || *spent == effort)
            {
                return Ok(Route::Ready(row.clone()));
            }
        }
        if largest {
            return Ok(Route::Largest);
        }
        if estimate && !self.prefers_exact {
            return Ok(Route::Estimate);
        }
        if !histogram
            && let Some(card) =
                size_without_listing(&self.input.domain, n, readout, effort, self.context)?
        {
            return Ok(Route::Ready(Box::new(CountRow::exact(
                self.case(n),
                Rational::integer(card),
            ))));
        }
        match self.listing(n) {
            Err(Error::OutOfReach(_)) if estimate => Ok(Route::Estimate),
            Err(error @ Error::OutOfReach(_)) => Ok(Route::Forced(error)),
            listing => Ok(Route::Listing(Box::new(listing?))),
        }
    }

    fn announce(&self, n: usize, listing: &Listing) {
        let forecast = listing.forecast();
        let shards = self.settings.shard.map_or(1, Shard::count);
        if forecast.seconds > LONG_SECONDS {
            self.context.progress.note(&format!(
                "S_{n}: expecting up to {:.1e} members in {} parts, and about {:.0} s of one core for this run",
                forecast.members,
                listing.parts(),
                forecast.seconds / shards as f64
            ));
        }
    }

    /// The members in each part of S_n that is already counted.
    fn counted_parts(&self, n: usize, of: usize) -> HashMap<usize, u64> {
        let counted = |entry: &CountEntry| match *entry {
            CountEntry::Part {
                n: units,
                part,
                parts,
                members,
            } if (units, parts) == (n, of) => Some((part, members)),
            _ => None,
        };
        self.ledger
            .finished
            .iter()
            .chain(&self.listed)
            .filter_map(counted)
            .collect()
    }

    fn count_parts(&self, n: usize, listing: &Listing) -> Result<CountRow> {
        let parts = listing.parts();
        let journaled = self.counted_parts(n, parts);
        let own = Shard::tasks(self.settings.shard, parts).collect_vec();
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
                            self.ledger.save(&CountEntry::Part {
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
        let members = Rational::integer(counts.iter().flatten().sum::<u64>());
        let parts_done = counts.iter().flatten().count();
        Ok(if parts_done == parts {
            CountRow::exact(self.case(n), members)
        } else {
            CountRow {
                partial: Some(PartialCount {
                    members,
                    parts_done,
                    parts,
                }),
                ..CountRow::unknown(self.case(n))
            }
        })
    }

    fn row(&self, n: usize, previous: Option<&CountRow>) -> Result<CountRow> {
        let (domain, case) = (&self.input.domain, self.case(n));
        let settings = self.settings;
        let everything = Rational::integer(UBig::ONE << domain.m());
        if let Some(full) = previous.filter(|row| row.card.as_ref() == Some(&everything)) {
            return Ok(CountRow {
                histogram: full.histogram.clone(),
                covering_radius: full.covering_radius,
                hardest: full.hardest.clone(),
                points: full.points.clone(),
                is_greatest: full.is_greatest,
                ..CountRow::exact(case, everything)
            });
        }
        let row = match self.route(n)? {
            Route::Ready(row) => return Ok(*row),
            Route::Forced(error) => return Err(error),
            Route::Largest => largest::row(settings, case, domain, self.context)?,
            Route::Estimate => {
                let estimate = estimate(
                    domain,
                    n,
                    case.readout,
                    settings.seed,
                    settings.effort,
                    self.context,
                )?;
                CountRow::estimated(case, estimate)
            }
            Route::Listing(listing) => {
                self.announce(n, &listing);
                if settings.histogram {
                    let histogram = Histogram::new(&listing, domain.m(), self.context)?;
                    CountRow::with_histogram(case, histogram)
                } else {
                    self.count_parts(n, &listing)?
                }
            }
        };
        // A stop cuts the search over points short.
        if row.partial.is_none() && !(settings.largest && self.context.stopped()) {
            self.ledger.save(&CountEntry::Row {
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
        let may_fill =
            |n: usize| self.case(n).ln_counting() / LN_2 > self.input.domain.m() as f64 - 1e-6;
        if may_fill(before) && self.input.domain.m() <= crate::census::HISTOGRAM_POINTS {
            return Ok(());
        }
        match self.route(last) {
            Ok(Route::Forced(error)) => Err(error),
            Ok(_) | Err(Error::Stopped) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Writes the members of the one set, or of a shard of it. Returns the parts as finished work,
    /// so that counting need not list them again.
    fn write_members(
        &self,
        out: &mut dyn Write,
        failed: &dyn Fn(io::Error) -> Error,
    ) -> Result<Vec<CountEntry>> {
        let (n, context) = (self.settings.n[0], self.context);
        let listing = self.listing(n)?;
        self.announce(n, &listing);
        let (mut worker, parts) = (listing.worker(0.3), listing.parts());
        let own = Shard::tasks(self.settings.shard, parts);
        context
            .progress
            .begin(&format!("parts of S_{n}"), own.len());
        let mut listed = Vec::new();
        for part in own {
            let (mut members, mut written) = (0, Ok(()));
            worker.visit(part, |member| {
                members += 1;
                if written.is_ok() && !context.stopped() {
                    written = writeln!(out, "{member}");
                }
            })?;
            context.progress.advance();
            written.map_err(failed)?;
            context.check()?;
            listed.push(CountEntry::Part {
                n,
                part,
                parts,
                members,
            });
        }
        out.flush().map_err(failed)?;
        Ok(listed)
    }

    fn write_list(&self, list: &MemberList) -> Result<Vec<CountEntry>> {
        match list {
            MemberList::File(path) => write_atomically(path, |out| {
                self.write_members(out, &|cause| Error::unwritable(path, cause))
            }),
            MemberList::Stream(stream) => {
                let mut stream = stream.lock().expect("no writer panics");
                let failed = |cause| {
                    Error::Failed(format!(
                        "cannot write the members: {cause}; send them to another place"
                    ))
                };
                self.write_members(&mut BufWriter::new(&mut *stream), &failed)
            }
        }
    }
}

impl CountPlan {
    /// Each size exactly where that is cheap, and by estimate elsewhere.
    pub fn by_any_means(
        input: &DescribedDomain,
        n: &[usize],
        readout: Readout,
        seed: u64,
        effort: Effort,
    ) -> Self {
        let settings = CountSettings {
            seed,
            n: n.to_vec(),
            readout,
            effort,
            histogram: false,
            estimate: true,
            largest: false,
            shard: None,
        };
        Self {
            settings,
            input: input.clone(),
            list: None,
            prefers_exact: true,
        }
    }

    pub fn run(&self, ledger: &Ledger<CountEntry>, context: &Context) -> Result<CountResult> {
        let Self {
            settings,
            input,
            list,
            prefers_exact,
        } = self;
        let mut counter = Counter {
            settings,
            input,
            ledger,
            context,
            prefers_exact: *prefers_exact,
            listed: Vec::new(),
        };
        match list.as_ref().map(|list| counter.write_list(list)) {
            Some(Err(Error::Stopped)) => context
                .progress
                .note("stopped before the list of members was whole"),
            Some(listed) => counter.listed = listed?,
            None => {}
        }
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
        let complete = results.len() == settings.n.len()
            && results.iter().all(is_whole)
            && !(settings.largest && context.stopped());
        Ok(CountResult {
            head: settings.head(complete),
            settings: settings.clone(),
            domain: input.record.clone(),
            results,
        })
    }
}
