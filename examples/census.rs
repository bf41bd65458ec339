//! Lists what n units compute on the 4-cube, and finds the member that is nearest to parity.

use lbexplore::{Domain, FunctionSet, Result, Shape, Target};

fn main() -> Result<()> {
    let cube = Domain::generate(Shape::Cube, 4, 16, 0)?;
    let parity: Target = (0..16u32)
        .map(|point| point.count_ones() % 2 == 1)
        .collect();
    for n in 1..=4 {
        let set = FunctionSet::new(&cube, n)?;
        let (distance, member) = set.nearest(&parity)?;
        println!(
            "n = {n}: {} functions; parity is {distance} from {member}",
            set.card()
        );
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
