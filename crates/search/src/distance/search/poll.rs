//! Looks for a stop often enough, and no more often.

use crate::control::Context;

/// The work between two looks at the clock.
pub const POLL_WORK: usize = 4_000_000;

/// Whether the run is stopped, asked only once `work` has reached `next_poll`.
#[inline(always)]
pub fn polls_stop(work: usize, next_poll: &mut usize, context: &Context) -> bool {
    if work < *next_poll {
        return false;
    }
    *next_poll = work + POLL_WORK;
    context.stopped()
}
