//! Trains one network on one function with Adam, in 32-bit floats.

use super::protocol::{Architecture, Protocol, SmoothFunction};
use crate::control::{Context, Purpose, Stream};
use crate::error::{Error, Result};
use candle_core::{DType, Device, Tensor, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use itertools::Itertools;

/// The learning rate falls geometrically from the first to the second.
const RATES: (f64, f64) = (0.005, 0.0005);

fn column(values: impl Iterator<Item = f64>) -> candle_core::Result<Tensor> {
    Tensor::from_iter(values.map(|value| value as f32), &Device::Cpu)?.unsqueeze(1)
}

/// Weights and biases in turn, with He's normal initialisation.
fn initial(architecture: Architecture, stream: &mut Stream) -> candle_core::Result<Vec<Var>> {
    let widths = [
        vec![1],
        vec![architecture.width; architecture.depth],
        vec![1],
    ]
    .concat();
    let mut variables = Vec::new();
    for (&inputs, &outputs) in widths.iter().tuple_windows() {
        let weights =
            column((0..inputs * outputs).map(|_| stream.normal() * (2.0 / inputs as f64).sqrt()))?;
        variables.push(Var::from_tensor(&weights.reshape((inputs, outputs))?)?);
        variables.push(Var::zeros((1, outputs), DType::F32, &Device::Cpu)?);
    }
    Ok(variables)
}

fn forward(variables: &[Var], inputs: &Tensor) -> candle_core::Result<Tensor> {
    // As a product with ones, the bias and its gradient go through the fast matrix routines.
    let ones = inputs.ones_like()?;
    variables
        .chunks_exact(2)
        .enumerate()
        .try_fold(inputs.clone(), |signal, (depth, layer)| {
            (if depth == 0 { signal } else { signal.relu()? }).matmul(&layer[0])?
                + ones.matmul(&layer[1])?
        })
}

/// The test error after training on function `index`; the largest 32-bit float if training diverged.
pub fn train(
    protocol: &Protocol,
    architecture: Architecture,
    index: usize,
    context: &Context,
) -> Result<f64> {
    let function = SmoothFunction::new(protocol, index);
    let key = [
        protocol.seed,
        architecture.depth as u64,
        architecture.width as u64,
    ];
    let stream = &mut Stream::keyed(&key, Purpose::Training, index as u64);
    let samples = Protocol::points(0)
        .into_iter()
        .map(|x| (x, function.at(x)))
        .collect_vec();
    // With biases of 0, inputs of one sign would start every unit as a straight line.
    let centred = |x: f64| 2.0 * x - 1.0;
    let mut outputs = || -> candle_core::Result<Vec<f32>> {
        let variables = initial(architecture, stream)?;
        let mut adam = AdamW::new(
            variables.clone(),
            ParamsAdamW {
                weight_decay: 0.0,
                ..Default::default()
            },
        )?;
        for step in (0..protocol.steps).take_while(|_| !context.stopped()) {
            adam.set_learning_rate(
                RATES.0 * libm::pow(RATES.1 / RATES.0, step as f64 / protocol.steps as f64),
            );
            let offset = stream.below(samples.len());
            let batch = (0..protocol.batch)
                .map(|tooth| samples[(tooth * samples.len() + offset) / protocol.batch]);
            let (inputs, wanted) = (
                column(batch.clone().map(|(x, _)| centred(x)))?,
                column(batch.map(|(_, y)| y))?,
            );
            adam.backward_step(&candle_nn::loss::mse(
                &forward(&variables, &inputs)?,
                &wanted,
            )?)?;
        }
        forward(
            &variables,
            &column(Protocol::points(1).into_iter().map(centred))?,
        )?
        .flatten_all()?
        .to_vec1()
    };
    let outputs = outputs().map_err(|cause| Error::Failed(format!("training failed: {cause}")))?;
    context.check()?;
    Ok(function
        .test_error(outputs.into_iter().map(f64::from))
        .min(f64::from(f32::MAX)))
}
