//! What a run says, in words and in figures.
