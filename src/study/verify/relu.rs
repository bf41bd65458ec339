//! Evaluates the networks in the results of the `relu` commands.

use super::study::{Within, sample};
use super::{agree, domain, fail};
use crate::domain::{Domain, Shape, Target};
use crate::error::Result;
use crate::record::{Approximate, Approximation, Checked, Contrast, Measured, Memorise, Source};
use crate::relu::{Approximant, Formula};
use crate::theory::Level;

pub fn memorisers(result: &Memorise) -> Result<usize> {
    let (domain, seed) = (
        domain(&result.domain, result.settings.seed)?,
        result.settings.seed,
    );
    for row in &result.results {
        let place = format!("sample {}", row.index);
        if result.settings.targets == Source::Random
            && row.target != Target::random(domain.m(), seed, row.index as u64)
        {
            fail!("{place}: the target is not the one that the seed gives");
        }
        for stated in [&row.deep, &row.control] {
            let found = Checked::new(stated.network.clone(), &domain, &row.target)
                .map_err(|error| error.about(&place))?;
            agree(&place, stated, &found)?;
        }
    }
    Ok(2 * result.results.len())
}

pub fn contrast(result: &Contrast) -> Result<usize> {
    let (seed, mut networks) = (result.settings.seed, 0);
    for (d, point) in result
        .results
        .iter()
        .flat_map(|row| row.sizes.iter().map(|point| (row.d, point)))
    {
        let Some(search) = &point.search else {
            continue;
        };
        let (domain, place) = (
            Domain::generate(Shape::Uniform, d, point.m, seed)?,
            format!("d = {d}, m = {}", point.m),
        );
        for one in &search.samples {
            sample(
                one,
                &domain,
                &Target::random(point.m, seed, one.index as u64),
                Within::Errors(0),
            )
            .map_err(|error| error.about(format!("{place}, sample {}", one.index)))?;
        }
        agree(
            &place,
            search,
            &Measured::new(search.samples.clone(), Level::default().confidence),
        )?;
        networks += search.samples.len();
    }
    Ok(networks)
}

pub fn approximants(result: &Approximate) -> Result<usize> {
    let (settings, d) = (&result.settings, result.settings.d);
    let formula = Formula::parse(&settings.function, d)?;
    for row in &result.results {
        let built = Approximant::new(&|point| formula.at(point), d, row.n, &Default::default())?;
        let bound = row.bound.map(|_| settings.holder.bound(d, row.n));
        let found = Approximation::measure(
            Approximant {
                network: row.network.clone(),
                ..built
            },
            row.n,
            bound,
            &formula,
        )?;
        agree(&format!("N = {}", row.n), row, &found)?;
    }
    Ok(result.results.len())
}
