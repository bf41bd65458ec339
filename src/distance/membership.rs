//! Whether a function is in S_n: a search for distance 0, with no witness kept.

use super::problem::Problem;
use super::{staircase, table};
use crate::bits::words;
use crate::control::Context;
use crate::dictionary::{Dictionary, Geometry};
use crate::domain::{Domain, Projection};
use crate::error::{Result, refuse};
use crate::gate::MOST_INPUTS;
use itertools::Itertools;

pub struct Membership {
    n: usize,
    points: usize,
    test: Test,
    context: Context,
}

enum Test {
    Everything,
    Line(Projection),
    Table(Dictionary),
}

impl Membership {
    /// The test for S_n on distinct points.
    pub fn new(domain: &Domain, n: usize, context: &Context) -> Result<Self> {
        let test = match Geometry::new(domain) {
            _ if n >= domain.m() => Test::Everything,
            Some(geometry) if geometry.is_shattered() => Test::Everything,
            Some(geometry) if geometry.rank() <= 2 => Test::Line(Projection::new(domain)),
            Some(geometry)
                if n <= MOST_INPUTS && words::needed(domain.m()) <= table::MOST_WORDS =>
            {
                Test::Table(Dictionary::new(&geometry, context)?)
            }
            _ => refuse!(
                "membership in S_{n} cannot be decided on this domain; it takes n ≤ {MOST_INPUTS}, where the list of \
                 output gates is complete, and at most {} points",
                64 * table::MOST_WORDS
            ),
        };
        Ok(Self {
            n,
            points: domain.m(),
            test,
            context: context.clone(),
        })
    }

    pub fn needs_search(&self) -> bool {
        matches!(self.test, Test::Table(_))
    }

    /// After a stop the answer may be a false no.
    pub fn contains(&self, function: &[u64]) -> bool {
        match &self.test {
            Test::Everything => true,
            Test::Line(projection) => {
                staircase::units_for(
                    &projection
                        .order
                        .iter()
                        .map(|&point| words::get(function, point))
                        .collect_vec(),
                ) <= self.n
            }
            Test::Table(dictionary) => {
                let search = table::search(
                    dictionary,
                    &Problem::plain(function.to_vec(), self.points),
                    &self.context,
                );
                search
                    .expect("the masks are short enough")
                    .below(self.n, 1, f64::INFINITY)
                    .found
                    .is_some()
            }
        }
    }
}
