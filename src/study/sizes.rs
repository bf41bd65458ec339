//! The exact sizes and distributions that are cheap enough to go with a study.

use super::Plan;
use crate::census::{Histogram, Listing, size_without_listing};
use crate::control::{Context, Effort};
use crate::domain::Domain;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::record::Row;

/// The seconds of a typical core that one listing may take, at effort 1 and at most.
const LISTING_SECONDS: (f64, f64) = (2.0, 60.0);
const HISTOGRAM_POINTS: usize = 26;
/// The members that may be held for a histogram.
const HISTOGRAM_MEMBERS: f64 = 8e6;

#[derive(Clone, Default, PartialEq)]
pub struct Known {
    pub card: Option<Rational>,
    pub histogram: Option<Vec<Rational>>,
}

impl Known {
    pub fn of(row: &Row) -> Self {
        Self {
            card: row.k.card.clone(),
            histogram: row.histogram.clone(),
        }
    }

    fn compute(
        domain: &Domain,
        n: usize,
        seconds: f64,
        wants_histogram: bool,
        context: &Context,
    ) -> Result<Self> {
        let mut card = size_without_listing(domain, n, Effort::times(seconds / 200.0)?, context)?
            .map(Rational::integer);
        let mut histogram = None;
        if card.is_none() || wants_histogram {
            let listing = match Listing::new(domain, n, seconds, context) {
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
pub fn of_cheap_sets(plan: &Plan, context: &Context) -> Result<Vec<Known>> {
    let domain = plan.input.domain.distinct();
    let seconds = plan
        .settings
        .effort
        .scale(LISTING_SECONDS.0)
        .clamp(0.2, LISTING_SECONDS.1);
    let mut sizes: Vec<Known> = Vec::new();
    for &n in &plan.settings.n {
        let everything = || Rational::integer(dashu_int::UBig::ONE << domain.m());
        let wants_histogram = plan.is_random() && domain.m() <= HISTOGRAM_POINTS;
        let known = match sizes.last().map(|known| &known.card) {
            _ if n >= domain.m()
                || sizes
                    .last()
                    .is_some_and(|known| known.card == Some(everything())) =>
            {
                Known {
                    card: Some(everything()),
                    histogram: wants_histogram.then(|| vec![everything()]),
                }
            }
            // `fit` sets no floor, so a listing would be wasted.
            _ if !plan.is_random() => Known::default(),
            Some(None) => Known::default(),
            _ => match Known::compute(&domain, n, seconds, wants_histogram, context) {
                Err(Error::Stopped) => Known::default(),
                known => known?,
            },
        };
        sizes.push(known);
    }
    Ok(sizes)
}
