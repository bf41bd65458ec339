//! The formula in the OPB format, and the proof in the format of VeriPB 3.
//!
//! A variable is a variable's number plus 1. Constraints 1 and 2 are the budgets, and the constraints follow.
//! A bound is one `pol` line: under a node's decisions, that sum has the bound's slack, so unit
//! propagation refuses what the bound refuses. A closed node is one `rup` line, which negates the
//! variables that it took. Taking a variable is a comment, which only our own reader needs.

use super::checker::{Checker, LowerClaim};
use super::formula::CoverFormula;
use super::proof::{Bound, Proof, Step};
use super::variable_set::VariableSet;
use crate::control::Context;
use crate::error::{Result, quoted, refuse};
use itertools::Itertools;
use std::fmt::Write;

const UNIT_BUDGET: usize = 1;
const POINT_BUDGET: usize = 2;
const FIRST_CONSTRAINT: usize = 3;
/// OPB has no empty sum.
const EMPTY_SUM: &str = "0 x1 ";
/// What follows the number of constraints in the header, up to its last number.
const HEADER_END: &str = " #equal= 0 intsize= ";

/// Checks `proof` while it hands over the lines of both files.
pub fn write(
    formula: &CoverFormula,
    claim: LowerClaim,
    proof: &Proof,
    opb: impl FnMut(&str) -> Result<()>,
    mut pbp: impl FnMut(&str) -> Result<()>,
    context: &Context,
) -> Result<()> {
    let mut checker = Checker::new(formula, claim);
    checker.add_constraints(&proof.constraints, context)?;
    write_formula(formula, claim, &checker.constraints, opb)?;

    let mut last_constraint = POINT_BUDGET + proof.constraints.len();
    pbp("pseudo-Boolean proof version 3.0")?;
    pbp(&format!("f {last_constraint};"))?;
    // Each open node's variable, and the first constraint that is derived in it.
    let mut path = Vec::new();
    for step in &proof.steps {
        context.check()?;
        let depth = checker.open.len();
        checker.step(step)?;
        match step {
            Step::Take(variable) => {
                let variable = formula.number(*variable).expect("the checker knows it") + 1;
                path.push((variable, last_constraint + 1));
                pbp(&format!("% take x{variable}"))?;
            }
            Step::Bound(bound) => {
                last_constraint += 1;
                pbp(&sum(bound))?;
            }
        }
        if let Some(&(_, first)) = path.last().filter(|_| checker.open.len() < depth) {
            let negated = path.iter().map(|(variable, _)| format!("1 ~x{variable}"));
            last_constraint += 1;
            pbp(&format!("rup {} >= 1;", negated.format(" ")))?;
            pbp(&format!("del range {first} {last_constraint};"))?;
            path.pop();
        }
    }
    checker.finish()?;
    let ending = [
        "rup >= 1;",
        "output NONE;",
        "conclusion UNSAT;",
        "end pseudo-Boolean proof;",
    ];
    ending.into_iter().try_for_each(pbp)
}

fn write_formula(
    formula: &CoverFormula,
    claim: LowerClaim,
    constraints: &[VariableSet],
    mut opb: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (units, tally) = (formula.units.len(), &formula.tally);
    let (variables, lines) = (formula.variables(), POINT_BUDGET + constraints.len());
    let budget = claim.lower as i128 - 1 - i128::from(tally.forced_errors());
    // `intsize` is the bits of the greatest sum of the absolute values in one constraint.
    let costs: u128 = (0..tally.points())
        .map(|point| u128::from(tally.cost(point)))
        .sum();
    let mut greatest = (costs + budget.unsigned_abs()).max((units + claim.n) as u128);
    for constraint in constraints {
        let mut sum = 1;
        constraint.for_each(|_| sum += 1);
        greatest = greatest.max(sum);
    }
    let bits = u128::BITS - greatest.leading_zeros();
    opb(&format!(
        "* #variable= {variables} #constraint= {lines}{HEADER_END}{bits}"
    ))?;

    let mut at_least = |sum: String, least: i128| {
        let sum = if sum.is_empty() { EMPTY_SUM } else { &sum };
        opb(&format!("{sum}>= {least} ;"))
    };
    let terms = (1..=units).map(|variable| format!("-1 x{variable} "));
    at_least(terms.collect(), -(claim.n as i128))?;
    let priced = (0..tally.points()).filter(|&point| tally.cost(point) > 0);
    let terms = priced.map(|point| format!("-{} x{} ", tally.cost(point), units + point + 1));
    at_least(terms.collect(), -budget)?;
    for constraint in constraints {
        let mut clause = String::new();
        constraint
            .for_each(|variable| write!(clause, "1 x{} ", variable + 1).expect("a string grows"));
        at_least(clause, 1)?;
    }
    Ok(())
}

/// A line as the first release wrote it: with a shorter header, and nothing for an empty sum.
pub fn in_first_form(line: &str) -> &str {
    let line = line.strip_prefix(EMPTY_SUM).unwrap_or(line);
    line.split_once(HEADER_END).map_or(line, |(start, _)| start)
}

/// The `pol` line, in reverse Polish notation.
fn sum(bound: &Bound) -> String {
    let budgets = [
        (UNIT_BUDGET, bound.unit_price),
        (POINT_BUDGET, bound.point_price),
    ];
    let constraints = bound.constraints.iter();
    let terms = constraints.map(|&(constraint, weight)| (FIRST_CONSTRAINT + constraint, weight));
    let terms = terms.chain(budgets).filter(|&(_, factor)| factor > 0);
    let mut line = String::from("pol");
    for (place, (constraint, factor)) in terms.enumerate() {
        let plus = if place > 0 { " +" } else { "" };
        let written = match factor {
            1 => write!(line, " {constraint}{plus}"),
            _ => write!(line, " {constraint} {factor} *{plus}"),
        };
        written.expect("a string grows");
    }
    line + ";"
}

/// The steps of a proof that [`write`] wrote. The other lines follow from them.
pub fn read_steps(pbp: &str, formula: &CoverFormula) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for (line, number) in pbp.lines().zip(1..) {
        let step = if let Some(variable) = line.strip_prefix("% take x") {
            let variable = variable.parse().ok().and_then(|v: usize| v.checked_sub(1));
            variable.map(|variable| Step::Take(formula.variable(variable)))
        } else if let Some(terms) = line.strip_prefix("pol ") {
            read_sum(terms).map(Step::Bound)
        } else {
            continue;
        };
        let Some(step) = step else {
            refuse!("line {number}, {}, is no step of a proof", quoted(line));
        };
        steps.push(step);
    }
    Ok(steps)
}

fn read_sum(terms: &str) -> Option<Bound> {
    let mut bound = Bound {
        constraints: Vec::new(),
        unit_price: 0,
        point_price: 0,
    };
    let words = terms.strip_suffix(';')?.split(' ');
    let words = words.filter(|&word| word != "+").collect_vec();
    let mut rest = &words[..];
    while !rest.is_empty() {
        let (constraint, factor);
        (constraint, factor, rest) = match rest {
            [constraint, factor, "*", rest @ ..] => (constraint, factor.parse().ok()?, rest),
            _ => (&rest[0], 1, &rest[1..]),
        };
        match constraint.parse().ok()? {
            UNIT_BUDGET => bound.unit_price = factor,
            POINT_BUDGET => bound.point_price = factor,
            constraint => bound
                .constraints
                .push((constraint.checked_sub(FIRST_CONSTRAINT)?, factor)),
        }
    }
    Some(bound)
}
