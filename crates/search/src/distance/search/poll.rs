//! Looks for a stop often enough, and no more often.

use crate::control::Context;
use crate::distance::tuning::search::POLL_WORK;

/// Whether the run is stopped, asked only once `work` has reached `next_poll`.
#[inline(always)]
pub fn polls_stop(work: usize, next_poll: &mut usize, context: &Context) -> bool {
    if work < *next_poll {
        return false;
    }
    *next_poll = work + POLL_WORK;
    context.stopped()
}
