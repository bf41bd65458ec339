//! ReLU networks as files of their own: exact JSON, and safetensors in 64-bit floats.

use super::folder::Folder;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::network::ReluNetwork;
use safetensors::tensor::{Dtype, TensorView};

/// The layout of a PyTorch `Sequential` of `Linear` and `ReLU` in turn: `0.weight`, `0.bias`, `2.weight`, …
fn safetensors(
    network: &ReluNetwork,
) -> std::result::Result<Vec<u8>, safetensors::SafeTensorError> {
    let bytes = |values: &[Rational]| {
        values
            .iter()
            .flat_map(|value| value.to_f64().to_le_bytes())
            .collect::<Vec<u8>>()
    };
    let mut tensors = Vec::new();
    for (depth, layer) in network.layers.iter().enumerate() {
        let shape = vec![
            layer.weights.len(),
            layer.weights.first().map_or(0, Vec::len),
        ];
        tensors.push((
            format!("{}.weight", 2 * depth),
            shape,
            layer.weights.iter().flat_map(|row| bytes(row)).collect(),
        ));
        tensors.push((
            format!("{}.bias", 2 * depth),
            vec![layer.biases.len()],
            bytes(&layer.biases),
        ));
    }
    let views = tensors
        .iter()
        .map(|(name, shape, data)| Ok((name, TensorView::new(Dtype::F64, shape.clone(), data)?)));
    safetensors::serialize(
        views.collect::<std::result::Result<Vec<_>, safetensors::SafeTensorError>>()?,
        None,
    )
}

impl Folder {
    /// Writes `NAME.json` and `NAME.safetensors`.
    pub fn export_network(&self, name: &str, network: &ReluNetwork) -> Result<()> {
        self.write_json(&format!("{name}.json"), network)?;
        let bytes = safetensors(network)
            .map_err(|cause| Error::Failed(format!("cannot export {name}: {cause}")))?;
        self.write(&format!("{name}.safetensors"), &bytes)
    }
}
