//! The hashes that name points, targets and folders.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::io::{self, Write};

fn hexadecimal(hash: Sha256) -> String {
    let bytes = hash.finalize();
    bytes.iter().map(|byte| format!("{byte:02x}")).join("")
}

/// The SHA-256 of these lines, each ended by a line feed, in hexadecimal.
pub fn sha256(lines: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for line in lines {
        hash.update(line);
        hash.update("\n");
    }
    hexadecimal(hash)
}

/// Enough of a hash to tell a user's folders apart.
pub fn short_hash(text: &str) -> String {
    sha256([text])[..8].into()
}

/// A writer that keeps the SHA-256 of what passes through it.
pub struct Hashed<W>(W, Sha256);

impl<W> Hashed<W> {
    pub fn new(out: W) -> Self {
        Self(out, Sha256::new())
    }

    pub fn finish(self) -> String {
        hexadecimal(self.1)
    }
}

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
