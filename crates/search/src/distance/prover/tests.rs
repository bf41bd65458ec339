//! The search's proofs pass the checker, from memory and from their files, and damaged ones do not.

use super::*;
use crate::certificate::mask_of;
use crate::certificate::{PairGroup, Weights};
use crate::distance::tests::uniform;
use crate::distance::weighted::Tuner;
use crate::distance::{Reason, Solver};
use crate::testing::{crowded_points, dictionary_of, domain_of, seeded};
use dashu_base::BitTest;
use dashu_int::UBig;
use hashbrown::HashSet;
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

fn prover(domain: &Domain) -> Prover {
    Prover::new(domain, Effort::default(), &Context::default()).unwrap()
}

fn exact_claim(domain: &Domain, target: &Target, readout: Readout, n: usize) -> LowerClaim {
    let solver = Solver::new(domain, n, Effort::EXACT).unwrap();
    let brackets = solver.with_readout(readout).distances(target, &[n]);
    let lower = brackets.unwrap()[0].lower;
    LowerClaim { n, lower }
}

fn check(certificate: &Certificate) -> Result<()> {
    certificate.check(&mut None, &Context::default())
}

/// The distance has a proof, and one more has none.
fn check_both_sides(domain: &Domain, target: &Target, n: usize) {
    let prover = prover(domain);
    for &readout in Readout::ALL {
        let claim = exact_claim(domain, target, readout, n);
        let mut proofs = prover.about(target, readout).unwrap();
        proofs.check(claim, 1.0).unwrap();
        check(&proofs.certificate(claim, 1.0).unwrap()).unwrap();
        let lower = claim.lower + 1;
        let cause = proofs.check(LowerClaim { n, lower }, 1.0).unwrap_err();
        assert!(cause.to_string().contains("is false"), "{cause}");
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn distances_on_crowded_points_have_proofs(
        rows in crowded_points(16),
        n in 1..=4usize,
        seed: u64,
    ) {
        check_both_sides(&domain_of(&rows), &Target::random(rows.len(), seed, 0), n);
    }
}

#[test]
fn distances_on_larger_domains_have_proofs() {
    for (d, m, n) in [(2, 40, 6), (2, 70, 3), (1, 150, 9), (3, 20, 2)] {
        check_both_sides(&uniform(d, m), &Target::random(m, 0, 0), n);
    }
    let repeated = (0..200)
        .map(|row| vec![row * row % 7, row % 6])
        .collect_vec();
    check_both_sides(&domain_of(&repeated), &Target::random(200, 0, 0), 4);
}

#[test]
fn a_proof_ends_with_its_work_or_its_memory() {
    let (domain, target) = (uniform(2, 64), Target::random(64, 0, 0));
    let (mut prover, claim) = (
        prover(&domain),
        exact_claim(&domain, &target, Readout::Any, 5),
    );
    let unfinished = prover
        .about(&target, Readout::Any)
        .unwrap()
        .check(claim, 0.0);
    assert!(matches!(unfinished, Err(Error::OutOfReach(_))));
    prover.context.memory = 1_000;
    let mut proofs = prover.about(&target, Readout::Any).unwrap();
    let outgrown = proofs.certificate(claim, 1.0).unwrap_err();
    assert!(outgrown.to_string().contains("raise `memory`"));
}

/// The first whose proof branches.
fn sound_certificate(readout: Readout) -> Certificate {
    let domain = uniform(2, 40);
    let prover = prover(&domain);
    let certificate = |index| {
        let target = Target::random(40, 0, index);
        let claim = exact_claim(&domain, &target, readout, 4);
        let mut proofs = prover.about(&target, readout).unwrap();
        proofs.certificate(claim, 1.0).unwrap()
    };
    let branches = |certificate: &Certificate| certificate.pbp.contains("% take");
    (0..40).map(certificate).find(branches).unwrap()
}

fn with_json(sound: &Certificate, damage: impl Fn(&mut Value)) -> Certificate {
    let mut statement: Value = serde_json::from_str(&sound.json).unwrap();
    damage(&mut statement);
    Certificate {
        json: statement.to_string(),
        ..sound.clone()
    }
}

fn with_formula(sound: &Certificate, line: usize, damage: impl Fn(&str) -> String) -> Certificate {
    let mut lines = sound.opb.lines().map(String::from).collect_vec();
    lines[line - 1] = damage(&lines[line - 1]);
    Certificate {
        opb: lines.join("\n"),
        ..sound.clone()
    }
}

/// A budget's line, with `change` added to the budget.
fn rebudgeted(line: &str, change: i64) -> String {
    let (terms, degree) = line.strip_suffix(" ;").unwrap().rsplit_once(' ').unwrap();
    format!("{terms} {} ;", degree.parse::<i64>().unwrap() - change)
}

fn add(number: &mut Value, change: i64) {
    *number = json!(number.as_i64().unwrap() + change);
}

#[track_caller]
fn assert_refused(certificate: Certificate, cause: &str) {
    let error = check(&certificate).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

/// The formula passes, and then a step is wrong or a branch stays open.
#[track_caller]
fn assert_the_proof_fails(certificate: Certificate) {
    let error = check(&certificate).unwrap_err().to_string();
    assert!(
        error.starts_with("step ") || error.contains("still open"),
        "{error}"
    );
}

#[test]
fn each_kind_of_damage_is_refused() {
    for &readout in Readout::ALL {
        let sound = &sound_certificate(readout);
        check(sound).unwrap();

        let unit_left_out = with_json(sound, |json| {
            drop(json["units"].as_array_mut().unwrap().pop())
        });
        assert_refused(unit_left_out, "the list of units lacks");

        let clause_cut_short =
            with_formula(sound, 4, |line| line.splitn(3, ' ').last().unwrap().into());
        assert_refused(clause_cut_short, "line 4 of the formula");

        let another_mu = with_json(sound, |json| json["rows"][0] = json["rows"][1].clone());
        assert_refused(another_mu, "line 4 of the formula");
        let unsound_mu = with_json(sound, |json| {
            let positive = json["target"].as_str().unwrap().find('1').unwrap();
            json["rows"][0] = json!({positive.to_string(): "1"});
        });
        assert_refused(unsound_mu, "row 1: μ must");

        for (line, change) in [(2, 1), (2, -1), (3, 1), (3, -1)] {
            let another_budget = with_formula(sound, line, |line| rebudgeted(line, change));
            assert_refused(another_budget, &format!("line {line} of the formula"));
        }

        let higher_claim = with_json(sound, |json| add(&mut json["lower"], 1));
        assert_refused(higher_claim.clone(), "line 3 of the formula");
        // With its budget to match, the formula is right, and it is the proof that fails.
        let with_its_budget = with_formula(&higher_claim, 3, |line| rebudgeted(line, 1));
        assert_the_proof_fails(with_its_budget);

        let changed_label = with_json(sound, |json| {
            let point: usize = json["rows"][0]
                .as_object()
                .unwrap()
                .keys()
                .next()
                .unwrap()
                .parse()
                .unwrap();
            let target: Target = json["target"].as_str().unwrap().parse().unwrap();
            let flipped: Target = target
                .iter()
                .zip(0..)
                .map(|(label, at)| label ^ (at == point))
                .collect();
            json["target"] = json!(flipped);
        });
        assert!(matches!(check(&changed_label), Err(Error::Failed(_))));

        let lines = sound.pbp.lines().collect_vec();
        let start = lines
            .iter()
            .rposition(|line| line.starts_with("% take"))
            .unwrap();
        let length = lines[start..]
            .iter()
            .position(|line| line.starts_with("del"))
            .unwrap();
        let pbp = [&lines[..start], &lines[start + length + 1..]]
            .concat()
            .join("\n");
        assert_the_proof_fails(Certificate {
            pbp,
            ..sound.clone()
        });
    }
}

#[test]
fn a_broken_certificate_gets_an_error() {
    let sound = &sound_certificate(Readout::Plain);
    let fields = [
        ("readout", json!("deep"), "no output class"),
        ("n", json!(0), "from 1 to 4096 units"),
        ("lower", json!(u64::MAX), "at most 2097152 errors"),
        ("lower", json!(-1), "no certificate"),
        ("points", json!([]), "no certificate"),
        ("points", json!([["1"], ["1", "2"]]), "no certificate"),
        ("target", json!("01"), "the target has 2 values"),
        ("counts", json!([[1, 0]]), "not the majority"),
        ("units", json!(["0"]), "unit x1 has no value"),
        ("rows", json!([{"99": "1"}]), "points that exist"),
        ("rows", json!([{"1": "-1"}]), "whole numbers above 0"),
        ("rows", json!([{"1": "1e999999999"}]), "exponent"),
    ];
    for (field, value, cause) in fields {
        assert_refused(with_json(sound, |json| json[field] = value.clone()), cause);
    }
    let with_step = |step: &str| Certificate {
        pbp: sound.pbp.replacen("pol ", &format!("{step}\npol "), 1),
        ..sound.clone()
    };
    for step in [
        "% take x0",
        "pol 0;",
        "pol 3 99999999999999999999 *;",
        "pol 3",
    ] {
        assert_refused(with_step(step), "is no step");
    }
    assert_refused(with_step("% take x99999"), "not free");
    assert_refused(with_step("a >= 1;"), "of the proof is not");
    for file in 0..3 {
        let mut texts = sound.texts().map(String::from);
        texts[file].truncate(sound.texts()[file].len() - 10);
        let [json, opb, pbp] = texts;
        assert!(check(&Certificate { json, opb, pbp }).is_err());
    }
    let opb = sound.opb.clone() + "1 x1 >= 1 ;\n";
    assert_refused(
        Certificate {
            opb,
            ..sound.clone()
        },
        "past its end",
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_checker_needs_the_undominated_units_of_the_dictionary(
        rows in crowded_points(11),
        seed: u64,
    ) {
        let points = Places::of(&domain_of(&rows)).points;
        let (table, m) = (dictionary_of(&points), points.m());
        let unit = |index| mask_of(&Target::from_words(table.unit(index), m));
        let all: HashSet<_> = (0..table.len()).map(unit).collect();
        let labels = mask_of(&Target::random(m, seed, 0));
        let is_dominated = |unit: &UBig| {
            let mut wrong = (0..m).filter(|&point| unit.bit(point) != labels.bit(point));
            wrong.any(|point| all.contains(&(unit ^ (UBig::ONE << point))))
        };
        let units = Units::of(&points, &Context::default()).unwrap();
        let needed = |readout| units.needed(&labels, readout).sorted().collect_vec();
        let kept =
            |keep: &dyn Fn(&UBig) -> bool| all.iter().filter(|u| keep(u)).sorted().collect_vec();
        prop_assert_eq!(needed(Readout::Plain), kept(&|unit| !is_dominated(unit)));
        prop_assert_eq!(needed(Readout::Any), kept(&|unit| !unit.bit(0)));
    }
}

#[test]
fn fixing_closes_a_bracket_and_the_checker_follows_it() {
    let (domain, context, n) = (uniform(2, 260), Context::default(), 3);
    let solver = Solver::without_dictionary(&domain, n, Effort::default(), &context);
    let by_fixing = |index| {
        let target = Target::random(domain.m(), 0, index);
        let bracket = solver.distances(&target, &[n]).unwrap().remove(0);
        (bracket.reason == Reason::Fixing).then_some((target, bracket))
    };
    let (target, bracket) = (0..10).find_map(by_fixing).unwrap();
    let (claim, weights) = (
        exact_claim(&domain, &target, Readout::Plain, n),
        bracket.weights.unwrap(),
    );
    assert_eq!((bracket.lower, bracket.upper), (claim.lower, claim.lower));
    assert!(weights.check(&domain, &target, Readout::Plain, n).unwrap() < claim.lower);

    let (places, units) = (Places::of(&domain), Units::of(&domain, &context).unwrap());
    weights
        .check_fixing(
            (&places, &units),
            (&target, Readout::Plain),
            claim,
            &context,
        )
        .unwrap();
}

/// With no pairs every choice of units is tried, and with a tuner's weights few are.
#[test]
fn the_check_of_fixing_passes_the_distance_and_no_more() {
    let context = Context::default();
    let repeated = (0..60)
        .map(|row| vec![row * row % 7 % 3, row % 4])
        .collect_vec();
    for (domain, is_weighted) in [
        (domain_of(&repeated), false),
        (uniform(2, 9), false),
        (uniform(2, 60), true),
    ] {
        let (target, places) = (Target::random(domain.m(), 2, 0), Places::of(&domain));
        let units = Units::of(&places.points, &context).unwrap();
        for (&readout, n) in itertools::iproduct!(Readout::ALL, 2..=3) {
            let solver =
                Solver::without_dictionary(&domain, n, Effort::times(0.05).unwrap(), &context)
                    .with_readout(readout);
            let problem = solver.problem(&target).unwrap();
            let tuned = is_weighted.then(|| {
                Tuner::new(solver.instance(&target, &problem))
                    .unwrap()
                    .weights(n)
            });
            let no_pairs = Weights {
                scale: 1,
                groups: vec![PairGroup {
                    load: 0,
                    pairs: [].into(),
                }],
            };
            let weights = tuned.unwrap_or(no_pairs);
            weights.check(&domain, &target, readout, n).unwrap();
            let check = |lower| {
                weights.check_fixing(
                    (&places, &units),
                    (&target, readout),
                    LowerClaim { n, lower },
                    &context,
                )
            };
            let distance = exact_claim(&domain, &target, readout, n).lower;
            check(distance).unwrap();
            assert!(
                check(distance + 1)
                    .unwrap_err()
                    .to_string()
                    .contains("is false")
            );
        }
    }
}
