//! Runs the headline study with a progress callback, cancels it halfway, resumes it and saves it.

use lbexplore::commands::{Points, explore::Explore, study::Study};
use lbexplore::{Cancellation, Record, Result, Runner};
use std::path::Path;

fn run(samples: usize, folder: &Path) -> Result<Record> {
    let mut explore = Explore::new(Points::uniform(2, 64), 1..=8);
    explore.samples = samples;
    let work = folder.join("work");

    let cancellation = Cancellation::default();
    let runner = Runner::new().cancellation(&cancellation);
    let runner = runner.on_progress(move |phase, done, total| {
        eprint!("\r{phase}: {done} of {total}");
        if 2 * done >= total {
            cancellation.cancel();
        }
    });
    let partial = runner.run_in(&explore, &work)?;
    let study: &Study = partial.results()[0];
    eprintln!(
        "\ncancelled with {} targets, whose brackets are valid",
        study.targets()
    );

    // The journal in the folder has the finished targets, so only the rest are searched.
    let runner = Runner::new();
    let record = runner.run_in(&explore, &work)?;
    runner.save(&record, folder.join("saved"))?;
    Ok(record)
}

fn main() -> Result<()> {
    println!("{}", run(200, Path::new("results/example"))?);
    Ok(())
}

#[test]
fn saves_a_whole_result() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    run(4, folder.path())?;
    let verified = Runner::new().verify(&Record::load(folder.path().join("saved"))?)?;
    assert!(verified.complete && verified.networks == 32);
    Ok(())
}
