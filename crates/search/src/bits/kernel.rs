//! The choice of a kernel, at run time.

use super::portable;
use super::simd::Simd;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::control::{Context, Vectors};
use std::sync::LazyLock;

/// Work that is compiled once for each [`Simd`].
pub trait Job {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A choice of scans. All of them give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Choice::Avx2),
            Some(Choice::Portable),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that this CPU and `context` allow.
    #[doc(hidden)]
    pub fn of(context: &Context) -> Self {
        static AVAILABLE: LazyLock<Vec<Kernel>> = LazyLock::new(Kernel::available);
        let mut kernels = AVAILABLE.iter().copied();
        kernels
            .find(|kernel| kernel.vectors() <= context.vectors)
            .unwrap_or(Self(Choice::Portable))
    }

    #[doc(hidden)]
    pub fn vectors(self) -> Vectors {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => Vectors::Avx512,
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => Vectors::Avx2,
            Choice::Portable => Vectors::Portable,
        }
    }

    /// The kernel's name on the command line.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            Choice::Portable => "portable",
        }
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(simd) => job.run(simd),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(simd) => job.run(simd),
            Choice::Portable => job.run(portable::Portable),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::available()[0]
    }
}
