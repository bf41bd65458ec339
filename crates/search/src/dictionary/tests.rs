//! The table against linear programming on every labelling, and against published sizes.

use super::frame::Frame;
use super::simplex::Inequalities;
use crate::error::Error;

use super::*;
use crate::bits::words;
use crate::control::Context;
use crate::domain::{Domain, Shape, Target};
use crate::gate;
use crate::network::SignumNetwork;
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use dashu_int::IBig;
use hashbrown::HashSet;
use itertools::Itertools;
use proptest::prelude::*;

/// Every unit has a hyperplane that the checker confirms, its walls are the flips that stay in
/// the table, and the table has as many units as counting finds.
fn check_table(domain: &Domain) -> HashSet<Vec<u64>> {
    let (table, separator) = (dictionary_of(domain), Separator::new(domain).unwrap());
    let units: HashSet<_> = (0..table.len()).map(|index| table.unit(index)).collect();
    assert_eq!(units.len(), table.len());
    assert_eq!(
        Geometry::new(domain)
            .unwrap()
            .count_units(&Context::default())
            .unwrap(),
        table.len() as u64
    );
    for index in 0..table.len() {
        let unit = table.unit(index);
        let network = SignumNetwork::new(vec![
            separator.separate(domain, &unit).unwrap().unit().unwrap(),
        ]);
        assert_eq!(
            network.signs(domain).unwrap(),
            Target::from_words(unit.clone(), domain.m())
        );
        let walls = words::from_fn(domain.m(), |point| {
            let mut neighbour = unit.clone();
            words::flip(&mut neighbour, point);
            units.contains(&neighbour)
        });
        assert_eq!(
            walls,
            (0..table.width())
                .map(|word| table.wall_word(index, word))
                .collect_vec()
        );
    }
    units
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn table_holds_exactly_the_separable_labellings(
        points in crowded_points(9),
        scale in prop::sample::select(vec![1, 1 << 20, 1 << 58]),
    ) {
        let scaled = points
            .iter()
            .map(|point| point.iter().map(|x| x * scale - 1).collect())
            .collect_vec();
        let domain = domain_of(&scaled).distinct();
        let (units, separator) = (check_table(&domain), Separator::new(&domain).unwrap());
        for labelling in 0..1u64 << domain.m() {
            prop_assert_eq!(
                units.contains(&vec![labelling]),
                separator.separate(&domain, &[labelling]).unwrap().unit().is_some()
            );
        }
    }
}

#[test]
fn grids_and_cubes_have_the_published_sizes() {
    let size = |shape, d, m| check_table(&Domain::generate(shape, d, m, 0).unwrap()).len();
    assert_eq!(
        (1..=10)
            .map(|side| size(Shape::Grid, 2, side * side))
            .collect_vec(),
        [2, 14, 58, 174, 402, 838, 1498, 2566, 4082, 6214]
    );
    assert_eq!(
        (1..=4).map(|d| size(Shape::Cube, d, 1 << d)).collect_vec(),
        [4, 14, 104, 1882]
    );
    assert_eq!(
        dictionary_of(&Domain::generate(Shape::Cube, 5, 32, 0).unwrap()).len(),
        94_572
    );
    assert_eq!(
        dictionary_of(&Domain::generate(Shape::Grid, 2, 256, 0).unwrap()).len(),
        40_150
    );
}

#[test]
fn generated_points_are_in_general_position() {
    for (shape, (d, m)) in itertools::iproduct!(
        [Shape::Uniform, Shape::Moment],
        [(2, 63), (2, 65), (3, 20), (4, 12), (6, 9), (9, 5)]
    ) {
        let domain = Domain::generate(shape, d, m, 3).unwrap();
        assert_eq!(
            check_table(&domain).len() as f64,
            Geometry::new(&domain).unwrap().most_units(m).round()
        );
    }
}

#[test]
fn angles_beyond_doubles_are_still_ordered() {
    for far in ["1e20", "1e350"] {
        let rows = [
            ["0", "0"],
            ["1", "0"],
            ["0", "1"],
            [far, far],
            [far, "1"],
            [far, "2"],
            ["2", "2"],
        ];
        let points = rows.map(|row| row.map(|text| text.parse().unwrap()).to_vec());
        check_table(&Domain::new(&points).unwrap());
    }
}

/// A proof that the list of gates is complete. With descending weights, a gate stays +1 when a
/// vote for +1 is added or moves to a heavier input. Of the functions with that property, linear
/// programming finds weights for exactly those on the list.
#[test]
fn gates_are_complete() {
    const N: usize = gate::MOST_INPUTS;
    let mut candidates = vec![0u64];
    // Input 0 is the heaviest and the highest bit, so better sets are greater numbers.
    for set in (0..1usize << N).rev() {
        let moves = (0..N - 1)
            .filter(|bit| set >> bit & 3 == 1)
            .map(|bit| set + (1 << bit));
        let better = moves
            .chain((set & 1 == 0).then_some(set + 1))
            .fold(0u64, |better, other| better | 1 << other);
        candidates.extend(
            candidates
                .iter()
                .filter(|&&table| table & better == better)
                .map(|table| table | 1 << set)
                .collect_vec(),
        );
    }
    let votes = (0..1usize << N)
        .flat_map(|set| (0..N).map(move |bit| IBig::from(2 * (set >> bit & 1) as i8 - 1)));
    let rows = Frame::new(N, votes.collect());
    let (basis, context) = (rows.basis(0..1 << N, N).unwrap(), Context::default());
    let start = Inequalities::new(rows.entries, &basis.rows, &context).unwrap();
    let has_weights = |table: &u64| {
        let positive = |set: usize| table >> set & 1 == 1;
        let sign = |set| if positive(set) { 1 } else { -1 };
        let answer = start.solve(&sign, &|set| u8::from(!positive(set)), &context);
        matches!(answer.unwrap(), Farkas::Solution(_))
    };
    let dictionary_of = |gate: &gate::Gate| {
        let is_positive = |set: usize| {
            2 * gate::weight_of(gate, set.reverse_bits() >> (usize::BITS as usize - N))
                >= gate.iter().sum()
        };
        words::from_fn(1 << N, is_positive)[0]
    };
    // Zero weights give the constant +1, which is also a unit.
    let listed: HashSet<u64> = (1..=N)
        .flat_map(gate::needing)
        .map(dictionary_of)
        .chain([u64::MAX])
        .collect();
    assert_eq!(
        candidates
            .into_iter()
            .filter(has_weights)
            .collect::<HashSet<_>>(),
        listed
    );
}

#[test]
fn the_rank_is_exact_where_the_prime_hides_a_dimension() {
    let prime = (1 << 31) - 1;
    let rank = |points: &[[i64; 2]]| {
        let points = points.iter().map(|point| point.to_vec()).collect_vec();
        Geometry::new(&domain_of(&points)).unwrap().rank()
    };
    assert_eq!(rank(&[[0, 0], [1, 1], [2, 2 + prime]]), 3);
    assert_eq!(rank(&[[0, 0], [prime, -prime], [-prime, prime]]), 2);
}

#[test]
fn a_stop_is_no_answer_of_the_separator_or_of_a_sweep() {
    let (square, context) = (
        Domain::generate(Shape::Cube, 2, 4, 0).unwrap(),
        Context::default(),
    );
    let separator = Separator::within(&square, &context).unwrap();
    let xor = separator.separate(&square, &[0b0110]);
    assert!(matches!(xor, Ok(Separation::Inseparable(points)) if points.len() == 4));
    context
        .interrupt
        .store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(matches!(
        separator.separate(&square, &[0b0110]),
        Err(Error::Stopped)
    ));
    let go_on = |_: &mut (), _: &Pencil| std::ops::ControlFlow::Continue(());
    let swept = Geometry::new(&square)
        .unwrap()
        .sweep(&context, || (), go_on, |()| ());
    assert!(matches!(swept, Err(Error::Stopped)));
}

/// The cube's points in another order, stretched, and beside a constant axis.
#[test]
fn symmetry_and_the_sweep_list_the_same_cube() {
    let corner = |x: i64| {
        (0..5)
            .map(|axis| (x >> axis & 1) * (7 - 3 * axis) + 2)
            .chain([9])
            .collect()
    };
    let cube = domain_of(&(0..32).map(|x| corner((x * 13 + 5) % 32)).collect_vec());
    let (geometry, context) = (Geometry::new(&cube).unwrap(), Context::default());
    let by_symmetry = listing::half_of(&geometry, &context).unwrap();
    assert!(geometry.is_cube() && Dictionary::most_units(&geometry) == 94_572.0);
    assert!(by_symmetry == listing::by_vertices(&geometry, &context).unwrap());
    let six = Domain::generate(Shape::Cube, 6, 64, 0).unwrap();
    assert_eq!(
        Dictionary::most_units(&Geometry::new(&six).unwrap()),
        15_028_134.0
    );
    let dictionary = dictionary_of(&six);
    let (first_half, second_half) = dictionary.column(0).split_at(15_028_134 / 2);
    assert!(first_half.len() == second_half.len() && first_half.is_sorted_by(|a, b| a < b));
}

/// Doubles cannot tell these points from a grid, so the filter must hand over to exact numbers.
#[test]
fn points_a_hair_off_a_grid_are_listed_exactly() {
    for hair in [0, 1, 1 << 9, 1 << 30] {
        let point = |x: i64| {
            (0..4)
                .map(|axis| ((x >> axis & 1) << 60) + hair * (x.pow(axis + 2) % 11))
                .collect()
        };
        check_table(&domain_of(&(0..11).map(point).collect_vec()));
    }
}

#[test]
fn numbers_of_many_magnitudes_make_a_sweep_dearer() {
    let work = |shift: fn(i64, i64) -> i64| {
        let point = |t: i64| {
            (1..=3)
                .map(|k| (100 + t.pow(k as u32) * 389 % 887) << shift(t, k))
                .collect()
        };
        let domain = domain_of(&(0..100).map(point).collect::<Vec<_>>());
        Geometry::new(&domain).unwrap().sweep_work(100)
    };
    assert_eq!(work(|t, k| t * (2 * k + 1) % 41), 4.0 * work(|_, _| 40));
}
