//! `depth`: the same units in one layer and in two.
