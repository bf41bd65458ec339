//! card S_n as 2^m times the share of random targets that are members.

use super::interval::Estimate;
use super::survey::{Stage, Survey};
use crate::distance::Membership;
use crate::error::Result;
use crate::theory::{Case, upper_limit};
use rayon::prelude::*;
use std::ops::Range;

/// The pilot draws in batches, until it has met enough members or made all its draws.
const PILOT_BATCH: usize = 128;
const PILOT_DRAWS: usize = 2048;
const ENOUGH_PILOT_MEMBERS: usize = 32;
/// With fewer members in the pilot, growth is the cheaper method.
const LEAST_PILOT_MEMBERS: usize = 6;
/// The members that a run is sized to meet at effort 1, for an interval of about a third of a bit.
const INTENDED_MEMBERS: f64 = 320.0;
/// The confidence of each end. Exact limits at 97.5% would do, and this leaves a margin.
const ONE_SIDED: f64 = 0.99;

impl Survey<'_> {
    fn members_among(
        &self,
        draws: Range<usize>,
        stage: Stage,
        whole: &Membership,
    ) -> Result<usize> {
        let Self {
            context, domain, ..
        } = self;
        let is_member = |&index: &usize| {
            if matches!(stage, Stage::Sampling) {
                context.progress.advance();
            }
            !context.stopped() && whole.contains(&self.draw(stage, index, domain.m()))
        };
        let members = draws
            .into_par_iter()
            .with_max_len(16)
            .filter(is_member)
            .count();
        context.check().map(|()| members)
    }

    /// Whether the counting bound leaves the pilot any hope.
    fn may_be_common(&self) -> bool {
        let (d, m, n) = (
            self.domain.d() as u64,
            self.domain.m() as u64,
            self.n as u64,
        );
        let case = Case {
            d,
            m,
            n,
            readout: self.readout,
        };
        libm::exp2(case.size_bounds().counting - m as f64) * PILOT_DRAWS as f64 >= 1.0
    }

    /// `None` if members are too rare. The interval is Clopper and Pearson's.
    pub(super) fn by_sampling(&self, whole: &Membership) -> Result<Option<Estimate>> {
        if !self.may_be_common() {
            return Ok(None);
        }
        let (mut drawn, mut in_pilot) = (0, 0);
        while drawn < PILOT_DRAWS && in_pilot < ENOUGH_PILOT_MEMBERS {
            in_pilot +=
                self.members_among(drawn..drawn + PILOT_BATCH, Stage::SamplingPilot, whole)?;
            drawn += PILOT_BATCH;
        }
        if in_pilot < LEAST_PILOT_MEMBERS {
            return Ok(None);
        }
        let wanted = self
            .effort
            .scale(INTENDED_MEMBERS)
            .max(INTENDED_MEMBERS / 16.0);
        let draws = (wanted * drawn as f64 / in_pilot as f64) as usize;
        let what = format!("random targets for S_{}", self.n);
        self.context.progress.begin(&what, draws);
        let members = self.members_among(0..draws, Stage::Sampling, whole)?;
        let shares = [
            1.0 - upper_limit(draws - members, draws, ONE_SIDED),
            members as f64 / draws as f64,
            upper_limit(members, draws, ONE_SIDED),
        ];
        let m = self.domain.m();
        let bits = shares.map(|share| m as f64 + libm::log2(share));
        Ok((members > 0).then(|| Estimate::new(bits, m)))
    }
}
