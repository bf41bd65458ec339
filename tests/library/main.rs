//! Tests of the library as its users see it.

mod damaged;
mod runner;
