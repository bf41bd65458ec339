//! The largest inputs that are accepted. `docs/formats.md` lists them.

/// Points or rows in a domain.
pub const POINTS: usize = 1 << 21;
/// Dimensions of a domain, and columns of a table.
pub const DIMENSIONS: usize = 1_000;
/// Coordinates of a domain that is given: points times dimensions.
pub const COORDINATES: usize = 1 << 24;
/// Coordinates of a generated domain, or of all those of a list. Each takes a machine word.
pub const GENERATED_COORDINATES: usize = 1 << 27;
/// Bytes in one line of a table or a targets file.
pub const LINE_BYTES: usize = 4 << 20;
/// Bytes in a table or a targets file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a result file.
pub const RESULT_BYTES: u64 = 8 << 30;
/// Values in a column of labels.
pub const LABELS: usize = 10_000;
/// Characters in one number of a table.
pub const DIGITS: usize = 100;
/// Characters in any exact number, such as a weight.
pub const NUMBER_CHARACTERS: usize = 1 << 20;
/// Size of a decimal exponent.
pub const EXPONENT: u32 = 400;
/// Bits in the common denominator of a column.
pub const DENOMINATOR_BITS: usize = 4_096;
/// Units in a network that is searched for.
pub const UNITS: usize = 4_096;
/// Distinct points for `--until`.
pub const POINTS_FOR_UNTIL: usize = 16_384;
/// Values in one list, such as `--n 1..8`.
pub const LIST: usize = 4_096;
/// Targets in one run.
pub const SAMPLES: usize = 10_000_000;
/// Seeds, and m and n in formulas: a double holds every integer up to here.
pub const INTEGER: u64 = 1 << 53;
/// Dimensions in formulas.
pub const FORMULA_DIMENSIONS: u64 = 10_000;
/// Worker threads.
pub const THREADS: usize = 4_096;
/// Above this m, results leave out generated points and targets.
pub const LISTED_POINTS: usize = 65_536;
/// Distinct points of a memoriser, whose weights grow as 4m.
pub const MEMORISED_POINTS: usize = 65_536;
/// N in Theorem 3.1's construction. Beyond it the strips are too narrow for 64-bit floats.
pub const APPROXIMATION_N: usize = 128;
/// Dimensions in that construction.
pub const APPROXIMATION_DIMENSIONS: usize = 16;
/// Characters in a typed function.
pub const FORMULA_CHARACTERS: usize = 4_096;
/// Units times points that the checker of certificates lists, by Cover's bound on the units.
pub const CERTIFIED_VALUES: u64 = 1 << 34;
/// Bytes in one file of a certificate that is read.
pub const CERTIFICATE_BYTES: u64 = 2 << 30;
/// Shards of one run.
pub const SHARDS: usize = 65_536;
