//! Whether a function is in S_n: a search for distance 0, with no witness kept.

use super::problem::Problem;
use super::search::Searcher;
use super::staircase::Staircase;
use crate::bits::words;
use crate::control::Context;
use crate::dictionary::{Dictionary, Geometry};
use crate::domain::{Domain, Projection};
use crate::error::{Result, refuse};
use crate::network::Readout;
use itertools::Itertools;

pub struct Membership {
    n: usize,
    readout: Readout,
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
    /// The test for the networks of `n` units in one class, on distinct points.
    pub fn new(domain: &Domain, n: usize, readout: Readout, context: &Context) -> Result<Self> {
        let test = match Geometry::new(domain) {
            _ if n >= domain.m() => Test::Everything,
            Some(geometry) if geometry.is_shattered() => Test::Everything,
            Some(geometry) if geometry.rank() <= 2 => Test::Line(Projection::new(domain)),
            Some(geometry) => Test::Table(Dictionary::new(&geometry, context)?),
            None => {
                refuse!("membership in S_{n} cannot be decided in so many dimensions; lower `d`")
            }
        };
        Ok(Self {
            n,
            readout,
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
                let in_order = projection.order.iter();
                let labels = in_order.map(|&point| words::get(function, point));
                Staircase::new(&labels.collect_vec(), self.readout).units() <= self.n
            }
            Test::Table(dictionary) => {
                let problem = Problem::plain(function.to_vec(), self.points);
                let mut searcher = Searcher::new(dictionary, &problem, self.readout, &self.context);
                let found = searcher.narrow(self.n, 0..1, f64::INFINITY).found;
                found.is_some_and(|found| found.cost == 0)
            }
        }
    }
}
