//! Exact points and the Boolean functions on them.

mod builder;
mod generate;
mod named;
mod numerators;
mod points;
mod projection;
mod spelling;
mod target;
#[cfg(test)]
mod tests;

pub use builder::DomainBuilder;
pub use generate::Shape;
pub use named::Named;
pub use points::Domain;
pub use projection::Projection;
pub use target::Target;
