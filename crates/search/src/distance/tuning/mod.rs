//! The constants that steer the techniques, each with its unit and its reason. They decide how
//! narrow a bracket gets and how soon, and never whether it is true.

pub mod budgets;
pub mod conditioning;
pub mod local;
pub mod one_unit;
pub mod search;
pub mod until;
pub mod weights;
