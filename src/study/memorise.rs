//! `relu memorise`: builds both memorisers for each target, and checks them.

use crate::control::{Context, in_order};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::network::ReluNetwork;
use crate::record::{Checked, Command, Head, Input, Memorise, MemoriseSettings, Memorised};
use crate::relu::Size;
use itertools::Itertools;

pub fn check(input: &Input) -> Result<()> {
    if input.domain.m() > limits::MEMORISED_POINTS {
        refuse!(
            "a memoriser takes at most {} points, not {}; give fewer",
            limits::MEMORISED_POINTS,
            input.domain.m()
        );
    }
    Ok(())
}

impl Checked {
    pub(super) fn new(network: ReluNetwork, domain: &Domain, target: &Target) -> Result<Self> {
        target.check_length(domain.m())?;
        let exact = network.values(domain.points())?;
        let rounded = network.values_in_f64(
            domain
                .points()
                .map(|x| x.iter().map(Rational::to_f64).collect()),
        )?;
        let signed = exact
            .iter()
            .zip(target.iter())
            .map(|(y, positive)| if positive { y.clone() } else { Rational(-&y.0) });
        let rounded_signed = rounded
            .iter()
            .zip(target.iter())
            .map(|(y, positive)| if positive { *y } else { -y })
            .collect_vec();
        let is_finite = rounded.iter().all(|output| output.is_finite());
        let margin_in_f64 = rounded_signed
            .into_iter()
            .reduce(f64::min)
            .filter(|_| is_finite);
        Ok(Self {
            size: Size::new(domain.d(), network.widths()),
            errors: exact
                .iter()
                .zip(target.iter())
                .filter(|(y, positive)| (**y >= 0.into()) != *positive)
                .count(),
            margin: signed.min().unwrap_or_default(),
            holds_in_f64: margin_in_f64.is_some_and(|margin| margin > 0.0),
            margin_in_f64,
            network,
        })
    }
}

pub fn run(
    settings: &MemoriseSettings,
    given: &[Target],
    input: &Input,
    context: &Context,
) -> Result<Memorise> {
    let (domain, d, m) = (&input.domain, input.domain.d(), input.domain.m());
    let weights = Size::of_two_layers(d, m).parameters + Size::of_one_layer(d, m).parameters;
    context.reserve(
        settings.samples as f64 * weights as f64 * 200.0,
        "the result",
        "lower --samples",
    )?;
    context.progress.begin("targets", settings.samples);
    let results = in_order(
        settings.samples,
        || (),
        |(), index| {
            if context.stopped() {
                return Ok(None);
            }
            let target = given
                .get(index)
                .cloned()
                .unwrap_or_else(|| Target::random(m, settings.seed, index as u64));
            let (deep, control) = rayon::join(
                || Checked::new(ReluNetwork::memorising(domain, &target)?, domain, &target),
                || {
                    Checked::new(
                        ReluNetwork::memorising_in_one_layer(domain, &target)?,
                        domain,
                        &target,
                    )
                },
            );
            let (deep, control) = (deep?, control?);
            if deep.errors + control.errors > 0 {
                return Err(Error::Failed(format!(
                    "a memoriser misses target {index}; please report this fault"
                )));
            }
            context.progress.advance();
            Ok(Some(Memorised {
                index,
                target,
                deep,
                control,
            }))
        },
    )?;
    let head = Head::new(Command::Memorise, results.len() == settings.samples);
    Ok(Memorise {
        head,
        settings: settings.clone(),
        domain: input.record.clone(),
        results,
    })
}
