//! Listing against the definition, and against the search, which reaches its answers another way.

use super::*;
use crate::bits::Kernel;
use crate::control::{Context, Effort};
use crate::distance::{Membership, Solver};
use crate::domain::{Domain, Shape, Target};
use crate::network::Readout;
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use crate::theory::Case;
use hashbrown::HashSet;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use std::ops::ControlFlow;

fn uniform(d: usize, m: usize) -> Domain {
    Domain::generate(Shape::Uniform, d, m, 0).unwrap()
}

fn classes() -> impl Strategy<Value = Readout> {
    prop::sample::select(Readout::ALL)
}

/// The outputs of a class on up to three units, as truth tables.
fn every_output(n: usize, readout: Readout) -> HashSet<u32> {
    let table = |(weights, bias): (Vec<i32>, i32)| {
        let term = |row: u32, unit: usize| weights[unit] * (2 * (row >> unit & 1) as i32 - 1);
        let sum = |row| bias + (0..n).map(|unit| term(row, unit)).sum::<i32>();
        (0..1 << n).map(|row| u32::from(sum(row) >= 0) << row).sum()
    };
    let weights = (0..n).map(|_| -3..=3).multi_cartesian_product();
    match readout {
        Readout::Plain => iproduct!(weights, [0]).map(table).collect(),
        Readout::Bias => iproduct!(weights, -9..=9).map(table).collect(),
        Readout::Any => (0..1 << (1 << n)).collect(),
    }
}

/// Every output on every choice of units. The outputs can negate, so one unit of a pair will do.
fn every_member(domain: &Domain, n: usize, readout: Readout) -> HashSet<u64> {
    let (table, outputs) = (dictionary_of(domain), every_output(n, readout));
    let units = table.column(0).iter().filter(|&unit| unit & 1 == 0);
    let mut members = HashSet::new();
    for units in units.combinations_with_replacement(n) {
        let row = |point: usize| {
            (0..n)
                .map(|unit| (units[unit] >> point & 1) << unit)
                .sum::<u64>()
        };
        let rows = (0..domain.m()).map(row).collect_vec();
        let member = |output: &u32| {
            rows.iter()
                .rfold(0, |mask, row| mask << 1 | u64::from(output >> row & 1))
        };
        members.extend(outputs.iter().map(member));
    }
    members
}

fn collected(list: impl FnOnce(&mut part::Sink) -> ControlFlow<()>) -> HashSet<u64> {
    let mut members = HashSet::new();
    let flow = list(&mut |found| {
        members.extend(found.iter().copied());
        ControlFlow::Continue(())
    });
    assert!(flow.is_continue());
    members
}

fn listed(
    domain: &Domain,
    n: usize,
    readout: Readout,
    context: &Context,
    share: f64,
) -> Vec<Target> {
    let listing = Listing::new(domain, n, readout, f64::INFINITY, context).unwrap();
    let (mut members, mut worker) = (Vec::new(), listing.worker(share));
    (0..listing.parts())
        .for_each(|part| worker.visit(part, |member| members.push(member)).unwrap());
    assert_eq!(
        (0..listing.parts())
            .map(|part| worker.count(part).unwrap())
            .sum::<u64>(),
        members.len() as u64
    );
    members
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_set_matches_the_definition(
        points in crowded_points(7),
        n in 1..=3usize,
        readout in classes(),
    ) {
        let domain = domain_of(&points).distinct();
        let (set, expected) = (
            FunctionSet::for_readout(&domain, n, readout).unwrap(),
            every_member(&domain, n, readout),
        );
        prop_assert_eq!(
            set.iter()
                .map(|member| member.words()[0])
                .collect::<HashSet<_>>(),
            expected.clone()
        );
        prop_assert_eq!(set.card(), expected.len());
        for function in 0..1 << domain.m() {
            prop_assert_eq!(
                set.contains(&Target::from_words(vec![function], domain.m())),
                expected.contains(&function)
            );
        }
        if let Some(size) =
            size_without_listing(&domain, n, readout, Effort::default(), &Context::default())
                .unwrap()
        {
            prop_assert_eq!(size, expected.len().into());
        }
    }

    #[test]
    fn the_nearest_member_is_at_the_distance_that_search_proves(
        d in 1..=2usize,
        m in 8..=22usize,
        n in 1..=3usize,
        seed: u64,
    ) {
        let domain = Domain::generate(Shape::Uniform, d, m, seed).unwrap();
        let (set, solver) = (
            FunctionSet::new(&domain, n).unwrap(),
            Solver::new(&domain, n, Effort::EXACT).unwrap(),
        );
        for target in (0..5).map(|index| Target::random(m, seed, index)) {
            let (distance, member) = set.nearest(&target).unwrap();
            prop_assert_eq!(solver.distances(&target, &[n]).unwrap()[0].lower, distance);
            prop_assert_eq!(member.differences(&target).count(), distance);
        }
    }

    #[test]
    fn histograms_match_the_nearest_members(
        points in crowded_points(10),
        n in 1..=2usize,
        low_points in 1..=10usize,
    ) {
        let (domain, context) = (domain_of(&points).distinct(), Context::default());
        let (m, set) = (domain.m(), FunctionSet::new(&domain, n).unwrap());
        let distance = |function| {
            set.nearest(&Target::from_words(vec![function], m))
                .unwrap()
                .0
        };
        let counts = (0..1 << m)
            .map(distance)
            .sorted()
            .dedup_with_count()
            .map(|(count, _)| count as u64)
            .collect_vec();
        let histogram = Histogram::sliced(
            &Listing::new(&domain, n, Readout::Plain, 1e9, &context).unwrap(),
            m,
            low_points.min(m),
            &context,
        )
        .unwrap();
        prop_assert_eq!(
            Some(histogram.hardest.words()[0]),
            (0..1 << m).find(|&function| distance(function) + 1 == counts.len())
        );
        prop_assert_eq!(histogram.counts, counts);
    }
}

#[test]
fn each_class_matches_its_definition_and_its_bound() {
    let grid = Domain::generate(Shape::Grid, 2, 9, 0).unwrap();
    for (domain, n) in iproduct!([uniform(1, 9), uniform(2, 10), grid], 2..=3) {
        let mut smaller = HashSet::new();
        for &readout in Readout::ALL {
            let set = FunctionSet::for_readout(&domain, n, readout).unwrap();
            let members: HashSet<_> = set.iter().map(|member| member.words()[0]).collect();
            assert_eq!(members, every_member(&domain, n, readout), "{n} {readout}");
            assert!(members.is_superset(&smaller));
            let case = Case::new(domain.d() as u64, domain.m() as u64, n as u64, readout).unwrap();
            assert!((members.len() as f64).ln() <= case.ln_counting() + 1e-9);
            smaller = members;
        }
    }
}

/// A line with one point beside it has few units, and so reaches the larger outputs cheaply.
#[test]
fn building_and_membership_agree_on_every_output() {
    let points = 12;
    let domain = domain_of(&(0..12).map(|x| vec![x, i64::from(x == 0)]).collect_vec());
    let (context, dictionary) = (Context::default(), &dictionary_of(&domain));
    for (n, &readout) in iproduct!(1..=5, Readout::ALL) {
        let part = part::Part::new(3, 5);
        let built = collected(|sink| match &votes::up_to(n, readout) {
            Some(votes) => {
                let task = tuples::Tuples {
                    dictionary,
                    points,
                    votes,
                    part,
                };
                Kernel::of(&context).run(tuples::ListTuples(task, sink))
            }
            None => cells::Cuts::new(dictionary, points).list(n, part, sink),
        });
        let membership = Membership::new(&domain, n, readout, &context).unwrap();
        let sifted = collected(|sink| labellings::sifted(points, part, &membership, sink));
        assert_eq!(built, sifted, "{n} {readout}");
    }
}

/// Ten cuts of twelve points on a line miss only the labelling that alternates.
#[test]
fn unions_of_many_cells_are_all_made() {
    let domain = uniform(1, 12);
    let cuts = cells::Cuts::new(&dictionary_of(&domain), 12);
    let members = collected(|sink| cuts.list(10, part::Part::new(1, 1), sink));
    assert_eq!(members.len(), (1 << 11) - 1);
}

#[test]
fn long_masks_give_the_unions_of_two_units() {
    for m in [63, 64, 65, 129] {
        // Points on two parallel lines keep the dictionary small.
        let domain = domain_of(&(0..m).map(|x| vec![x, i64::from(x < 2)]).collect_vec());
        let units = FunctionSet::new(&domain, 1).unwrap().iter().collect_vec();
        let union = |(a, b): (&Target, &Target)| {
            a.words()
                .iter()
                .zip(b.words())
                .map(|(a, b)| a | b)
                .collect_vec()
        };
        let expected: HashSet<_> = units.iter().cartesian_product(&units).map(union).collect();
        assert_eq!(
            FunctionSet::new(&domain, 2)
                .unwrap()
                .iter()
                .map(|member| member.words().to_vec())
                .collect::<HashSet<_>>(),
            expected
        );
    }
}

#[test]
fn long_masks_give_every_function_of_two_units() {
    let domain = domain_of(&(0..66).map(|x| vec![x, i64::from(x < 1)]).collect_vec());
    let wide = |member: Target| {
        member
            .words()
            .iter()
            .rfold(0, |all, &word| all << 64 | u128::from(word))
    };
    let members = |n, readout| -> HashSet<u128> {
        let set = FunctionSet::for_readout(&domain, n, readout).unwrap();
        set.iter().map(wide).collect()
    };
    let units = members(1, Readout::Plain);
    let pairs = || iproduct!(&units, &units);
    let mut expected: HashSet<_> = pairs().flat_map(|(a, b)| [a | b, a & b]).collect();
    assert_eq!(members(2, Readout::Bias), expected);
    expected.extend(pairs().map(|(a, b)| a ^ b));
    assert_eq!(members(2, Readout::Any), expected);
}

#[test]
fn neither_memory_nor_kernel_changes_the_list() {
    // Only the listing of tuples has kernels.
    let (every, one) = (Kernel::available(), vec![Kernel::default()]);
    for (domain, n, readout, kernels) in [
        (uniform(2, 30), 2, Readout::Plain, &every),
        (uniform(2, 14), 3, Readout::Plain, &every),
        (uniform(1, 66), 3, Readout::Plain, &one),
        (uniform(2, 22), 2, Readout::Any, &one),
    ] {
        let roomy = listed(&domain, n, readout, &Context::default(), 1.0);
        for &kernel in kernels {
            let context = Context {
                vectors: Kernel::vectors(kernel),
                ..Context::default()
            };
            assert_eq!(listed(&domain, n, readout, &context, 0.0), roomy);
        }
    }
}

/// A listing ends at a full part, so a false yes would lose members.
#[test]
fn a_part_is_full_only_with_its_last_function() {
    for free in [0, 1, 6, 7] {
        let (part, mut store) = (part::Part::new(3, 5), store::Store::new(3 + free, 1 << 20));
        let functions = (0..1 << free).map(|rest| rest << 3 | part.values);
        for last in functions.clone() {
            store.begin(part, 0.0);
            let others = functions.clone().filter(|&other| other != last);
            assert!(store.insert(&others.collect_vec().repeat(2)).is_ok() && !store.is_full());
            assert!(store.insert(&[last]).is_ok() && store.is_full());
        }
    }
}

#[test]
fn the_line_has_the_size_of_its_formula() {
    for (m, n, &readout) in iproduct!([1, 2, 9, 14], 1..=10, Readout::ALL) {
        let set = FunctionSet::for_readout(&uniform(1, m), n, readout).unwrap();
        assert_eq!(formula::on_a_line(m, n, readout), set.card().into());
    }
}

#[test]
fn sets_of_more_units_than_any_known_gate_are_counted() {
    let circle = Domain::generate(Shape::Moment, 2, 9, 0).unwrap();
    assert_eq!(FunctionSet::new(&circle, 7).unwrap().card(), 1 << 9);
}

fn estimated(domain: &Domain, n: usize, readout: Readout, seed: u64, effort: f64) -> Estimate {
    let effort = Effort::times(effort).unwrap();
    estimate(domain, n, readout, seed, effort, &Context::default()).unwrap()
}

/// The first is sampled, and the second is grown.
#[test]
fn intervals_cover_known_sizes() {
    for (m, readout, effort) in [(16, Readout::Plain, 0.25), (24, Readout::Bias, 0.05)] {
        let truth = formula::on_a_line(m, 3, readout).to_f64().value().log2();
        let covers = |&seed: &u64| {
            let Estimate { low, high, .. } = estimated(&uniform(1, m), 3, readout, seed, effort);
            assert!((0.001..=2.0).contains(&(high - low)), "{low}..{high}");
            (low..=high).contains(&truth)
        };
        assert!((0..40).filter(covers).count() >= 36, "{readout}");
    }
}

/// The same two methods, where membership takes a search. One interval may miss, but not by much.
#[test]
fn estimates_in_the_plane_are_near_the_counts() {
    for (m, readout, effort) in [(14, Readout::Any, 0.5), (26, Readout::Plain, 0.1)] {
        let domain = uniform(2, m);
        let card = FunctionSet::for_readout(&domain, 2, readout)
            .unwrap()
            .card();
        let found = estimated(&domain, 2, readout, 0, effort);
        assert!(
            ((card as f64).log2() - found.log2).abs() < 0.5,
            "{card} {found:?}"
        );
    }
}

#[test]
fn an_estimate_of_every_function_reaches_it_and_no_further() {
    let found = estimated(&uniform(2, 10), 10, Readout::Plain, 0, 1.0);
    assert_eq!((found.log2, found.high), (10.0, 10.0));
    assert!((9.9..10.0).contains(&found.low));
}

/// There the growth comes from rare members, which a pilot run can miss.
#[test]
fn estimates_on_a_line_stay_narrow() {
    for seed in 0..2 {
        let found = estimated(&uniform(1, 44), 7, Readout::Plain, seed, 1.0);
        assert!(found.high - found.low < 1.0);
    }
}
