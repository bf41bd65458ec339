//! Writes certificates, after saying from the first few how much that will be.

use super::staging::Staging;
use crate::certificate::Certificate;
use crate::control::Context;
use crate::error::Result;
use bytesize::ByteSize;
use std::path::PathBuf;
use std::sync::Mutex;

/// Nothing is written until there are this many certificates or bytes, or no more come.
const FIRST_CERTIFICATES: usize = 128;
const FIRST_BYTES: u64 = 32 << 20;

#[derive(Default)]
struct State {
    waiting: Vec<(PathBuf, Certificate)>,
    is_announced: bool,
    certificates: usize,
    bytes: u64,
}

pub struct Outbox<'a> {
    staging: &'a Staging,
    expected: usize,
    state: Mutex<State>,
    context: &'a Context,
}

impl<'a> Outbox<'a> {
    pub fn new(staging: &'a Staging, expected: usize, context: &'a Context) -> Self {
        Self {
            staging,
            expected,
            state: Mutex::default(),
            context,
        }
    }

    /// `path` is below `out`, and has no extension.
    pub fn put(&self, path: PathBuf, certificate: Certificate) -> Result<()> {
        let mut state = self.state.lock().expect("no holder panics");
        state.certificates += 1;
        state.bytes += certificate.bytes() as u64;
        state.waiting.push((path, certificate));
        if state.certificates < FIRST_CERTIFICATES && state.bytes < FIRST_BYTES {
            return Ok(());
        }
        self.announce(&mut state, self.expected);
        let ready = std::mem::take(&mut state.waiting);
        drop(state);
        self.write(&ready)
    }

    /// Returns the number of certificates, and their bytes.
    pub fn finish(&self) -> Result<(usize, u64)> {
        let mut state = std::mem::take(&mut *self.state.lock().expect("no holder panics"));
        let certificates = state.certificates;
        if certificates > 0 {
            self.announce(&mut state, certificates);
        }
        self.write(&state.waiting)?;
        Ok((certificates, state.bytes))
    }

    fn write(&self, ready: &[(PathBuf, Certificate)]) -> Result<()> {
        let mut ready = ready.iter();
        ready.try_for_each(|(path, certificate)| self.staging.put(path, certificate))
    }

    fn announce(&self, state: &mut State, certificates: usize) {
        if !std::mem::replace(&mut state.is_announced, true) {
            let bytes = ByteSize(state.bytes / state.certificates as u64 * certificates as u64);
            self.context.progress.note(&format!(
                "writing {certificates} certificates, about {} in all; `n` and `sample` choose fewer",
                bytes.display().si()
            ));
        }
    }
}
