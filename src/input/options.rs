//! What the user may say about a table.

/// The decimal mark. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// How to read a table. By default its form is worked out, and it has no labels.
///
/// A column is chosen by its name, in any letter case, or by its number from 1.
/// [`columns`](Self::columns) also takes ranges of numbers, such as `2..9`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// What separates cells. A space stands for any run of spaces and tabs.
    pub delimiter: Option<u8>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// The header's line, counted from 1, or 0 for none.
    pub header: Option<usize>,
    /// The columns of coordinates. By default, all but the label, identifiers and those of words.
    pub columns: Vec<String>,
    /// The column of labels.
    pub label: Option<String>,
    /// The label that is +1, against all the others. By default, the greater of two.
    pub positive: Option<String>,
    /// Whether to leave out the rows that lack a coordinate or a label, instead of refusing them.
    pub drop_incomplete: bool,
}
