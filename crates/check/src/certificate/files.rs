//! A certificate as its three files: written from a proof, and checked from their text alone.

use super::checker::LowerClaim;
use super::formula::CoverFormula;
use super::proof::{Proof, Weighting};
use super::tally::RowCounts;
use super::trim::trimmed;
use super::units::Units;
use super::{reject, veripb};
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::network::Readout;
use dashu_int::UBig;
use std::collections::BTreeMap;

/// What is claimed, and what the formula is made from.
#[derive(serde::Serialize, serde::Deserialize)]
struct Contents {
    readout: Readout,
    n: usize,
    lower: usize,
    /// They are distinct.
    points: Domain,
    /// The label of the majority at each point.
    target: Target,
    /// Left out where each point has one row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counts: Option<RowCounts>,
    units: Vec<Target>,
    rows: Vec<BTreeMap<usize, Rational>>,
}

/// What a certificate says, without its proof.
#[derive(Clone, PartialEq)]
pub struct Assertion {
    pub readout: Readout,
    pub claim: LowerClaim,
    /// They are distinct.
    pub points: Domain,
    pub counts: RowCounts,
}

impl Assertion {
    /// From the text of a certificate's `.json`.
    pub fn of(json: &str) -> Result<Self> {
        let contents = Contents::parse(json)?;
        Ok(Self {
            readout: contents.readout,
            claim: contents.claim()?,
            counts: contents.tally()?,
            points: contents.points,
        })
    }
}

/// The texts of the three files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub json: String,
    pub opb: String,
    pub pbp: String,
}

impl Certificate {
    pub const EXTENSIONS: [&str; 3] = ["json", "opb", "pbp"];

    /// Checks `proof`, and writes down the part of it that is used.
    pub fn new(
        points: &Domain,
        formula: &CoverFormula,
        claim: LowerClaim,
        proof: Proof,
        context: &Context,
    ) -> Result<Self> {
        let proof = trimmed(formula, claim, proof, context)?;
        let (mut opb, mut pbp) = (String::new(), String::new());
        veripb::write(
            formula,
            claim,
            &proof,
            append(&mut opb),
            append(&mut pbp),
            context,
        )?;
        let spelled = |mu: Weighting| {
            let weights = mu.into_iter();
            weights
                .map(|(point, weight)| (point, Rational::integer(weight)))
                .collect()
        };
        let target = formula.tally.labels();
        let statement = Contents {
            readout: formula.readout,
            n: claim.n,
            lower: claim.lower,
            points: points.clone(),
            counts: Some(formula.tally.clone()).filter(|tally| *tally != RowCounts::once(&target)),
            target,
            units: formula.units.clone(),
            rows: proof.constraints.into_iter().map(spelled).collect(),
        };
        let json = serde_json::to_string(&statement).expect("a statement is plain data") + "\n";
        Ok(Self { json, opb, pbp })
    }

    /// In the order of [`Self::EXTENSIONS`].
    pub fn texts(&self) -> [&str; 3] {
        [&self.json, &self.opb, &self.pbp]
    }

    pub fn bytes(&self) -> usize {
        self.texts().map(str::len).iter().sum()
    }

    /// Checks the statement's units, rows and steps, and that the other two files are theirs.
    /// `known` keeps the units of the last domain for the next certificate.
    pub fn check(&self, known: &mut Option<(Domain, Units)>, context: &Context) -> Result<()> {
        let statement = Contents::parse(&self.json)?;
        let (claim, tally) = (statement.claim()?, statement.tally()?);
        let rows = statement
            .rows
            .iter()
            .map(weighting)
            .collect::<Result<Vec<_>>>()?;
        let row_bytes = (statement.units.len() + tally.points()) as f64 / 8.0;
        let remedy = "check it with VeriPB";
        context.reserve(row_bytes * rows.len() as f64, "its formula", remedy)?;

        let (_, units) = match known.take_if(|(points, _)| *points == statement.points) {
            Some(same) => known.insert(same),
            None => known.insert((
                statement.points.clone(),
                Units::of(&statement.points, context)?,
            )),
        };
        let formula = CoverFormula::new(units, tally, statement.readout, statement.units.clone())?;
        let steps = veripb::read_steps(&self.pbp, &formula)?;
        let (mut opb, mut pbp) = (self.opb.lines().zip(1..), self.pbp.lines().zip(1..));
        let formula_line = |line: &str| expect_line(opb.next(), line, "formula");
        let proof_line = |line: &str| expect_line(pbp.next(), line, "proof");
        let proof = Proof {
            constraints: rows,
            steps,
        };
        veripb::write(&formula, claim, &proof, formula_line, proof_line, context)?;
        for (mut rest, file) in [(opb, "formula"), (pbp, "proof")] {
            if let Some((_, number)) = rest.find(|(line, _)| !line.trim().is_empty()) {
                reject!("the {file} goes on past its end, at line {number}");
            }
        }
        Ok(())
    }
}

fn append(text: &mut String) -> impl FnMut(&str) -> Result<()> {
    |line| {
        text.extend([line, "\n"]);
        Ok(())
    }
}

fn expect_line(found: Option<(&str, usize)>, expected: &str, file: &str) -> Result<()> {
    match found {
        None => reject!("the {file} ends too early"),
        Some((line, number)) if line != expected && line != veripb::in_first_form(expected) => {
            reject!("line {number} of the {file} is not the one that the certificate calls for")
        }
        Some(_) => Ok(()),
    }
}

fn weighting(mu: &BTreeMap<usize, Rational>) -> Result<Weighting> {
    let whole = |(&point, weight): (&usize, &Rational)| match UBig::try_from(
        weight.0.numerator().clone(),
    ) {
        Ok(whole) if weight.0.denominator().is_one() => Ok((point, whole)),
        _ => reject!("μ must be whole numbers above 0, and one at point {point} is not"),
    };
    mu.iter().map(whole).collect()
}

impl Contents {
    fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|cause| {
            let cause = crate::error::verbatim(&cause.to_string());
            Error::Input(format!(
                "it is no certificate: {cause}; remove it, and write it again with `certify`"
            ))
        })
    }

    fn claim(&self) -> Result<LowerClaim> {
        let (n, lower) = (self.n, self.lower);
        if !(1..=limits::UNITS).contains(&n) || lower > limits::POINTS {
            refuse!(
                "it claims {lower} errors of {n} units; a certificate has at most {} errors, and \
                 from 1 to {} units",
                limits::POINTS,
                limits::UNITS
            );
        }
        Ok(LowerClaim { n, lower })
    }

    fn tally(&self) -> Result<RowCounts> {
        self.target.check_length(self.points.m())?;
        let tally = self.counts.clone().unwrap_or(RowCounts::once(&self.target));
        if tally.labels() != self.target {
            reject!("the target is not the majority of the counts at each point");
        }
        Ok(tally)
    }
}
