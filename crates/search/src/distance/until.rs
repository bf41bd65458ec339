//! The fewest units that reach a given number of errors.

use super::bracket::{Bracket, Reason};
use super::solver::Solver;
use crate::domain::Target;
use crate::error::{Result, refuse};
use crate::limits;
use itertools::Itertools;

impl Solver {
    #[doc(hidden)]
    pub fn check_size_for_until(points: usize) -> Result<()> {
        if points > limits::POINTS_FOR_UNTIL {
            refuse!(
                "the search for the least n takes at most {} distinct points; give fewer, or use `n`",
                limits::POINTS_FOR_UNTIL
            );
        }
        Ok(())
    }

    /// Brackets the least n at which a network misses at most `errors` rows of `target`. The
    /// bracket counts units. The solver must have been made for at least two.
    pub fn least_units(&self, target: &Target, errors: usize) -> Result<Bracket> {
        let problem = self.problem(target)?;
        Self::check_size_for_until(self.prepared.points.m())?;
        if errors < problem.offset {
            refuse!(
                "repeated points with both labels force {0} errors on every network; give `until={0}` or more",
                problem.offset
            );
        }
        let instance = self.instance(target, &problem);
        let staircase = instance.exact_staircase();
        let enough = staircase.units();
        // Each n costs a search, so large ones are tried in steps of 3% or, with no dictionary, 6%.
        let prepared = &self.prepared;
        let skipped = |n: usize| match &prepared.dictionary {
            _ if prepared.is_on_a_line() || prepared.effort.is_exact() => 0,
            Some(_) => n / 32,
            None => n / 16,
        };
        let next = |&n: &usize| (n < enough).then(|| enough.min(n + 1 + skipped(n)));
        let ns = std::iter::successors(Some(1), next).collect_vec();

        let brackets = self.attempt(instance, &ns, &[])?.with_goal(errors).run()?;
        let (lower, reason, weights) = ns
            .iter()
            .zip(&brackets)
            .rfind(|(_, bracket)| bracket.lower > errors)
            .map_or((1, Reason::Trivial, None), |(n, bracket)| {
                (n + 1, bracket.reason, bracket.weights.clone())
            });
        let reaching = brackets.into_iter().find(|bracket| bracket.upper <= errors);
        let network = match reaching {
            Some(bracket) => bracket.network,
            None => staircase.readable_network(&self.prepared)?,
        };
        let upper = network.units.len().max(1);
        let bracket = Bracket {
            lower,
            upper,
            reason,
            weights,
            network,
        };
        let made = bracket.network.errors(&self.prepared.rows, target)?;
        instance.confirm(&bracket, made, made <= errors)?;
        Ok(bracket)
    }
}
