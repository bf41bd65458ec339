//! Tests of the library as its users see it, and of its structure.

mod released_api;
mod runner;
mod source;
mod structure;
