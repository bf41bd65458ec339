//! Records the tasks of a run on one thread, from its progress.

use lbexplore::Progress;
use std::sync::Mutex;
use std::time::Instant;

/// The seconds of tasks that may run at once. A serial stretch is a phase of one task.
pub type Phase = Vec<f64>;
/// The phases of one target, which follow each other.
pub type Sample = Vec<Phase>;

#[derive(Default)]
struct Trace {
    last_event: Option<Instant>,
    current: Sample,
    finished: Vec<Sample>,
}

impl Trace {
    fn lap(&mut self) -> f64 {
        let now = Instant::now();
        self.last_event
            .replace(now)
            .map_or(0.0, |last| (now - last).as_secs_f64())
    }

    fn end_serial_stretch(&mut self) {
        let seconds = self.lap();
        self.current.push(vec![seconds]);
    }
}

#[derive(Default)]
pub struct Recorder(Mutex<Trace>);

impl Recorder {
    fn with<T>(&self, change: impl FnOnce(&mut Trace) -> T) -> T {
        change(&mut self.0.lock().expect("recording does not panic"))
    }

    pub fn samples(&self) -> Vec<Sample> {
        self.with(|trace| std::mem::take(&mut trace.finished))
    }
}

impl Progress for Recorder {
    fn begin(&self, _: &str, _: usize) {
        self.with(|trace| {
            *trace = Trace {
                last_event: Some(Instant::now()),
                ..Trace::default()
            }
        });
    }

    fn round_begins(&self) {
        self.with(|trace| {
            trace.end_serial_stretch();
            trace.current.push(Phase::new());
        });
    }

    fn subtask_ends(&self) {
        self.with(|trace| {
            let seconds = trace.lap();
            trace
                .current
                .last_mut()
                .expect("a round has begun")
                .push(seconds);
        });
    }

    fn advance(&self) {
        self.with(|trace| {
            trace.end_serial_stretch();
            trace.finished.push(std::mem::take(&mut trace.current));
        });
    }
}
