use super::binomial::{ln_tail, ln_volume};
use super::*;
use crate::exact::Rational;
use crate::network::Readout;
use crate::testing::seeded;
use dashu_int::UBig;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use std::f64::consts::LN_2;

/// V(m, 0), V(m, 1), …, V(m, m) in big integers.
fn volumes(m: usize) -> impl Iterator<Item = UBig> {
    (0..=m).scan((UBig::ONE, UBig::ZERO), move |(term, sum), k| {
        *sum += &*term;
        *term = &*term * (m - k) / (k + 1);
        Some(sum.clone())
    })
}

fn plain(d: u64, m: u64, n: u64) -> Case {
    Case::new(d, m, n, Readout::Plain).unwrap()
}

fn ln(value: UBig) -> f64 {
    log2_of(&Rational::integer(value)) * LN_2
}

#[test]
fn tails_match_exact_sums() {
    for m in [1, 2, 3, 31, 32, 33, 64, 1_000, 9_999, 100_000] {
        let is_checked = |t: usize| {
            t < 40 || t.abs_diff(m / 2) < 40 || t.is_multiple_of(331 + m / 40) || t + 3 > m
        };
        for (t, volume) in volumes(m).enumerate().filter(|(t, _)| is_checked(*t)) {
            let exact = ln(volume);
            assert!(
                (ln_volume(m as f64, t as f64) - exact).abs() < 1e-9,
                "V({m}, {t})"
            );
            assert!(
                (ln_tail(m as f64, t as f64) - (exact - m as f64 * LN_2)).abs() < 1e-9,
                "tail({m}, {t})"
            );
        }
    }
}

#[test]
fn tails_summed_in_blocks_err_upwards() {
    let m = 170_000;
    for (t, volume) in volumes(m)
        .enumerate()
        .filter(|(t, _)| t.abs_diff(m / 2) < 3 || t.is_multiple_of(4_001))
    {
        let excess = ln_volume(m as f64, t as f64) - ln(volume);
        assert!(
            (-1e-9..2e-4).contains(&excess),
            "V({m}, {t}) is off by {excess}"
        );
    }
    // Two standard deviations below the middle of 2^52 tosses: Φ(−2).
    let tail = ln_tail(2f64.powi(52), 2f64.powi(51) - 2f64.powi(26)).exp();
    assert!((0.022_750_1..0.022_753).contains(&tail), "{tail}");
}

#[test]
fn the_counting_bound_matches_big_integers() {
    let volume = |m: usize, t: usize| volumes(m).nth(t.min(m)).unwrap();
    for (d, m, n) in iproduct!(1..=4, [1, 2, 3, 5, 9, 64, 300], 2..=12) {
        let pairs = usize::try_from(volume(m - 1, d)).unwrap();
        let choices =
            (0..n.min(pairs)).fold(UBig::ONE, |product, k| product * (pairs - k) / (k + 1));
        let cells = usize::try_from(volume(n, d)).unwrap().min(m);
        let sizes = [
            UBig::ONE + &choices * volume(cells - 1, n - 1) * 2u8,
            &choices * volume(cells - 1, n) * 2u8,
            choices << cells,
        ];
        for (size, &readout) in sizes.into_iter().zip(Readout::ALL) {
            let case = Case::new(d as u64, m as u64, n as u64, readout).unwrap();
            let exact = ln(size.min(UBig::ONE << m));
            assert!((case.ln_counting() - exact).abs() < 1e-9, "{case:?}");
        }
    }
}

#[test]
fn the_papers_sizes_reach_a_bias_by_one_more_unit_and_never_any() {
    let floors = |n, readout| Floors::for_readout(2, 4096, n, readout).unwrap();
    let bounds = |n, readout| Case::new(2, 4096, n, readout).unwrap().size_bounds();
    for n in 2..=8 {
        let [plain, bias, any] = [0, 1, 2].map(|class| floors(n, Readout::ALL[class]));
        let wider = floors(n + 1, Readout::Plain);
        assert_eq!(bias.corollary_6_2, wider.corollary_6_2);
        assert_eq!(any.corollary_6_2, 0);
        assert!(wider.counting < bias.counting && bias.counting <= plain.counting);
        assert!(0 < any.counting && any.counting <= bias.counting);
        assert_eq!(
            bounds(n, Readout::Bias).theorem_5_1,
            bounds(n + 1, Readout::Plain).theorem_5_1
        );
        assert_eq!(bounds(n, Readout::Any).theorem_5_1, None);
    }
}

#[test]
fn floors_have_their_known_values() {
    let known = [
        (
            64,
            [13, 7, 3, 0, 0, 0, 0, 0],
            [0; 8],
            [16, 10, 6, 3, 0, 0, 0, 0],
        ),
        (
            256,
            [86, 72, 60, 51, 42, 34, 27, 20],
            [32, 0, 0, 0, 0, 0, 0, 0],
            [90, 75, 64, 55, 47, 40, 34, 28],
        ),
        (
            1024,
            [420, 387, 362, 340, 320, 302, 286, 270],
            [299, 215, 151, 96, 48, 4, 0, 0],
            [427, 393, 367, 346, 326, 309, 293, 278],
        ),
        (
            4096,
            [1848, 1776, 1720, 1671, 1628, 1589, 1553, 1519],
            [1583, 1400, 1258, 1137, 1031, 935, 847, 765],
            [1862, 1787, 1730, 1681, 1638, 1599, 1562, 1529],
        ),
    ];
    for ((m, theorem, corollary, counting), row) in iproduct!(known, 0..8) {
        let expected = Floors {
            theorem_3_3: theorem[row],
            corollary_6_2: corollary[row],
            counting: counting[row],
        };
        assert_eq!(Floors::new(2, m, row as u64 + 1).unwrap(), expected);
    }
}

#[test]
fn corollary_6_2_speaks_from_the_known_m() {
    let known = [
        (2, 0.5, [617, 1390, 2219, 3086, 3979, 4894, 5827, 6775]),
        (2, 1.0, [114, 269, 438, 617, 803, 994, 1190, 1390]),
        (1, 0.5, [438, 994, 1593, 2219, 2866, 3529, 4206, 4894]),
    ];
    for ((d, lambda, least), n) in iproduct!(known, 1..=8) {
        let (level, m) = (
            Level {
                lambda,
                ..Level::default()
            },
            least[n as usize - 1],
        );
        assert_eq!(
            Claim::COROLLARY_6_2.least_m(plain(d, 64, n), None, level),
            Some(m)
        );
        assert_eq!(
            Claim::COROLLARY_6_2.most_units(plain(d, m, n), level, 1.0),
            n
        );
        assert_eq!(
            UnitRanges::equation_8(d, m - 1, lambda).floor() as u64,
            n - 1
        );
    }
}

#[test]
fn the_least_m_is_the_last_crossing() {
    for (claim, n, lambda) in iproduct!(Claim::all(1, Readout::Plain), 1..=2, [0.3, 0.5, 0.9]) {
        let level = Level {
            lambda,
            ..Level::default()
        };
        let least = claim.least_m(plain(2, 1, n), None, level).unwrap();
        let speaks = |m| claim.promise(plain(2, m, n), None, level).log10_failure < 0.0;
        assert!(
            !speaks(least - 1) && (least..least + 80).all(speaks),
            "{claim:?} {n} {lambda}"
        );
    }
}

#[test]
fn thresholds_read_lambda_as_a_decimal() {
    let level = Level {
        lambda: 0.7,
        ..Level::default()
    };
    assert_eq!(
        Claim::THEOREM_3_3
            .promise(plain(1, 20, 1), None, level)
            .distance,
        3
    );
    assert_eq!(
        Claim::THEOREM_3_3
            .promise(plain(1, 20, 1), None, Level { p: 2, ..level })
            .distance,
        9
    );
}

#[test]
fn verdicts_rest_on_the_right_ends() {
    let promise = Claim::THEOREM_3_3.promise(plain(2, 256, 1), None, Level::default());
    assert_eq!(promise.distance, 64);
    let verdict = |ends, count| Verdict::of(&promise, &vec![ends; count]);
    assert_eq!(verdict((64, 90), 200), Verdict::Consistent);
    assert_eq!(verdict((63, 90), 200), Verdict::Undecided);
    assert_eq!(verdict((10, 63), 200), Verdict::Refuted);
    assert_eq!(verdict((64, 90), 0), Verdict::Undecided);
    let vacuous = Claim::COROLLARY_6_2.promise(plain(2, 64, 1), None, Level::default());
    assert_eq!(Verdict::of(&vacuous, &[(20, 20)]), Verdict::Vacuous);
}

#[test]
fn a_claim_that_is_vacuous_at_one_lambda_may_speak_at_its_best() {
    let level = Level::default();
    let promise = |n| Claim::THEOREM_3_3.promise(plain(2, 64, n), None, level);
    let verdict = |n, ends| Verdict::at_best_lambda(&promise(n), level, &[ends; 200]);
    assert_eq!(Verdict::of(&promise(1), &[(13, 13); 200]), Verdict::Vacuous);
    assert_eq!(verdict(1, (13, 13)), Verdict::Consistent);
    assert_eq!(verdict(1, (12, 13)), Verdict::Undecided);
    assert_eq!(verdict(1, (12, 12)), Verdict::Refuted);
    assert_eq!(verdict(4, (13, 13)), Verdict::Vacuous);
}

#[test]
fn confidence_limits_have_their_closed_forms() {
    for trials in [1, 200, 10_000_000] {
        let expected = 0.001f64.powf(1.0 / trials as f64);
        assert!((confidence_limits(trials, trials, trials).0 - expected).abs() < 2e-7);
        assert!((confidence_limits(0, 0, trials).1 - (1.0 - expected)).abs() < 2e-7);
    }
    let normal = 0.5 + 3.0902 * 0.5 / 1e7f64.sqrt();
    assert!((confidence_limits(0, 5_000_000, 10_000_000).1 - normal).abs() < 1e-6);
}

fn up_to(most: u64) -> impl Strategy<Value = u64> {
    (0..=most.ilog2() + 1, any::<u64>())
        .prop_map(move |(bits, raw)| ((1 << bits) + raw % (1 << bits) * (raw >> 63)).min(most))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_answer_is_finite(
        d in up_to(10_000),
        m in up_to(1 << 53),
        n in up_to(1 << 53),
        power in -9.0..0.5f64,
        p in 1..=2u8,
        readout in prop::sample::select(Readout::ALL),
    ) {
        let (case, level) = (
            Case::new(d, m, n, readout).unwrap(),
            Level {
                lambda: 10f64.powf(power).min(1.0),
                p,
                confidence: 0.95,
            },
        );
        let sizes = case.size_bounds();
        let mut numbers = [
            sizes.theorem_5_1,
            sizes.theorem_5_1_second_form,
            sizes.corollary_5_3,
            Some(sizes.counting),
        ]
        .into_iter()
        .flatten()
        .collect_vec();
        numbers.extend(case.ln_equation_1_printed());
        numbers.extend(UnitRanges::new(d, m, level.lambda, 2.0).map(|ranges| ranges.equation_8));
        prop_assert!(
            m == 1
                || readout == Readout::Any
                || case.ln_counting() <= case.ln_simple_counting() * (1.0 + 1e-12)
        );
        for promise in Claim::all(p, readout)
            .into_iter()
            .map(|claim| claim.promise(case, None, level))
            .collect_vec()
        {
            numbers.extend([promise.log10_failure, promise.norm]);
            prop_assert!((0.0..=1.0).contains(&promise.probability()));
            prop_assert!(!promise.proven || promise.floor <= m / 2);
        }
        prop_assert!(
            numbers.iter().all(|number| number.is_finite()),
            "{numbers:?}"
        );
    }
}
