//! Brackets one random target's distance for n = 1 to 6, beside the counting bound's floor.

use lbexplore::{Domain, Effort, Floors, Result, Shape, Solver, Target};

fn main() -> Result<()> {
    let (d, m, ns) = (2, 64, [1, 2, 3, 4, 5, 6]);
    let domain = Domain::generate(Shape::Uniform, d, m, 0)?;
    let target = Target::random(m, 0, 0);
    let brackets = Solver::new(&domain, 6, Effort::default())?.distances(&target, &ns)?;
    for (n, bracket) in ns.into_iter().zip(brackets) {
        let floor = Floors::new(d as u64, m as u64, n as u64)?.counting;
        // The upper end needs no trust: the network can be evaluated again.
        let errors = bracket.network.errors(&domain, &target)?;
        println!(
            "n = {n}: {} ≤ D ≤ {errors}, and 95% of targets have D ≥ {floor}",
            bracket.lower
        );
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
