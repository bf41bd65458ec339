//! Predicts the speed-up of `--d 2 --m 128 --n 8 --exact` on many cores. It records the duration
//! of every task on one thread, and replays them. A real run on two threads checks the replay.

mod record;
mod simulate;

use lbexplore::commands::{Points, explore::Explore};
use lbexplore::{Effort, Result, Runner};
use record::Recorder;
use std::sync::Arc;
use std::time::Instant;

const SAMPLES: usize = 200;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    let mut explore = Explore::new(Points::uniform(2, 128), [8]);
    explore.samples = SAMPLES;
    explore.search.effort = Effort::EXACT;
    let run_on = |threads: usize, runner: Runner| timed(|| runner.threads(threads).run(&explore));

    let recorder = Arc::new(Recorder::default());
    let (result, one_thread) = run_on(1, Runner::new().progress(recorder.clone()));
    let samples = recorder.samples();
    let serial = one_thread - simulate::seconds(&samples, 1);
    let pictures: Vec<f64> = result?
        .figures()
        .iter()
        .map(|figure| timed(|| figure.png()).1)
        .collect();
    let drawing = |cores: usize| {
        pictures
            .iter()
            .copied()
            .fold(pictures.iter().sum::<f64>() / cores as f64, f64::max)
    };

    let share = 100.0 * serial / one_thread;
    println!(
        "1 thread, measured: {one_thread:.1} s, of which {serial:.3} s ({share:.2}%) is outside the targets"
    );
    println!(
        "2 threads, measured: {:.2} times as fast",
        one_thread / run_on(2, Runner::new()).1
    );
    for cores in [2, 16, 64, 256] {
        let computing = serial + simulate::seconds(&samples, cores);
        let whole = (one_thread + drawing(1)) / (computing + drawing(cores));
        println!(
            "{cores} cores, predicted: {:.1} times as fast, and {whole:.1} with the plots",
            one_thread / computing
        );
    }
    Ok(())
}
