//! `linear`: networks with a linear output.
