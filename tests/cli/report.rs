//! The page that every output folder gets.
