//! What the library offers beyond the command, and the checks that no flag's parser makes for it.

use lbexplore::commands::approximate::Approximate;
use lbexplore::commands::audit::Audit;
use lbexplore::commands::bounds::Bounds;
use lbexplore::commands::contrast::Contrast;
use lbexplore::commands::cost::Costs;
use lbexplore::commands::count::Count;
use lbexplore::commands::explore::Explore;
use lbexplore::commands::fit::Fit;
use lbexplore::commands::gap::Gap;
use lbexplore::commands::memorise::Memorise;
use lbexplore::commands::study::Study;
use lbexplore::commands::{Points, Shard, Targets};
use lbexplore::{Cancellation, Command, Domain, Readout, Record, Result, Runner, Setting, Shape};

fn small() -> Explore {
    let mut explore = Explore::new(Points::uniform(2, 20), [3, 1, 3]);
    explore.samples = 8;
    explore
}

fn study(record: &Record) -> &Study {
    record.results()[0]
}

#[test]
fn a_cancelled_run_is_valid_and_resumes_to_the_whole_result() -> Result<()> {
    let cancellation = Cancellation::default();
    let switch = cancellation.clone();
    let runner = Runner::new()
        .threads(1)
        .cancellation(&cancellation)
        .on_progress(move |_, done, total| {
            if (done, total) == (3, 8) {
                switch.cancel();
            }
        });
    let folder = tempfile::tempdir().unwrap();
    let partial = runner.run_in(&small(), &folder)?;
    assert_eq!(
        (partial.head().complete, study(&partial).targets()),
        (false, 3)
    );
    assert!(!Runner::new().verify(&Record::load(&folder)?)?.complete);

    let resumed = Runner::new().run_in(&small(), &folder)?;
    assert_eq!(study(&resumed), study(&Runner::new().run(&small())?));
    assert_eq!(study(&resumed).settings.n, [1, 3]);
    Ok(())
}

#[test]
fn shards_merge_in_memory_and_a_record_survives_its_json() -> Result<()> {
    let runner = Runner::new();
    let mut shards = Vec::new();
    for shard in Shard::new(1, 3)?.siblings() {
        let mut explore = small();
        explore.search.shard = Some(shard);
        shards.push((
            shard.label(),
            Record::from_json(&runner.run(&explore)?.to_json())?,
        ));
    }
    assert_eq!(
        study(&runner.merge(&shards)?),
        study(&runner.run(&small())?)
    );
    Ok(())
}

#[test]
fn a_fit_in_memory_is_saved_once_and_never_over_another_run() -> Result<()> {
    let (runner, folder) = (Runner::new(), tempfile::tempdir().unwrap());
    let square = Domain::generate(Shape::Cube, 2, 4, 0)?;
    let xor = Targets::Given(vec!["0110".parse()?]);
    let record = runner.run(&Fit::new(square.into(), Some(xor), [1]))?;
    assert_eq!(study(&record).results[0].samples[0].upper, 1);

    runner.save(&record, &folder)?;
    runner.save(&record, &folder)?;
    let journal = std::fs::read_to_string(folder.path().join("journal.log")).unwrap();
    assert_eq!(journal.lines().count(), 2);
    assert_eq!(
        folder.path().join("distance.svg").exists(),
        cfg!(feature = "plot")
    );
    let refusal = runner.run_in(&small(), &folder).unwrap_err();
    assert_eq!(refusal.settings(), [Setting::Out]);
    Ok(())
}

#[test]
fn bad_settings_are_refused_by_name() {
    #[track_caller]
    fn refused<C: Command>(mut command: C, change: impl FnOnce(&mut C), setting: Setting) {
        change(&mut command);
        let error = Runner::new().run(&command).unwrap_err();
        assert!(error.settings().contains(&setting), "{error}");
    }
    let points = || Points::uniform(2, 4);
    refused(small(), |it| it.samples = 0, Setting::Samples);
    refused(small(), |it| it.seed = u64::MAX, Setting::Seed);
    refused(small(), |it| it.search.n = vec![0], Setting::N);
    refused(small(), |it| it.points = Points::uniform(0, 4), Setting::D);
    refused(Count::new(points(), []), |_| (), Setting::N);
    refused(
        Count::new(points(), [1]),
        |it| (it.estimate, it.histogram) = (true, true),
        Setting::Estimate,
    );
    refused(Fit::new(points(), None, [1]), |_| (), Setting::Targets);
    refused(
        Memorise::new(points(), None),
        |it| it.samples = Some(0),
        Setting::Samples,
    );
    refused(Bounds::new(2, 4, [1]), |it| it.m.clear(), Setting::M);
    refused(Audit::default(), |it| it.n = vec![0], Setting::N);
    refused(Contrast::default(), |it| it.samples = 0, Setting::Samples);
    refused(Costs::default(), |it| it.cores = vec![0], Setting::Cores);
    refused(Costs::default(), |it| it.depth = 0, Setting::Depth);
    let error = Runner::new().threads(0).run(&small()).unwrap_err();
    assert_eq!(error.settings(), [Setting::Threads]);
}

/// A figure that fails here needs its name in `src/runner/names.rs`.
#[test]
fn a_file_in_the_way_of_any_figure_is_found_before_the_work() -> Result<()> {
    fn check(command: &impl Command) -> Result<()> {
        let runner = Runner::new().threads(1);
        let request = runner.prepare(command)?;
        let record = runner.execute(&request, None)?;
        let last = record.parts().pop();
        for (label, part) in [(String::new(), record.clone())].into_iter().chain(last) {
            for figure in part.figures() {
                let folder = tempfile::tempdir().unwrap();
                let name = format!("{}.csv", figure.name());
                std::fs::create_dir_all(folder.path().join(&label)).unwrap();
                std::fs::write(folder.path().join(&label).join(&name), "mine").unwrap();
                let saved = || runner.save(&record, &folder);
                for outcome in [request.check_folder(folder.path()), saved()] {
                    assert!(outcome.expect_err(&name).to_string().contains(&name));
                }
            }
        }
        Ok(())
    }
    let domains = || {
        let mut points = Points::uniform(1, 4);
        if let Points::Generated { d, m, .. } = &mut points {
            (*d, *m) = (vec![1, 2], vec![4, 6, 8]);
        }
        points
    };
    let mut explore = Explore::new(domains(), 1..=3);
    explore.samples = 2;
    explore.search.until = Some(0.into());
    explore.search.readout = vec![Readout::Bias, Readout::Any];
    check(&explore)?;
    let mut count = Count::new(domains(), 1..=3);
    (count.readout, count.histogram) = (explore.search.readout, true);
    check(&count)?;
    let mut gap = Gap::new(Points::uniform(1, 6), [1]);
    gap.samples = 2;
    check(&gap)?;
    let mut bounds = Bounds::new(2, 1000, [1, 2]);
    bounds.figures = true;
    check(&bounds)?;
    let mut contrast = Contrast::default();
    (contrast.d, contrast.m, contrast.samples) = (vec![1], vec![4], 1);
    check(&contrast)?;
    let mut approximate = Approximate::new("x1^2");
    approximate.n = vec![2];
    check(&approximate)
}
