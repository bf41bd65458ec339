//! Any computation that a command can ask for.

use super::{Plan, approximate, audit, bounds, contrast, cost, count, memorise, train};
use crate::control::Context;
use crate::domain::Target;
use crate::error::Result;
use crate::record::*;
use crate::relu::Protocol;

pub enum Job {
    Study(Plan),
    Count(CountSettings, Input),
    Bounds(BoundsSettings),
    Audit(AuditSettings),
    Memorise(MemoriseSettings, Vec<Target>, Input),
    Contrast(ContrastSettings),
    Approximate(ApproximateSettings),
    Train(Protocol),
    Cost(CostSettings),
}

impl Job {
    /// Refuses bad settings, before any folder is made for them.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Study(plan) => plan.check(),
            Self::Count(settings, input) => count::check(settings, input),
            Self::Bounds(settings) => bounds::check(settings),
            Self::Audit(settings) => audit::check(settings),
            Self::Memorise(.., input) => memorise::check(input),
            Self::Contrast(settings) => contrast::check(settings),
            Self::Approximate(settings) => approximate::check(settings),
            Self::Train(protocol) => train::check(protocol),
            Self::Cost(settings) => cost::check(settings),
        }
    }

    /// The identity that the result will have.
    pub fn identity(&self) -> Identity {
        match self {
            Self::Study(plan) => {
                Identity::new(plan.command(), &plan.settings, Some(&plan.input.record))
            }
            Self::Count(settings, input) => {
                Identity::new(Command::Count, settings, Some(&input.record))
            }
            Self::Bounds(settings) => Identity::new(Command::Bounds, settings, None),
            Self::Audit(settings) => Identity::new(Command::Audit, settings, None),
            Self::Memorise(settings, _, input) => {
                Identity::new(Command::Memorise, settings, Some(&input.record))
            }
            Self::Contrast(settings) => Identity::new(Command::Contrast, settings, None),
            Self::Approximate(settings) => Identity::new(Command::Approximate, settings, None),
            Self::Train(protocol) => Identity::new(Command::Train, protocol, None),
            Self::Cost(settings) => Identity::new(Command::Cost, settings, None),
        }
    }

    /// The label that the result will have.
    pub fn label(&self) -> String {
        match self {
            Self::Study(Plan { input, .. }) | Self::Count(_, input) => input.record.label(),
            Self::Bounds(settings) => settings.label(),
            _ => String::new(),
        }
    }

    /// After a stop the result is valid, and marked as incomplete.
    pub fn run(&self, ledger: &Ledger, context: &Context) -> Result<Record> {
        self.check()?;
        Ok(match self {
            Self::Study(plan) => Record::Study(Box::new(plan.run(ledger, context)?)),
            Self::Count(settings, input) => {
                Record::Count(count::run(settings, input, ledger, context)?)
            }
            Self::Bounds(settings) => Record::Bounds(bounds::run(settings)),
            Self::Audit(settings) => Record::Audit(audit::run(settings, context)?),
            Self::Memorise(settings, given, input) => {
                Record::Memorise(memorise::run(settings, given, input, context)?)
            }
            Self::Contrast(settings) => Record::Contrast(contrast::run(settings, context)?),
            Self::Approximate(settings) => {
                Record::Approximate(approximate::run(settings, context)?)
            }
            Self::Train(protocol) => Record::Train(train::run(protocol, ledger, context)?),
            Self::Cost(settings) => Record::Cost(cost::run(settings)),
        })
    }
}
