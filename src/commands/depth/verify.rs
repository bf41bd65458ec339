//! `verify` for `depth`.

use super::result::{DepthResult, DepthSample, DepthSummary, DepthVerdict, counting, sizes};
use crate::commands::shared::{Verifier, agree, at_most, fail};
use crate::commands::study::{StatedEnds, StudyPlan, Within, check_lower_ends, check_sample};
use crate::domain::Target;
use crate::error::Result;
use crate::network::Readout;

/// Evaluates a sample's networks, and checks that its verdict follows from its ends.
fn check(plan: &StudyPlan, n: Option<usize>, sample: &DepthSample, target: &Target) -> Result<()> {
    let (domain, allowed) = (&plan.input.domain, plan.settings.until.unwrap_or(0));
    let within = |fewer| {
        n.map_or(Within::Errors(allowed), |n| {
            Within::Units(n.saturating_sub(fewer))
        })
    };
    check_sample(&sample.shallow, domain, target, Readout::Bias, within(0))?;
    if let Some(any) = &sample.any {
        check_sample(any, domain, target, Readout::Any, within(2))?;
    }
    let (errors, units) = (
        sample.network.errors(domain, target)?,
        sample.network.units(),
    );
    let holds = match n {
        Some(n) => units <= n && errors == sample.upper,
        None => errors <= allowed && units == sample.upper,
    };
    if !holds || !(1..=2).contains(&sample.network.widths().len()) {
        fail!(
            "the network has the widths {} and makes {errors} errors, and the upper end is {}",
            sample.widths(),
            sample.upper
        );
    }
    match sample.depth {
        DepthVerdict::Open => Ok(()),
        stated => agree("depth", &stated, &sample.verdict(n)),
    }
}

impl DepthResult {
    /// Its plan, and the number of networks, once all of those have been evaluated.
    fn checked(&self) -> Result<(StudyPlan, usize)> {
        let view = self.view();
        let plan = view.plan()?;
        let samples =
            view.check_samples(&plan, |n, sample, target| check(&plan, n, sample, target))?;
        let all = view.lists.iter().flat_map(|(_, list)| *list);
        let networks = 2 * samples + all.filter(|sample| sample.any.is_some()).count();
        Ok((plan, networks))
    }

    fn ends(&self, plan: &StudyPlan) -> Result<[(&'static str, StatedEnds<'_>); 2]> {
        let view = self.view();
        let shallow = view.lower_ends(plan, Readout::Bias, 0, |sample| Some(&sample.shallow))?;
        let any = view.lower_ends(plan, Readout::Any, 2, |sample| sample.any.as_ref())?;
        Ok([("shallow", shallow), ("any", any)])
    }

    /// The lower ends that `helps` rests on, and those that `cannot` does, each with its field's name.
    pub(crate) fn lower_ends(&self) -> Result<[(&'static str, StatedEnds<'_>); 2]> {
        self.ends(&self.checked()?.0)
    }
}

pub fn verify(depth: &DepthResult, verifier: &mut Verifier) -> Result<()> {
    let (plan, networks) = depth.checked()?;
    verifier.networks(networks);
    let targets = &depth.settings.targets;
    targets.verify(&plan.given, &plan.input.domain, verifier)?;
    for row in &depth.results {
        agree("summary", &row.summary, &DepthSummary::of(&row.samples))?;
    }
    if let Some((until, errors)) = depth.until.as_ref().zip(depth.settings.until) {
        agree(
            "until.summary",
            &until.summary,
            &DepthSummary::of(&until.samples),
        )?;
        at_most("until.counting", until.counting, counting(&plan, errors))?;
        agree(
            "until.sizes",
            &until.sizes,
            &sizes(&plan, &until.samples, depth.head.complete),
        )?;
        verifier.checked(
            until.sizes.iter().len(),
            "verdict on the sizes of the two sets",
        );
    }
    let verdicts = depth.view().lists.iter().map(|(_, list)| list.len()).sum();
    verifier.checked(verdicts, "verdicts on depth, against their ends");
    for (name, ends) in depth.ends(&plan)? {
        check_lower_ends(ends, verifier).map_err(|error| error.about(name))?;
    }
    Ok(())
}
