//! Lists S_n in parts that share nothing, within a bound on memory.
//!
//! The number of parts depends only on the question, so shards and journals agree on them. A part
//! that outgrows its worker's memory is listed again in halves.

use super::method::{Forecast, ListingMethod, depth_for};
use super::part::Part;
use super::store::{Overflow, Store};
use crate::bits::words;
use crate::control::{Context, Purpose, Stream, in_order};
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::network::Readout;
use itertools::Itertools;
use std::ops::ControlFlow;

/// Memory kept back for the program itself, and the least that a worker can use.
const RESERVED_BYTES: f64 = 24e6;
const LEAST_STORE_BYTES: f64 = 65_536.0;

pub struct Listing {
    /// The domain's point at each bit. Neighbouring points would make very uneven parts.
    order: Vec<usize>,
    n: usize,
    method: ListingMethod,
    depth: usize,
    context: Context,
}

impl Listing {
    /// Plans the listing of S_n on distinct points, and refuses one of more than `most_seconds`.
    pub fn new(
        domain: &Domain,
        n: usize,
        readout: Readout,
        most_seconds: f64,
        context: &Context,
    ) -> Result<Self> {
        let mut order = (0..domain.m()).collect_vec();
        Stream::new(0, Purpose::Census, 0).shuffle(&mut order);
        let method = ListingMethod::new(&domain.subset(&order), n, readout, most_seconds, context)?;
        let listing = Self {
            order,
            n,
            depth: depth_for(method.forecast.members, domain.m()),
            method,
            context: context.clone(),
        };
        let least = RESERVED_BYTES
            + listing.method.table_bytes
            + listing.least_store_bytes() * rayon::current_num_threads() as f64;
        context.reserve(least, &format!("listing S_{n}"), "lower `threads`")?;
        Ok(listing)
    }

    pub fn forecast(&self) -> Forecast {
        self.method.forecast
    }

    pub fn parts(&self) -> usize {
        1 << self.depth
    }

    fn least_store_bytes(&self) -> f64 {
        LEAST_STORE_BYTES * words::needed(self.order.len()) as f64
    }

    /// A worker with an equal part of `share` of the memory. Visiting needs twice as much again.
    pub fn worker(&self, share: f64) -> Worker<'_> {
        let free =
            (self.context.memory as f64 - RESERVED_BYTES - self.method.table_bytes) * share * 0.9;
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
            method,
            context,
            order,
            ..
        } = self.listing;
        self.store
            .begin(part, method.forecast.members / (1u64 << part.depth) as f64);
        let mut insert = |members: &[u64]| match self.store.insert(members) {
            Err(Overflow) => ControlFlow::Break(()),
            Ok(()) if context.stopped() || self.store.is_full() => ControlFlow::Break(()),
            Ok(()) => ControlFlow::Continue(()),
        };
        let flow = method.produce(part, &mut insert, context);
        context.check()?;
        if flow.is_continue() || self.store.is_full() {
            filled(&mut self.store);
            return Ok(());
        }
        if part.depth == order.len().min(63) {
            refuse!(
                "a part of S_{} does not fit the memory however it is split; raise `memory` or lower `threads`",
                self.listing.n
            );
        }
        part.halves()
            .into_iter()
            .try_for_each(|half| self.fill(half, filled))
    }
}
