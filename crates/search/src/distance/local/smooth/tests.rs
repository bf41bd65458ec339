//! The integer passes against plain formulas in doubles.

use super::*;
use crate::control::Purpose;
use crate::distance::Solver;
use crate::distance::tests::uniform;
use crate::distance::tuning::local::{LEAST_VARIANCE, VARIANCE};
use crate::domain::{Domain, Target};
use itertools::izip;

/// Runs `work` on a random target, whose first rows stand twice.
fn with_trainer<T>(d: usize, m: usize, context: &Context, work: impl FnOnce(&Trainer) -> T) -> T {
    let points = uniform(d, m).points().collect_vec();
    let rows = Domain::new(&[&points[..], &points[..m / 4]].concat()).unwrap();
    let solver = Solver::without_dictionary(&rows, 8, Default::default(), context);
    let problem = solver.problem(&Target::random(rows.m(), 0, 0)).unwrap();
    let coordinates = solver.prepared.coordinates();
    let landscape = Landscape::new(&coordinates.columns, &problem);
    work(&Trainer::new(
        &coordinates.rows,
        &landscape,
        context,
        &|_| {},
    ))
}

/// For each point and each vote, its bias, and its units' weights and heights in standard deviations.
fn votes_at(
    trainer: &Trainer,
    network: &SoftNetwork,
    real: &RealNetwork,
    point: usize,
) -> Vec<(f64, Vec<(f64, f64)>)> {
    let columns = trainer.landscape.columns;
    let unit = |unit: usize| {
        let terms =
            izip!(&real.forms[unit], columns).map(|(&v, x)| f64::from(v) * f64::from(x[point]));
        (
            real.weights[unit].into(),
            terms.sum::<f64>() * (columns.len() as f64).sqrt(),
        )
    };
    let biases = [real.bias.into(), 0.0];
    izip!(biases, network.votes())
        .map(|(bias, vote)| (bias, vote.units.map(unit).collect()))
        .collect()
}

fn loss(
    trainer: &Trainer,
    network: &SoftNetwork,
    real: &RealNetwork,
    width: f64,
    tolerance: f64,
) -> f64 {
    let step = |height: f64| {
        let x = (height / width).clamp(-1.0, 1.0);
        (15.0 * x - 10.0 * x.powi(3) + 3.0 * x.powi(5)) / 8.0
    };
    let output = |(bias, units): (f64, Vec<(f64, f64)>)| {
        let mean = bias + units.iter().map(|&(a, h)| a * step(h)).sum::<f64>();
        let variance: f64 = units
            .iter()
            .map(|&(a, h)| a * a * (1.0 - step(h).powi(2)))
            .sum();
        mean / (mean * mean + f64::from(VARIANCE) * variance + f64::from(LEAST_VARIANCE)).sqrt()
    };
    let at = |(point, &stake): (usize, &i32)| {
        let output: f64 = votes_at(trainer, network, real, point)
            .into_iter()
            .map(output)
            .product();
        let chance = 0.5 - 0.5 * f64::from(stake.signum()) * output;
        -f64::from(stake.abs()) * (chance + tolerance).ln()
    };
    trainer.landscape.stakes.iter().enumerate().map(at).sum()
}

fn cosine(a: &[f32], b: &[f64]) -> f64 {
    let a = a.iter().map(|&x| f64::from(x)).collect_vec();
    let dot = |a: &[f64], b: &[f64]| izip!(a, b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, b) / (dot(&a, &a) * dot(b, b)).sqrt()
}

#[test]
fn the_gradient_is_that_of_the_loss() {
    with_trainer(17, 90, &Context::default(), |trainer| {
        let (stream, all) = (
            &mut Stream::new(0, Purpose::Training, 0),
            (0..90).collect_vec(),
        );
        for (start, n) in [(Start::Vote, 1), (Start::Vote, 4), (Start::Product, 6)] {
            let network = trainer.first_network(start, n, 0, stream);
            let learns_output = n == 4;
            let gradient = trainer.gradient(&network, &all, 0.8, 0.3, learns_output);
            let fall = |nudge: &dyn Fn(&mut RealNetwork) -> &mut f32| {
                let [below, above] = [-1e-3, 1e-3].map(|change| {
                    let mut real = network.real(18);
                    *nudge(&mut real) += change;
                    loss(trainer, &network, &real, 0.8, 0.3)
                });
                below - above
            };
            for (unit, strips) in gradient.forms.chunks(2).enumerate() {
                let plain = (0..18)
                    .map(|k| fall(&|real| &mut real.forms[unit][k]))
                    .collect_vec();
                assert!(cosine(strips.as_flattened(), &plain) > 0.999);
            }
            if learns_output {
                let weights = (0..n).map(|unit| fall(&|real| &mut real.weights[unit]));
                let plain = weights.chain([fall(&|real| &mut real.bias)]).collect_vec();
                assert!(cosine(&gradient.output, &plain) > 0.999);
            }
        }
    });
}

#[test]
fn a_survey_counts_the_errors_and_wakes_the_rows_that_could_change() {
    with_trainer(5, 130, &Context::default(), |trainer| {
        let (stream, all) = (
            &mut Stream::new(0, Purpose::Training, 0),
            (0..130).collect_vec(),
        );
        for (start, n) in [(Start::Vote, 1), (Start::Vote, 4), (Start::Product, 7)] {
            let network = trainer.first_network(start, n, 0, stream);
            // With the units within a width all at −1, as they are, or all at +1.
            let signs = |row: u32, moved: f64| {
                let point = trainer.rows.points[row as usize] as usize;
                let term = |&(a, h): &(f64, f64)| a * (h + 0.3 * moved).signum();
                let sign = |(bias, units): (f64, Vec<_>)| {
                    bias + units.iter().map(term).sum::<f64>() >= 0.0
                };
                votes_at(trainer, &network, &network.real(6), point)
                    .into_iter()
                    .map(sign)
                    .collect_vec()
            };
            let is_positive =
                |&&row: &&u32| signs(row, 0.0).iter().filter(|&&sign| !sign).count() != 1;
            let paid = all
                .iter()
                .filter(is_positive)
                .map(|&row| -trainer.surpluses[row as usize] as i64);
            let survey = trainer.survey(&network, &all, 0.3);
            assert_eq!(survey.cost, paid.sum::<i64>());
            let could_change = |&row: &u32| signs(row, -1.0) != signs(row, 1.0);
            assert_eq!(
                survey.awake,
                all.iter().copied().filter(could_change).collect_vec()
            );
        }
    });
}

#[test]
fn every_kernel_and_number_of_threads_trains_the_same_network() {
    let trained = |(kernel, threads): (Kernel, usize)| {
        let context = Context {
            vectors: kernel.vectors(),
            ..Context::default()
        };
        let train = |trainer: &Trainer| {
            let stream = &mut Stream::new(0, Purpose::Training, 0);
            // So many units split a batch into parts.
            let wide = trainer.first_network(Start::Vote, 50, 0, stream);
            assert!(2 * tuning::rows_in_a_part(50, 600, 34) <= 600);
            let gradient = trainer.gradient(&wide, &(0..600).collect_vec(), 1.0, 0.1, true);
            let nothing = FloatNetwork::default();
            let starts = [Start::Product, Start::Wide(&nothing)];
            let networks = starts.map(|start| trainer.train(start, 3, 0, 0.02, stream).unwrap());
            (
                gradient.forms,
                networks.map(|network| (network.forms, network.weights)),
            )
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| with_trainer(33, 600, &context, train))
    };
    let kernels = Kernel::available().into_iter().map(|kernel| (kernel, 1));
    assert!(
        kernels
            .chain([(Kernel::default(), 3)])
            .map(trained)
            .all_equal()
    );
}
