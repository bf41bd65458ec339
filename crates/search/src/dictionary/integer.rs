//! The integer types that predicates run in. `Geometry` picks the narrowest that cannot overflow.

use dashu_int::IBig;
use std::cmp::Ordering;

pub trait Integer: Clone + Send + Sync {
    fn one() -> Self;
    /// a·b − c·d.
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self;
    /// The quotient, where `divisor` is known to divide.
    fn divided_by(self, divisor: &Self) -> Self;
    fn sign(&self) -> Ordering;
    /// The nearest double. Inexact: never decides a side alone.
    fn rounded(&self) -> f64;
}

macro_rules! machine_integer {
    ($name:ty) => {
        impl Integer for $name {
            fn one() -> Self {
                1
            }
            fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
                a * b - c * d
            }
            fn divided_by(self, divisor: &Self) -> Self {
                if divisor.abs() == 1 {
                    self * divisor
                } else {
                    self / divisor
                }
            }
            fn sign(&self) -> Ordering {
                self.cmp(&0)
            }
            fn rounded(&self) -> f64 {
                *self as f64
            }
        }
    };
}
machine_integer!(i64);
machine_integer!(i128);

impl Integer for IBig {
    fn one() -> Self {
        IBig::ONE
    }
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        a * b - c * d
    }
    fn divided_by(self, divisor: &Self) -> Self {
        if divisor.is_one() {
            self
        } else {
            self / divisor
        }
    }
    fn sign(&self) -> Ordering {
        self.cmp(&IBig::ZERO)
    }
    fn rounded(&self) -> f64 {
        self.to_f64().value()
    }
}
