//! Tells how far the work on one target has come.

use crate::control::Context;
use std::ops::Range;
use std::sync::Mutex;

/// It takes its shares back when it is dropped.
pub struct Meter<'a> {
    context: &'a Context,
    /// The shares of the target at which the present stage begins and ends.
    stage: Range<f64>,
    told: Mutex<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            stage: 0.0..0.0,
            told: Mutex::new(0.0),
        }
    }

    /// The stage `index` of `count` equal ones begins.
    pub fn begin(&mut self, index: usize, count: usize) {
        self.stage = index as f64 / count as f64..(index + 1) as f64 / count as f64;
        self.advance(0.0);
    }

    /// A further `share` of the stage is done. The meter waits at the stage's end.
    pub fn advance(&self, share: f64) {
        let Range { start, end } = self.stage;
        let mut told = self.told.lock().expect("no holder panics");
        let reached = (told.max(start) + share * (end - start)).min(end);
        if reached > *told {
            self.context.progress.advance_within(reached - *told);
            *told = reached;
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if let Ok(&mut told) = self.told.get_mut()
            && told > 0.0
        {
            self.context.progress.advance_within(-told);
        }
    }
}
