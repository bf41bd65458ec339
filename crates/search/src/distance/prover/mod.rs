//! Proves lower ends again by covering, with every step followed by the checker.

mod boxes;

pub use boxes::BoxProver;

use super::budgets::LARGE_DICTIONARY_WORDS;
use super::prepared::{can_list, mask_words, search_budget};
use super::problem::Problem;
use super::search::{Answer, Searcher};

use crate::certificate::{Certificate, Checker, CoverFormula, LowerClaim, Places, Proof, Units};
use crate::control::{Context, Effort};
use crate::dictionary::{Dictionary, Geometry};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::network::Readout;

/// A proof, the checker's notes on it and its text take up to this many times the proof's memory.
const MEMORY_PER_BYTE: usize = 4;

/// What the proofs on one domain share. The search and the checker each have their own.
pub struct Prover {
    /// Each row's index among the distinct points.
    search_places: Vec<usize>,
    dictionary: Dictionary,
    places: Places,
    units: Units,
    context: Context,
}

/// The proofs about one target.
pub struct Proofs<'a> {
    prover: &'a Prover,
    searcher: Searcher<'a>,
    /// The errors that the search leaves out of its costs.
    offset: usize,
    formula: CoverFormula,
}

impl Prover {
    /// [`Error::OutOfReach`] if the domain has no dictionary at this effort.
    pub fn new(domain: &Domain, effort: Effort, context: &Context) -> Result<Self> {
        let (points, search_places) = domain.group_rows();
        let is_affordable = |geometry: &Geometry| can_list(geometry, effort);
        let Some(geometry) = Geometry::new(&points).filter(is_affordable) else {
            let cause = "the domain has too many units for a table of them";
            return Err(Error::OutOfReach(cause.into()));
        };
        let places = Places::of(domain);
        Ok(Self {
            units: Units::of(&places.points, context)?,
            dictionary: Dictionary::new(&geometry, context)?,
            search_places,
            places,
            context: context.clone(),
        })
    }

    /// Whether [`Self::new`] takes seconds at most.
    pub fn is_quick(domain: &Domain, context: &Context) -> bool {
        let is_small = |geometry: Geometry| {
            mask_words(&geometry) * geometry.rank() as f64 <= 3.0 * LARGE_DICTIONARY_WORDS
        };
        Geometry::within(&domain.distinct(), context).is_some_and(is_small)
    }

    /// Fails if the search would leave out a unit that is needed.
    pub fn about(&self, target: &Target, readout: Readout) -> Result<Proofs<'_>> {
        target.check_length(self.search_places.len())?;
        let problem = Problem::new(target, &self.search_places, self.places.points.m());
        let searcher = Searcher::new(&self.dictionary, &problem, readout, &self.context);
        let tally = self.places.tally(target);
        let formula = CoverFormula::new(&self.units, tally, readout, searcher.units());
        Ok(Proofs {
            prover: self,
            searcher,
            offset: problem.offset,
            formula: formula.map_err(fault)?,
        })
    }
}

impl Proofs<'_> {
    /// Streams a proof of `claim` through the checker. The search gets `patience` times the work
    /// that a run at the default effort gives one bracket, and then ends with [`Error::OutOfReach`].
    pub fn check(&mut self, claim: LowerClaim, patience: f64) -> Result<()> {
        let (mut checker, context) = (Checker::new(&self.formula, claim), &self.prover.context);
        let work = self.work(patience);
        let mut follow = |part| checker.follow(&part, context).map_err(fault);
        refute(&mut self.searcher, self.offset, claim, work, &mut follow)?;
        checker.finish().map_err(fault)
    }

    /// As [`Self::check`], and writes the proof down.
    pub fn certificate(&mut self, claim: LowerClaim, patience: f64) -> Result<Certificate> {
        let (mut proof, mut bytes, context) = (Proof::default(), 0, &self.prover.context);
        let work = self.work(patience);
        let mut keep = |part: Proof| {
            bytes += part.bytes() * MEMORY_PER_BYTE;
            proof.append(part);
            if bytes as u64 > context.memory / rayon::current_num_threads() as u64 {
                let cause = "the proof outgrew its memory; raise `memory` or lower `threads`";
                return Err(Error::OutOfReach(cause.into()));
            }
            Ok(())
        };
        refute(&mut self.searcher, self.offset, claim, work, &mut keep)?;
        let points = &self.prover.places.points;
        Certificate::new(points, &self.formula, claim, proof, context).map_err(fault)
    }

    fn work(&self, patience: f64) -> f64 {
        patience * search_budget(&self.prover.dictionary)
    }
}

fn refute(
    searcher: &mut Searcher,
    offset: usize,
    claim: LowerClaim,
    work: f64,
    sink: &mut dyn FnMut(Proof) -> Result<()>,
) -> Result<()> {
    let Some(cost) = claim.lower.checked_sub(offset + 1) else {
        return Ok(());
    };
    let cost = u32::try_from(cost).unwrap_or(u32::MAX);
    match searcher.refute(claim.n, cost, work, sink)? {
        Answer::Refuted => Ok(()),
        Answer::Cover(found) => Err(Error::Failed(format!(
            "the lower end {} is false, since a network of at most {} units reaches {}",
            claim.lower,
            claim.n,
            offset + found.cost as usize
        ))),
        Answer::Open => Err(Error::OutOfReach(
            "covering did not finish; raise `effort`".into(),
        )),
    }
}

/// The search is never meant to give the checker what it rejects.
fn fault(error: Error) -> Error {
    match error {
        Error::Failed(cause) => Error::Failed(format!(
            "the checker rejects the search's proof ({cause}); this is a fault in lbexplore, so \
             please report the command"
        )),
        other => other,
    }
}

#[cfg(test)]
mod tests;
