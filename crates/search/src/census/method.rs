//! Chooses how to list a set, from a forecast of what each method would take.

use super::cells::Cuts;
use super::part::{Part, Sink};
use super::tuples::{ListTuples, Load, Probe, Tuples};
use super::votes::{self, Vote};
use super::{formula, labellings};
use crate::bits::{Kernel, words};
use crate::control::{Context, Purpose, Stream};
use crate::dictionary::{Dictionary, Geometry};
use crate::distance::Membership;
use crate::domain::{Domain, Projection};
use crate::error::{Error, Result};
use crate::gate::MOST_INPUTS;
use crate::network::Readout;
use std::ops::ControlFlow;

/// Seconds of a typical core. They are constants, so that they choose the same method everywhere.
const SECONDS_PER_SCAN: f64 = 2e-8;
const SECONDS_PER_UNIT_SCANNED: f64 = 1e-10;
const SECONDS_PER_CHOICE: f64 = 3e-9;
const SECONDS_PER_INSERT: f64 = 8e-9;
const SECONDS_PER_UNION: f64 = 3e-9;
const SECONDS_PER_RAY: f64 = 2e-8;
/// A test of membership on few points, and what each unit of the dictionary adds to it.
const SECONDS_PER_TEST: f64 = 2e-5;
const SECONDS_PER_UNIT_TESTED: f64 = 1.5e-7;
/// No effort allows more.
const LONGEST_SECONDS: f64 = 1e15;

/// What a listing is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The members, or somewhat more.
    pub members: f64,
    /// The time on one typical core.
    pub seconds: f64,
}

enum Source {
    Tuples(Dictionary, Vec<Vote>),
    Cells(Cuts),
    Sift(Membership),
    /// The order of the points, and the changes of sign allowed.
    Line(Vec<usize>, usize),
}

/// A way to produce the members of one set.
pub struct ListingMethod {
    source: Source,
    set: Question,
    pub forecast: Forecast,
    pub table_bytes: f64,
}

/// The set that is asked for.
#[derive(Clone, Copy)]
struct Question {
    points: usize,
    n: usize,
    readout: Readout,
}

/// Enough fixed points to keep a part near the caches, and to give many cores a part each; but
/// each one repeats about half of the scans.
pub fn depth_for(members: f64, points: usize) -> usize {
    let bits = (members.min(1e18) as u64 | 1).ilog2() as usize;
    bits.saturating_sub(23).clamp(3, 24).min(points)
}

fn refuse_beyond(most_seconds: f64, seconds: f64, n: usize) -> Result<()> {
    if seconds <= most_seconds.min(LONGEST_SECONDS) {
        return Ok(());
    }
    Err(hopeless(n, seconds))
}

fn hopeless(n: usize, seconds: f64) -> Error {
    Error::OutOfReach(if seconds <= LONGEST_SECONDS {
        format!(
            "listing S_{n} here would take about {:.1e} core-hours; count it with `estimate`, or allow it with `effort` or `exact`",
            seconds / 3600.0
        )
    } else {
        format!(
            "listing S_{n} here would take longer than any machine lasts; count it with `estimate`, or lower `n`"
        )
    })
}

impl ListingMethod {
    /// The quickest method on distinct points, unless it would take more than `most_seconds`.
    pub fn new(
        domain: &Domain,
        n: usize,
        readout: Readout,
        most_seconds: f64,
        context: &Context,
    ) -> Result<Self> {
        let (points, geometry) = (domain.m(), Geometry::new(domain));
        let set = Question { points, n, readout };
        let method = match &geometry {
            _ if formula::is_everything(domain, geometry.as_ref(), n) => {
                set.on_a_line((0..points).collect(), points + 1, set.functions())
            }
            Some(geometry) if geometry.rank() == 2 => {
                let members = formula::on_a_line(points, n, readout).to_f64().value();
                set.on_a_line(Projection::new(domain).order, n, members)
            }
            Some(geometry) => {
                refuse_beyond(most_seconds, set.least_seconds(geometry), n)?;
                set.with_table(domain, geometry, context)?
            }
            None => return Err(hopeless(n, f64::INFINITY)),
        };
        refuse_beyond(most_seconds, method.forecast.seconds, n)?;
        Ok(method)
    }

    /// Passes on the members of `part`.
    pub fn produce(&self, part: Part, sink: &mut Sink, context: &Context) -> ControlFlow<()> {
        let Question { points, n, readout } = self.set;
        match &self.source {
            Source::Tuples(dictionary, votes) => {
                let tuples = Tuples {
                    dictionary,
                    points,
                    votes,
                    part,
                };
                Kernel::of(context).run(ListTuples(tuples, sink))
            }
            Source::Cells(cuts) => cuts.list(n, part, sink),
            Source::Sift(membership) => labellings::sifted(points, part, membership, sink),
            Source::Line(order, changes) => {
                labellings::on_a_line(order, *changes, readout, part, sink)
            }
        }
    }
}

impl Question {
    fn functions(self) -> f64 {
        libm::exp2(self.points as f64)
    }

    fn on_a_line(self, order: Vec<usize>, changes: usize, members: f64) -> ListingMethod {
        let seconds = members * (8.0 + self.points as f64 / 8.0) * SECONDS_PER_INSERT;
        ListingMethod {
            source: Source::Line(order, changes),
            set: self,
            forecast: Forecast { members, seconds },
            table_bytes: 0.0,
        }
    }

    fn sifting(self, units: f64) -> Forecast {
        let members = self.functions();
        let seconds = match self.points {
            ..64 => members * (SECONDS_PER_TEST + units * SECONDS_PER_UNIT_TESTED),
            _ => f64::INFINITY,
        };
        Forecast { members, seconds }
    }

    /// What can be told before the table is built.
    fn least_seconds(self, geometry: &Geometry) -> f64 {
        // A degenerate domain may have far fewer units than the bound.
        let share = if geometry.has_most_units() {
            1.0
        } else {
            1.0 / 64.0
        };
        let units = geometry.most_units(self.points) * share;
        let table = Dictionary::work(geometry) * SECONDS_PER_RAY * share;
        let tuples: f64 = (1..=self.n).map(|k| units / (4 * k) as f64).product();
        let building = match self.readout {
            _ if self.readout.is_weighted_sum() && self.n > MOST_INPUTS => f64::INFINITY,
            _ => tuples * SECONDS_PER_UNIT_SCANNED,
        };
        table.max(self.sifting(units).seconds.min(building))
    }

    fn with_table(
        self,
        domain: &Domain,
        geometry: &Geometry,
        context: &Context,
    ) -> Result<ListingMethod> {
        let dictionary = Dictionary::new(geometry, context)?;
        let table_bytes = Dictionary::bytes(dictionary.len() as f64, self.points)
            + (4 * self.n * dictionary.len() * rayon::current_num_threads()) as f64;
        let sifting = self.sifting(dictionary.len() as f64);
        let building = if !self.readout.is_weighted_sum() {
            let cuts = Cuts::new(&dictionary, self.points);
            Some((self.by_cells(&cuts, geometry), Source::Cells(cuts)))
        } else {
            votes::up_to(self.n, self.readout).map(|votes| {
                let forecast = self.by_tuples(&dictionary, &votes, context);
                (forecast, Source::Tuples(dictionary, votes))
            })
        };
        let (forecast, source) = match building {
            Some((forecast, source)) if forecast.seconds <= sifting.seconds => (forecast, source),
            _ => {
                let membership = Membership::new(domain, self.n, self.readout, context)?;
                (sifting, Source::Sift(membership))
            }
        };
        Ok(ListingMethod {
            source,
            set: self,
            forecast,
            table_bytes,
        })
    }

    fn by_cells(self, cuts: &Cuts, geometry: &Geometry) -> Forecast {
        // n hyperplanes cut V(n, d) cells, which is half the units of n + 1 points.
        let cells = (geometry.most_units(self.n + 1) / 2.0).min(self.points as f64);
        let choices = cuts.choices(self.n);
        let unions = choices * libm::exp2(cells);
        let members = unions.min(self.functions());
        let parts = f64::from(1 << depth_for(members, self.points));
        let seconds = parts * choices * SECONDS_PER_CHOICE
            + unions * SECONDS_PER_UNION * words::needed(self.points) as f64;
        Forecast { members, seconds }
    }

    fn by_tuples(self, dictionary: &Dictionary, votes: &[Vote], context: &Context) -> Forecast {
        const PROBES: usize = 512;
        let points = self.points;
        let probes = PROBES.min(1 + 100_000_000 / dictionary.len() / self.n.pow(3));
        let load = |depth: usize| {
            let (mut load, mut stream) = (Load::default(), Stream::new(0, Purpose::Census, 1));
            for _ in 0..probes {
                let part = match depth {
                    0 => Part::WHOLE,
                    _ => Part::new(depth, stream.below(1 << depth)),
                };
                let tuples = Tuples {
                    dictionary,
                    points,
                    votes,
                    part,
                };
                Kernel::of(context).run(Probe(tuples, &mut stream, &mut load));
            }
            let share = f64::from(1 << depth) / probes as f64;
            let seconds =
                load.scans * SECONDS_PER_SCAN + load.units_scanned * SECONDS_PER_UNIT_SCANNED;
            (share * seconds, share * load.tuples)
        };
        let (_, tuples) = load(0);
        let members = tuples.min(self.functions());
        let (scanning, _) = load(depth_for(members, points));
        let seconds = scanning + tuples * SECONDS_PER_INSERT * words::needed(points) as f64;
        Forecast { members, seconds }
    }
}
