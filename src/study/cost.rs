//! `relu cost`: the cost model for each N and number of cores.

use crate::error::{Result, refuse};
use crate::record::{Command, CostSettings, Costs, Head};
use crate::relu::{Computer, Holder, costs};
use itertools::iproduct;

pub fn check(settings: &CostSettings) -> Result<()> {
    Holder {
        nu: 1.0,
        alpha: settings.alpha,
    }
    .checked()?;
    if [settings.startup, settings.transfer]
        .iter()
        .any(|time| !(0.0..=1e15).contains(time))
    {
        refuse!("a message time is out of range; give --startup and --transfer from 0 to 1e15");
    }
    if settings.n.len() * settings.cores.len() > crate::limits::LIST {
        refuse!(
            "the table would have over {} cases; shorten --n or --cores",
            crate::limits::LIST
        );
    }
    Ok(())
}

pub fn run(settings: &CostSettings) -> Costs {
    let CostSettings {
        d,
        depth,
        alpha,
        startup,
        transfer,
        ..
    } = *settings;
    let rows = |(&n, &cores): (&u64, &u64)| {
        costs(
            d,
            n,
            depth,
            alpha,
            Computer {
                cores,
                startup,
                transfer,
            },
        )
    };
    let results = iproduct!(&settings.n, &settings.cores)
        .flat_map(rows)
        .collect();
    Costs {
        head: Head::new(Command::Cost, true),
        settings: settings.clone(),
        results,
    }
}
