//! A signum network in a file of its own.

use super::text::read_text;
use crate::error::{Error, Result};
use crate::network::SignumNetwork;
use std::path::Path;

/// Reads a network in JSON, as it stands under `network` in a result.
pub fn read_network(path: &Path) -> Result<SignumNetwork> {
    const EXAMPLE: &str = r#"{"units": [{"w": "1", "v": ["0.5", "-2"], "b": "1/3"}]}"#;
    serde_json::from_str(&read_text(path)?).map_err(|cause| {
        let cause = cause.to_string().replace('`', "\"");
        let remedy =
            format!("give the \"network\" of a result, with each number in quotes: {EXAMPLE}");
        Error::Input(format!("this is no network ({cause}); {remedy}")).about(path.display())
    })
}
