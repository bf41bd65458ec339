//! Listing against the definition, and against the search, which reaches its answers another way.

use super::*;
use crate::bits::Kernel;
use crate::control::{Context, Effort};
use crate::dictionary::tests::{crowded_points, domain_of, seeded};
use crate::distance::tests::every_member;
use crate::distance::{Membership, Solver};
use crate::domain::{Domain, Shape, Target};
use hashbrown::HashSet;
use itertools::Itertools;
use proptest::prelude::*;

fn uniform(d: usize, m: usize) -> Domain {
    Domain::generate(Shape::Uniform, d, m, 0).unwrap()
}

fn listed(domain: &Domain, n: usize, context: &Context, share: f64) -> Vec<Target> {
    let listing = Listing::new(domain, n, f64::INFINITY, context).unwrap();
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
    fn the_set_matches_the_definition(points in crowded_points(7), n in 1..=3usize) {
        let domain = domain_of(&points).distinct();
        let (set, expected) = (FunctionSet::new(&domain, n).unwrap(), every_member(&domain, n));
        prop_assert_eq!(set.iter().map(|member| member.words()[0]).collect::<HashSet<_>>(), expected.clone());
        prop_assert_eq!(set.card(), expected.len());
        for function in 0..1 << domain.m() {
            prop_assert_eq!(set.contains(&Target::from_words(vec![function], domain.m())), expected.contains(&function));
        }
        if let Some(size) = size_without_listing(&domain, n, Effort::default(), &Context::default()).unwrap() {
            prop_assert_eq!(size, expected.len().into());
        }
    }

    #[test]
    fn the_nearest_member_is_at_the_distance_that_search_proves(d in 1..=2usize, m in 8..=22usize, n in 1..=3usize, seed: u64) {
        let domain = Domain::generate(Shape::Uniform, d, m, seed).unwrap();
        let (set, solver) = (FunctionSet::new(&domain, n).unwrap(), Solver::new(&domain, n, Effort::EXACT).unwrap());
        for target in (0..5).map(|index| Target::random(m, seed, index)) {
            let (distance, member) = set.nearest(&target).unwrap();
            prop_assert_eq!(solver.distances(&target, &[n]).unwrap()[0].lower, distance);
            prop_assert_eq!(member.differences(&target).count(), distance);
        }
    }

    #[test]
    fn histograms_match_the_nearest_members(points in crowded_points(10), n in 1..=2usize, low_points in 1..=10usize) {
        let (domain, context) = (domain_of(&points).distinct(), Context::default());
        let (m, set) = (domain.m(), FunctionSet::new(&domain, n).unwrap());
        let distance = |function| set.nearest(&Target::from_words(vec![function], m)).unwrap().0;
        let counts = (0..1 << m).map(distance).sorted().dedup_with_count().map(|(count, _)| count as u64).collect_vec();
        let histogram = Histogram::sliced(&Listing::new(&domain, n, 1e9, &context).unwrap(), m, low_points.min(m), &context).unwrap();
        prop_assert_eq!(Some(histogram.hardest.words()[0]), (0..1 << m).find(|&function| distance(function) + 1 == counts.len()));
        prop_assert_eq!(histogram.counts, counts);
    }
}

/// A line with one point beside it takes the route of tuples, and reaches the larger gates cheaply.
#[test]
fn tuples_and_membership_agree_on_every_gate() {
    let domain = domain_of(&(0..12).map(|x| vec![x, i64::from(x == 0)]).collect_vec());
    let context = Context::default();
    let dictionary = crate::dictionary::tests::table_of(&domain);
    for n in 1..=5 {
        let mut members = HashSet::new();
        let task = tuples::Tuples {
            dictionary: &dictionary,
            points: 12,
            n,
            part: part::Part::WHOLE,
        };
        let _ = context.kernel.run(tuples::List(task, &mut |found| {
            members.extend(found.iter().copied());
            std::ops::ControlFlow::Continue(())
        }));
        let membership = Membership::new(&domain, n, crate::Readout::Plain, &context).unwrap();
        assert_eq!(
            members,
            (0..1 << 12)
                .filter(|&function| membership.contains(&[function]))
                .collect::<HashSet<u64>>()
        );
    }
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
fn neither_memory_nor_kernel_changes_the_list() {
    for (domain, n) in [
        (uniform(2, 40), 2),
        (uniform(2, 20), 3),
        (uniform(1, 70), 3),
    ] {
        let roomy = listed(&domain, n, &Context::default(), 1.0);
        for kernel in Kernel::available() {
            assert_eq!(
                listed(
                    &domain,
                    n,
                    &Context {
                        kernel,
                        ..Context::default()
                    },
                    0.0
                ),
                roomy
            );
        }
    }
}

#[test]
fn the_line_has_the_size_of_its_formula() {
    for (m, n) in itertools::iproduct!([1, 2, 9, 14], 1..=10) {
        assert_eq!(
            formula::on_a_line(m, n),
            FunctionSet::new(&uniform(1, m), n).unwrap().card().into()
        );
    }
}

#[test]
fn estimates_cover_known_sizes() {
    for (domain, n) in [(uniform(2, 14), 2), (uniform(1, 16), 3)] {
        let size = if domain.d() == 1 {
            formula::on_a_line(domain.m(), n)
        } else {
            FunctionSet::new(&domain, n).unwrap().card().into()
        };
        let truth = size.to_f64().value().log2();
        let estimates = (0..40)
            .map(|seed| estimate(&domain, n, seed, Effort::default(), &Context::default()).unwrap())
            .collect_vec();
        for estimate in &estimates {
            assert!(
                (0.001..=1.0).contains(&(estimate.high - estimate.low)),
                "n = {n}: {estimate:?}"
            );
        }
        assert!(
            estimates
                .iter()
                .filter(|estimate| (estimate.low..=estimate.high).contains(&truth))
                .count()
                >= 34
        );
    }
}

/// On these seeds the pilot run sees none of the rare members that drive the growth.
#[test]
fn estimates_on_a_line_stay_narrow() {
    for seed in [5, 16, 28] {
        let Estimate { low, high, .. } = estimate(
            &uniform(1, 40),
            7,
            seed,
            Effort::default(),
            &Context::default(),
        )
        .unwrap();
        assert!(high - low < 1.0);
    }
}
