//! The hashes that name points, targets and folders.

use itertools::Itertools;
use sha2::{Digest, Sha256};

/// The SHA-256 of these lines, each ended by a line feed, in hexadecimal.
pub fn sha256(lines: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for line in lines {
        hash.update(line);
        hash.update("\n");
    }
    hash.finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .join("")
}

/// Enough of a hash to tell a user's folders apart.
pub fn short_hash(text: &str) -> String {
    sha256([text])[..8].into()
}
