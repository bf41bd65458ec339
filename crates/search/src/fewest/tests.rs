//! The float engines against plain sums, on inputs that they cannot get wrong by luck.

use super::cloud::Turning;
use super::hinge::{Hinge, sums};
use super::*;
use crate::bits::{Kernel, words};
use crate::control::{Purpose, Stream};
use itertools::Itertools;

fn stream(seed: u64) -> Stream {
    Stream::new(seed, Purpose::Audit, 0)
}

fn random_mask(points: usize, stream: &mut Stream) -> Vec<u64> {
    words::from_fn(points, |_| stream.below(2) == 0)
}

fn random_cloud(d: usize, m: usize, stream: &mut Stream) -> Cloud {
    let axes = (0..d).map(|_| (0..m).map(|_| stream.fraction() - 0.5).collect());
    let columns = axes.chain([vec![0.5; m]]).collect();
    Cloud { columns }
}

#[test]
fn a_turn_reports_the_cost_of_the_hyperplane_that_it_leaves() {
    for (d, m, passed) in itertools::iproduct!([2, 3, 12], [1, 5, 65, 200], [10, usize::MAX]) {
        let stream = &mut stream(m as u64);
        let cloud = random_cloud(d, m, stream);
        let stakes = (0..m).map(|_| stream.below(7) as f64 - 3.0).collect_vec();
        let cost = |form: &[f64]| {
            let sides = cloud
                .heights(form)
                .into_iter()
                .map(|height| sign(height > 0.0));
            sides
                .zip(&stakes)
                .map(|(side, stake)| side * stake)
                .sum::<f64>()
        };
        let mut form = cloud.random_form(stream);
        let (before, turns, noise) = (cost(&form), 5, 0.5);
        let after = cloud.settle(
            &mut form,
            stakes.clone(),
            Turning {
                turns,
                passed,
                noise,
            },
            stream,
        );
        assert_eq!(after, cost(&form), "{d} {m}");
        assert!(after <= before && (m < 65 || after < before), "{d} {m}");
    }
}

#[test]
fn newton_ends_where_the_gradient_is_zero_with_the_same_bits_on_every_kernel() {
    for (m, n) in [(63, 3), (64, 9), (130, 17)] {
        let stream = &mut stream(m as u64);
        let masks = (0..=n).map(|_| random_mask(m, stream)).collect_vec();
        let (labels, inputs) = (
            &masks[n],
            masks[..n].iter().map(Vec::as_slice).collect_vec(),
        );
        let solved = |kernel| {
            let mut hinge = Hinge::new(labels, m, n, 0.5);
            (hinge.wanted[1], hinge.wanted[2]) = (2.5, f64::NEG_INFINITY);
            (0..20).for_each(|_| hinge.step(&inputs, kernel));
            hinge
        };
        let hinge = solved(Kernel::default());
        let side = |input: usize, point| sign(words::get(inputs[input], point));
        let value = |point| {
            (0..n)
                .map(|input| hinge.weights[input] * side(input, point))
                .sum::<f64>()
        };
        for input in 0..n {
            let pull = |point| {
                hinge.shortfall(point, value(point)) * hinge.label(point) * side(input, point)
            };
            let gradient = 0.5 * hinge.weights[input] - (0..m).map(pull).sum::<f64>();
            assert!(gradient.abs() < 1e-8, "{m} {input} {gradient}");
        }
        assert!(
            Kernel::available()
                .into_iter()
                .all(|kernel| solved(kernel).weights == hinge.weights)
        );
    }
}

#[test]
fn peeling_gives_every_vertex_of_a_cube_its_label() {
    let units = (0..7)
        .map(|bit| words::from_fn(128, |cell| cell >> bit & 1 == 1))
        .collect_vec();
    let parity = words::from_fn(128, |cell| cell.count_ones() % 2 == 1);
    for labels in [parity, random_mask(128, &mut stream(0))] {
        let cells = Cells {
            count: 128,
            units: units.clone(),
            labels,
        };
        let peels = peel(&cells, 64, &Context::default()).unwrap();
        let inputs = units.iter().map(Vec::as_slice).collect_vec();
        for cell in 0..128 {
            let fires = peels.iter().find(|peel| {
                let weights = peel
                    .weights
                    .iter()
                    .map(|&weight| weight as f64)
                    .collect_vec();
                sums(&inputs, &weights, 128)[cell] + peel.bias as f64 >= 0.0
            });
            let output = fires.map_or(!peels[peels.len() - 1].label, |peel| peel.label);
            assert_eq!(output, words::get(&cells.labels, cell));
        }
        assert!(peel(&cells, peels.len() - 1, &Context::default()).is_none());
    }
}
