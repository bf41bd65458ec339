//! A function that the user types, evaluated in doubles and with `libm`, so that 1/2 is a half and
//! the digits are the same on every system.
//!
//! ```text
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "/") signed}
//! signed  = {"+" | "-"} atom ["^" {"+" | "-"} atom]
//! atom    = number | variable | "(" sum ")" | function "(" sum {"," sum} ")" | function atom
//! ```
//!
//! The usual expression crates read `-x1^2` as `(-x1)^2`, which is why this grammar is written out.

use crate::control::Context;
use crate::error::{Result, quoted, refuse};
use crate::limits;
use itertools::Itertools;
use std::f64::consts::{E, PI};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 13] = [
    ("abs", libm::fabs),
    ("sqrt", libm::sqrt),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("tanh", libm::tanh),
    ("atan", libm::atan),
    ("floor", libm::floor),
    ("ceil", libm::ceil),
    ("round", libm::round),
];
/// `min` and `max` pass on a NaN, which the standard ones would hide.
const BINARY: [(&str, Binary); 4] = [
    ("min", |a, b| if a < b || a.is_nan() { a } else { b }),
    ("max", |a, b| if a > b || a.is_nan() { a } else { b }),
    ("pow", libm::pow),
    ("weierstrass", weierstrass),
];

/// Σ 2^(−kα)·cos(2^k·πx + k) for k < 20: rough of order α at every scale that a network here resolves.
fn weierstrass(x: f64, alpha: f64) -> f64 {
    (0..20)
        .map(f64::from)
        .map(|k| libm::exp2(-k * alpha) * libm::cos(libm::exp2(k) * PI * x + k))
        .sum()
}

enum Term {
    Number(f64),
    Variable(usize),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
}

/// A function of x1, …, xd.
pub struct Formula(Term);

/// Parentheses and calls within each other. This keeps the stack small.
const DEEPEST: usize = 200;

fn binary(function: Binary, a: Term, b: Term) -> Term {
    Term::Binary(function, Box::new([a, b]))
}

fn variable(name: &str, d: usize) -> Result<Term> {
    let axis = name
        .strip_prefix('x')
        .and_then(|number| number.parse().ok());
    match (name, axis) {
        ("pi", _) => Ok(Term::Number(PI)),
        ("e", _) => Ok(Term::Number(E)),
        ("x", _) if d == 1 => Ok(Term::Variable(0)),
        (_, Some(axis)) if (1..=d).contains(&axis) => Ok(Term::Variable(axis - 1)),
        _ => refuse!(
            "{} is unknown; with `d={d}` the variables are x1 to x{d}, and the constants pi and e",
            quoted(name)
        ),
    }
}

fn named<T: Copy>(functions: &[(&str, T)], name: &str) -> Option<T> {
    let found = functions.iter().find(|(known, _)| *known == name);
    found.map(|&(_, function)| function)
}

fn call(name: &str, arguments: Vec<Term>) -> Result<Term> {
    let (count, mut arguments) = (arguments.len(), arguments.into_iter());
    let (unary, of_two) = (named(&UNARY, name), named(&BINARY, name));
    match (unary, of_two, arguments.next(), arguments.next()) {
        (Some(function), _, Some(only), None) => Ok(Term::Unary(function, Box::new(only))),
        (_, Some(function), Some(a), Some(b)) if count == 2 => Ok(binary(function, a, b)),
        _ => refuse!(
            "there is no function {} of {count} arguments; use {} of one, or {} of two",
            quoted(name),
            UNARY.iter().map(|(name, _)| name).join(", "),
            BINARY.iter().map(|(name, _)| name).join(", ")
        ),
    }
}

struct FormulaParser<'a> {
    rest: &'a str,
    d: usize,
    depth: usize,
}

impl<'a> FormulaParser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn skip(&mut self, symbol: char) -> bool {
        self.rest.starts_with(symbol) && !self.take(symbol.len_utf8()).is_empty()
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let place = match self.rest {
            "" => "at the end".into(),
            rest => format!("before {}", quoted(rest)),
        };
        refuse!("{what} is missing {place}; write it like 2*abs(x1-0.3)^0.5")
    }

    /// Operands between operators of one precedence, taken from the left.
    fn chain(
        &mut self,
        operators: [(char, Binary); 2],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some(&(_, function)) = operators.iter().find(|(symbol, _)| self.skip(*symbol)) {
            term = binary(function, term, operand(self)?);
        }
        Ok(term)
    }

    fn sum(&mut self) -> Result<Term> {
        self.chain([('+', |a, b| a + b), ('-', |a, b| a - b)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        let signed_power = |parser: &mut Self| parser.signed(Self::power);
        self.chain([('*', |a, b| a * b), ('/', |a, b| a / b)], signed_power)
    }

    fn signed(&mut self, operand: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let mut is_negative = false;
        while self.rest.starts_with(['+', '-']) {
            is_negative ^= self.take(1) == "-";
        }
        let term = operand(self)?;
        Ok(if is_negative {
            Term::Unary(|x| -x, Box::new(term))
        } else {
            term
        })
    }

    fn power(&mut self) -> Result<Term> {
        let base = self.atom()?;
        if !self.skip('^') {
            return Ok(base);
        }
        let exponent = self.signed(Self::atom)?;
        if self.skip('^') {
            refuse!("a^b^c can be read in two ways; add parentheses");
        }
        Ok(binary(libm::pow, base, exponent))
    }

    fn atom(&mut self) -> Result<Term> {
        self.depth += 1;
        if self.depth > DEEPEST {
            refuse!("it is nested over {DEEPEST} deep; simplify it");
        }
        let term = match self.rest.chars().next() {
            Some('0'..='9' | '.') => self.number()?,
            Some(letter) if letter.is_alphabetic() => self.variable_or_call()?,
            _ if self.skip('(') => {
                let inner = self.sum()?;
                self.close()?;
                inner
            }
            _ => self.expected("a number, a variable or a function")?,
        };
        self.depth -= 1;
        Ok(term)
    }

    fn close(&mut self) -> Result<()> {
        if self.skip(')') {
            Ok(())
        } else {
            self.expected("an operator or a closing parenthesis")
        }
    }

    /// The longest start that is one.
    fn number(&mut self) -> Result<Term> {
        let is_part = |byte: &u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
        let mut lengths = (1..=self.rest.bytes().take_while(is_part).count()).rev();
        let Some((length, number)) =
            lengths.find_map(|end| Some((end, self.rest[..end].parse().ok()?)))
        else {
            return self.expected("a digit");
        };
        self.take(length);
        Ok(Term::Number(number))
    }

    fn variable_or_call(&mut self) -> Result<Term> {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let name = self.take(end.unwrap_or(self.rest.len()));
        if self.skip('(') {
            let mut arguments = vec![self.sum()?];
            while self.skip(',') {
                arguments.push(self.sum()?);
            }
            self.close()?;
            return call(name, arguments);
        }
        if named(&UNARY, name).is_none() {
            return variable(name, self.d);
        }
        let argument = self.atom()?;
        if self.skip('^') {
            refuse!("{name} a^b can be read in two ways; add parentheses");
        }
        call(name, vec![argument])
    }

    fn whole(mut self) -> Result<Term> {
        let term = self.sum()?;
        match self.rest.chars().next() {
            None => Ok(term),
            Some(')') => self.expected("an opening parenthesis"),
            Some(_) => self.expected("one of + - * / ^"),
        }
    }
}

impl Term {
    fn at(&self, point: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(axis) => point[*axis],
            Self::Unary(function, inner) => function(inner.at(point)),
            Self::Binary(function, terms) => function(terms[0].at(point), terms[1].at(point)),
        }
    }
}

impl Formula {
    pub fn parse(text: &str, d: usize) -> Result<Self> {
        if text.len() > limits::FORMULA_CHARACTERS {
            refuse!(
                "the function is longer than {} characters; shorten it",
                limits::FORMULA_CHARACTERS
            );
        }
        let spelled = text.replace("**", "^").replace('−', "-");
        let (rest, depth) = (spelled.trim(), 0);
        FormulaParser { rest, d, depth }
            .whole()
            .map(Self)
            .map_err(|error| error.about(format!("the function {}", quoted(text))))
    }

    /// [`Self::at`] until a stop, since a long formula is the slowest part of a measurement.
    pub fn within<'a>(&'a self, context: &'a Context) -> impl Fn(&[f64]) -> Result<f64> + 'a {
        |point| context.check().and_then(|()| self.at(point))
    }

    pub fn at(&self, point: &[f64]) -> Result<f64> {
        match self.0.at(point) {
            value if value.abs() <= 1e100 => Ok(value),
            value => refuse!(
                "the function is {value:e} at {point:?}; it must be finite, and at most 1e100, on all of [0, 1]^d"
            ),
        }
    }
}
