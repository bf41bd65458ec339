//! Lists S_n in parts that share nothing, within a bound on memory.
//!
//! The number of parts depends only on the question, so shards and journals agree on them. A part
//! that outgrows its worker's memory is listed again in halves.

use super::part::Part;
use super::store::{Overflow, Store};
use super::tuples::{List, Load, Probe, Sink, Tuples};
use super::{formula, labellings};
use crate::bits::words;
use crate::control::{Context, Purpose, Stream, in_order};
use crate::dictionary::{Dictionary, Geometry};
use crate::distance::Membership;
use crate::domain::{Domain, Projection, Target};
use crate::error::{Error, Result, refuse};
use crate::gate::MOST_INPUTS;
use itertools::Itertools;
use std::ops::ControlFlow;

/// Memory kept back for the program itself, and the least that a worker can use.
const RESERVED_BYTES: f64 = 24e6;
const LEAST_STORE_BYTES: f64 = 65_536.0;

/// Seconds of a typical core. They are constants, so that they choose the same route everywhere.
const SECONDS_PER_SCAN: f64 = 2e-8;
const SECONDS_PER_UNIT_SCANNED: f64 = 1e-10;
const SECONDS_PER_INSERT: f64 = 8e-9;
const SECONDS_PER_RAY: f64 = 2e-8;
/// A test of membership on few points, for each n.
const SECONDS_PER_TEST: [f64; MOST_INPUTS] = [5e-6, 2e-5, 5e-5, 1e-4, 3e-4, 1e-3];

/// What a listing is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The members, or somewhat more.
    pub members: f64,
    /// The time on one typical core.
    pub seconds: f64,
}

enum Route {
    Tuples(Dictionary),
    Sift(Membership),
    /// The order of the points, and the changes of sign allowed.
    Line(Vec<usize>, usize),
}

pub struct Listing {
    /// The domain's point at each bit. Neighbouring points would make very uneven parts.
    order: Vec<usize>,
    n: usize,
    route: Route,
    depth: usize,
    forecast: Forecast,
    table_bytes: f64,
    context: Context,
}

/// Enough fixed points to keep a part near the caches, and to give many cores a part each; but
/// each one repeats about half of the scans.
fn depth_for(members: f64, points: usize) -> usize {
    let bits = (members.min(1e18) as u64 | 1).ilog2() as usize;
    bits.saturating_sub(23).clamp(3, 24).min(points)
}

fn hopeless(n: usize, seconds: f64) -> Error {
    let time = if seconds < 1e300 {
        format!("about {:.1e} core-hours", seconds / 3600.0)
    } else {
        "longer than any machine lasts".into()
    };
    Error::OutOfReach(format!(
        "listing S_{n} here would take {time}; use `count --estimate`, or allow it with --effort or --exact"
    ))
}

impl Listing {
    /// Plans the listing of S_n on distinct points, and refuses one of more than `most_seconds`.
    pub fn new(domain: &Domain, n: usize, most_seconds: f64, context: &Context) -> Result<Self> {
        let (m, mut order) = (domain.m(), (0..domain.m()).collect_vec());
        Stream::new(0, Purpose::Census, 0).shuffle(&mut order);
        let domain = &domain.subset(&order);
        let geometry = Geometry::new(domain);
        let on_line = |order: Vec<usize>, changes: usize, members: f64| {
            (
                Route::Line(order, changes),
                Forecast {
                    members,
                    seconds: members * (8.0 + m as f64 / 8.0) * SECONDS_PER_INSERT,
                },
                0.0,
            )
        };
        let (route, forecast, table_bytes) = match &geometry {
            _ if formula::is_everything(domain, geometry.as_ref(), n) => {
                on_line((0..m).collect(), m + 1, libm::exp2(m as f64))
            }
            Some(geometry) if geometry.rank() == 2 => on_line(
                Projection::new(domain).order,
                n,
                formula::on_a_line(m, n).to_f64().value(),
            ),
            _ if n > MOST_INPUTS => {
                return Err(Error::OutOfReach(format!(
                    "S_{n} cannot be counted exactly: the list of output gates is complete only up to n = {MOST_INPUTS}; lower --n"
                )));
            }
            None => return Err(hopeless(n, f64::INFINITY)),
            Some(geometry) => Self::plan_with_table(domain, geometry, n, most_seconds, context)?,
        };
        if forecast.seconds > most_seconds.min(1e15) {
            return Err(hopeless(n, forecast.seconds));
        }
        let listing = Self {
            order,
            n,
            route,
            depth: depth_for(forecast.members, m),
            forecast,
            table_bytes,
            context: context.clone(),
        };
        let least = RESERVED_BYTES
            + table_bytes
            + listing.least_store_bytes() * rayon::current_num_threads() as f64;
        context.reserve(least, &format!("listing S_{n}"), "lower --threads")?;
        Ok(listing)
    }

    fn plan_with_table(
        domain: &Domain,
        geometry: &Geometry,
        n: usize,
        most_seconds: f64,
        context: &Context,
    ) -> Result<(Route, Forecast, f64)> {
        const PROBES: usize = 512;
        let (m, functions) = (domain.m(), libm::exp2(domain.m() as f64));
        let sifting = functions * SECONDS_PER_TEST[n - 1];
        // Before the table is built: a degenerate domain may have far fewer units than the bound.
        let units = geometry.most_units(m) / if geometry.has_most_units() { 1.0 } else { 64.0 };
        let table_seconds = Dictionary::work(geometry, m) * SECONDS_PER_RAY;
        let at_least = (table_seconds * units / geometry.most_units(m)).max(sifting.min(
            (1..=n).map(|k| units / (4 * k) as f64).product::<f64>() * SECONDS_PER_UNIT_SCANNED,
        ));
        if at_least.is_nan() || at_least > most_seconds.min(1e15) {
            return Err(hopeless(n, at_least));
        }
        let dictionary = Dictionary::new(geometry, context)?;
        let table_bytes = Dictionary::bytes(dictionary.len() as f64, m)
            + (4 * n * dictionary.len() * rayon::current_num_threads()) as f64;
        let probes = PROBES.min(1 + 100_000_000 / dictionary.len() / n.pow(3));
        let load = |depth: usize| {
            let (mut load, mut stream) = (Load::default(), Stream::new(0, Purpose::Census, 1));
            for _ in 0..probes {
                let part = if depth == 0 {
                    Part::WHOLE
                } else {
                    Part::new(depth, stream.below(1 << depth))
                };
                context.kernel.run(Probe(
                    Tuples {
                        dictionary: &dictionary,
                        points: m,
                        n,
                        part,
                    },
                    &mut stream,
                    &mut load,
                ));
            }
            let share = f64::from(1 << depth) / probes as f64;
            (
                share
                    * (load.scans * SECONDS_PER_SCAN
                        + load.units_scanned * SECONDS_PER_UNIT_SCANNED),
                share * load.tuples,
            )
        };
        let tuples = load(0).1;
        let members = tuples.min(functions);
        let seconds =
            load(depth_for(members, m)).0 + tuples * SECONDS_PER_INSERT * words::needed(m) as f64;
        Ok(if sifting < seconds {
            (
                Route::Sift(Membership::new(domain, n, crate::Readout::Plain, context)?),
                Forecast {
                    members: functions,
                    seconds: sifting,
                },
                table_bytes,
            )
        } else {
            (
                Route::Tuples(dictionary),
                Forecast { members, seconds },
                table_bytes,
            )
        })
    }

    pub fn forecast(&self) -> Forecast {
        self.forecast
    }

    pub fn parts(&self) -> usize {
        1 << self.depth
    }

    fn least_store_bytes(&self) -> f64 {
        LEAST_STORE_BYTES * words::needed(self.order.len()) as f64
    }

    /// A worker with an equal part of `share` of the memory. Visiting needs twice as much again.
    pub fn worker(&self, share: f64) -> Worker<'_> {
        let free = (self.context.memory as f64 - RESERVED_BYTES - self.table_bytes) * share * 0.9;
        let bytes = (free / rayon::current_num_threads() as f64)
            .clamp(self.least_store_bytes() / 2.0, 16e9);
        Worker {
            listing: self,
            store: Store::new(self.order.len(), bytes as usize),
        }
    }

    /// Folds the members of each part into a value. Most of the memory is left for those.
    pub fn gather<T: Default + Send>(&self, add: impl Fn(&mut T, Target) + Sync) -> Result<Vec<T>> {
        let gather_part = |worker: &mut Worker, part| {
            let mut gathered = T::default();
            worker
                .visit(part, |member| add(&mut gathered, member))
                .map(|()| Some(gathered))
        };
        in_order(self.parts(), || self.worker(0.2), gather_part)
    }

    /// The number of members.
    pub fn count(&self) -> Result<u64> {
        Ok(in_order(
            self.parts(),
            || self.worker(1.0),
            |worker, part| worker.count(part).map(Some),
        )?
        .iter()
        .sum())
    }

    /// A member with its points in the domain's order.
    fn target(&self, member: &[u64]) -> Target {
        let mut values = vec![0; member.len()];
        words::ones(member).for_each(|bit| words::flip(&mut values, self.order[bit]));
        Target::from_words(values, self.order.len())
    }

    fn produce(&self, part: Part, sink: &mut Sink) -> ControlFlow<()> {
        let points = self.order.len();
        match &self.route {
            Route::Tuples(dictionary) => self.context.kernel.run(List(
                Tuples {
                    dictionary,
                    points,
                    n: self.n,
                    part,
                },
                sink,
            )),
            Route::Sift(membership) => labellings::sifted(points, part, membership, sink),
            Route::Line(order, changes) => labellings::on_a_line(order, *changes, part, sink),
        }
    }
}

/// Lists parts on one thread.
pub struct Worker<'a> {
    listing: &'a Listing,
    store: Store,
}

impl Worker<'_> {
    /// The number of members in part `index`.
    pub fn count(&mut self, index: usize) -> Result<u64> {
        let mut count = 0;
        self.fill(Part::new(self.listing.depth, index), &mut |store| {
            count += store.count() as u64
        })?;
        Ok(count)
    }

    /// Visits the members of part `index`, in an order that no limit on memory changes.
    pub fn visit(&mut self, index: usize, mut visit: impl FnMut(Target)) -> Result<()> {
        let listing = self.listing;
        self.fill(Part::new(listing.depth, index), &mut |store| {
            store.visit_in_order(|member| visit(listing.target(member)))
        })
    }

    fn fill(&mut self, part: Part, filled: &mut dyn FnMut(&mut Store)) -> Result<()> {
        let Listing {
            forecast,
            context,
            order,
            ..
        } = self.listing;
        self.store
            .begin(part, forecast.members / (1u64 << part.depth) as f64);
        let flow = self
            .listing
            .produce(part, &mut |members| match self.store.insert(members) {
                Err(Overflow) => ControlFlow::Break(()),
                Ok(()) if context.stopped() => ControlFlow::Break(()),
                Ok(()) => ControlFlow::Continue(()),
            });
        context.check()?;
        if flow.is_continue() {
            filled(&mut self.store);
            return Ok(());
        }
        if part.depth == order.len().min(63) {
            refuse!(
                "a part of S_{} does not fit the memory however it is split; raise --memory or lower --threads",
                self.listing.n
            );
        }
        part.halves()
            .into_iter()
            .try_for_each(|half| self.fill(half, filled))
    }
}
