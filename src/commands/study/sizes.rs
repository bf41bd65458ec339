//! The exact sizes and distributions that are cheap enough to go with a study.

use super::plan::StudyPlan;
use super::result::StudyRow;
use crate::census::{Histogram, Listing, size_without_listing};
use crate::control::{Context, Effort};
use crate::domain::Domain;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::network::Readout;

/// The seconds of a typical core that one listing may take, at effort 1 and at most.
const LISTING_SECONDS: (f64, f64) = (2.0, 60.0);
const HISTOGRAM_POINTS: usize = 26;
/// The members that may be held for a histogram.
const HISTOGRAM_MEMBERS: f64 = 8e6;

#[derive(Clone, Default, PartialEq)]
pub struct KnownSize {
    pub card: Option<Rational>,
    pub histogram: Option<Vec<Rational>>,
}

impl KnownSize {
    /// The set of all functions on m points.
    pub fn everything(m: usize, with_histogram: bool) -> Self {
        let card = Rational::integer(dashu_int::UBig::ONE << m);
        Self {
            histogram: with_histogram.then(|| vec![card.clone()]),
            card: Some(card),
        }
    }

    pub fn of(row: &StudyRow) -> Self {
        Self {
            card: row.k.card.clone(),
            histogram: row.histogram.clone(),
        }
    }

    /// Adds what `other` knows, and says whether the two agree where both know.
    pub fn learn(&mut self, other: Self) -> bool {
        let cards = self.card.as_ref().zip(other.card.as_ref());
        let histograms = self.histogram.as_ref().zip(other.histogram.as_ref());
        let agrees = cards.is_none_or(|(a, b)| a == b) && histograms.is_none_or(|(a, b)| a == b);
        self.card = self.card.take().or(other.card);
        self.histogram = self.histogram.take().or(other.histogram);
        agrees
    }

    /// Counts a set if that takes at most `seconds` of a typical core.
    pub fn compute(
        domain: &Domain,
        n: usize,
        readout: Readout,
        seconds: f64,
        wants_histogram: bool,
        context: &Context,
    ) -> Result<Self> {
        let mut card =
            size_without_listing(domain, n, readout, Effort::times(seconds / 200.0)?, context)?
                .map(Rational::integer);
        let mut histogram = None;
        if card.is_none() || wants_histogram {
            let listing = match Listing::new(domain, n, readout, seconds, context) {
                Err(Error::OutOfReach(_)) => return Ok(Self { card, histogram }),
                listing => listing?,
            };
            if wants_histogram && listing.forecast().members <= HISTOGRAM_MEMBERS {
                let counts = Histogram::new(&listing, domain.m(), context)?.counts;
                card = Some(Rational::integer(counts[0]));
                histogram = Some(counts.into_iter().map(Rational::integer).collect());
            } else if card.is_none() {
                card = Some(Rational::integer(listing.count()?));
            }
        }
        Ok(Self { card, histogram })
    }
}

/// One for each n. The effort alone decides which are known, unless the run is stopped.
pub fn sizes_of_cheap_sets(plan: &StudyPlan, context: &Context) -> Result<Vec<KnownSize>> {
    let (domain, settings) = (plan.input.domain.distinct(), &plan.settings);
    let seconds = settings
        .effort
        .scale(LISTING_SECONDS.0)
        .clamp(0.2, LISTING_SECONDS.1);
    let wants_histogram = settings.is_random() && domain.m() <= HISTOGRAM_POINTS;
    let everything = KnownSize::everything(domain.m(), wants_histogram);
    let mut sizes: Vec<KnownSize> = Vec::new();
    for &n in &settings.n {
        let before = sizes.last().map(|known| known.card.as_ref());
        let known = if n >= domain.m() || before == Some(everything.card.as_ref()) {
            everything.clone()
        } else if !settings.is_random() || before == Some(None) || context.with_grace().stopped() {
            // `fit` sets no floor, and a larger set is no cheaper than one that was out of reach.
            KnownSize::default()
        } else {
            match KnownSize::compute(
                &domain,
                n,
                settings.readout,
                seconds,
                wants_histogram,
                context,
            ) {
                Err(Error::Stopped) => KnownSize::default(),
                known => known?,
            }
        };
        sizes.push(known);
    }
    Ok(sizes)
}
