//! A function that the user types. `evalexpr` parses it; the arithmetic is done here, in doubles
//! and with `libm`, so that 1/2 is a half and the digits are the same on every system.

use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use evalexpr::{Node, Operator, Value};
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

fn variable(name: &str, d: usize) -> Result<Term> {
    match (
        name,
        name.strip_prefix('x')
            .and_then(|number| number.parse::<usize>().ok()),
    ) {
        ("pi", _) => Ok(Term::Number(PI)),
        ("e", _) => Ok(Term::Number(E)),
        ("x", _) if d == 1 => Ok(Term::Variable(0)),
        (_, Some(axis)) if (1..=d).contains(&axis) => Ok(Term::Variable(axis - 1)),
        _ => refuse!(
            "{} is unknown; with --d {d} the variables are x1 to x{d}, and the constants pi and e",
            quoted(name)
        ),
    }
}

fn call(name: &str, argument: &Node, d: usize) -> Result<Term> {
    let arguments = match argument.children() {
        [list] if *list.operator() == Operator::Tuple => list.children(),
        _ => std::slice::from_ref(argument),
    };
    match (
        UNARY.iter().find(|(known, _)| *known == name),
        BINARY.iter().find(|(known, _)| *known == name),
        arguments,
    ) {
        (Some((_, function)), _, [only]) => Ok(Term::Unary(*function, Box::new(term(only, d)?))),
        (_, Some((_, function)), [a, b]) => Ok(Term::Binary(
            *function,
            Box::new([term(a, d)?, term(b, d)?]),
        )),
        _ => refuse!(
            "there is no function {} of {} arguments; use {} of one, or {} of two",
            quoted(name),
            arguments.len(),
            UNARY.iter().map(|(name, _)| name).join(", "),
            BINARY.iter().map(|(name, _)| name).join(", ")
        ),
    }
}

fn term(node: &Node, d: usize) -> Result<Term> {
    let binary =
        |function: Binary, a, b| Ok(Term::Binary(function, Box::new([term(a, d)?, term(b, d)?])));
    let is_power = |node: &Node| match (node.operator(), node.children()) {
        (Operator::Neg, [inner]) => *inner.operator() == Operator::Exp,
        (operator, _) => *operator == Operator::Exp,
    };
    match (node.operator(), node.children()) {
        (Operator::RootNode, [inner]) => term(inner, d),
        (
            Operator::Const {
                value: Value::Float(number),
            },
            [],
        ) => Ok(Term::Number(*number)),
        (
            Operator::Const {
                value: Value::Int(number),
            },
            [],
        ) => Ok(Term::Number(*number as f64)),
        (Operator::VariableIdentifierRead { identifier }, []) => variable(identifier, d),
        (Operator::FunctionIdentifier { identifier }, [argument]) => call(identifier, argument, d),
        (Operator::Neg, [inner]) => Ok(Term::Unary(|x| -x, Box::new(term(inner, d)?))),
        (Operator::Add, [a, b]) => binary(|a, b| a + b, a, b),
        (Operator::Sub, [a, b]) => binary(|a, b| a - b, a, b),
        (Operator::Mul, [a, b]) => binary(|a, b| a * b, a, b),
        (Operator::Div, [a, b]) => binary(|a, b| a / b, a, b),
        (Operator::Exp, [a, b]) if is_power(a) || is_power(b) => {
            refuse!("a^b^c can be read in two ways; add parentheses")
        }
        (Operator::Exp, [a, b]) => binary(libm::pow, a, b),
        _ => refuse!(
            "it is incomplete or not arithmetic; use numbers, x1, x2, …, + - * / ^ and functions such as abs(x1)"
        ),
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
        let tree = evalexpr::build_operator_tree(&text.replace("**", "^"))
            .map_err(|cause| Error::Input(format!("{cause} Write it like abs(x1-0.3)^0.5")));
        tree.and_then(|tree| term(&tree, d))
            .map(Self)
            .map_err(|error| error.about(format!("the function {}", quoted(text))))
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
