//! The means of a run: threads, memory, time and signals.

use super::flags::{Common, Format};
use super::terminal::{Display, tell};
use lbexplore::internal::{Context, Run};
use lbexplore::{Error, Result};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// After a signal, a run has this long to write its partial result.
const GRACE: Duration = Duration::from_millis(1850);

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn was_interrupted() -> bool {
    INTERRUPT.load(Ordering::Relaxed)
}

pub fn catch_signals() -> Result<()> {
    let handler = || {
        INTERRUPT.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        tell(
            "interrupted before a result could be written; the same command goes on from the journal",
        );
        std::process::exit(super::INTERRUPTED.into());
    };
    ctrlc::set_handler(handler)
        .map_err(|cause| Error::Failed(format!("cannot catch signals: {cause}")))
}

/// Slurm does not always enforce an allocation through cgroups, so its variables are read too.
fn allocated(variable: &str) -> Option<u64> {
    std::env::var(variable)
        .ok()?
        .parse()
        .ok()
        .filter(|&amount| amount > 0)
}

fn allocated_cpus() -> Option<u64> {
    allocated("SLURM_CPUS_PER_TASK").or_else(|| allocated("SLURM_CPUS_ON_NODE"))
}

fn default_threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    allocated_cpus().map_or(cores, |cpus| cores.min(cpus as usize))
}

fn default_memory() -> u64 {
    let per_cpu = || allocated("SLURM_MEM_PER_CPU")?.checked_mul(allocated_cpus().unwrap_or(1));
    let mebibytes = allocated("SLURM_MEM_PER_NODE")
        .or_else(per_cpu)
        .unwrap_or(u64::MAX);
    Context::default()
        .memory
        .min(mebibytes.saturating_mul(1 << 20) / 2)
}

pub struct Machine {
    pub context: Context,
    pub format: Format,
    pub out: Option<PathBuf>,
    pub display: Arc<Display>,
    started: Instant,
}

impl Machine {
    /// Does `work` in a thread pool of the size asked for.
    pub fn run<T: Send>(
        common: &Common,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> Result<T> {
        let (started, display) = (Instant::now(), Arc::new(Display::new(common.quiet)));
        let context = Context {
            kernel: common.kernel.unwrap_or_default(),
            memory: common
                .memory
                .map_or_else(default_memory, |memory| memory.as_u64()),
            interrupt: Arc::clone(&INTERRUPT),
            deadline: common
                .time_limit
                .and_then(|limit| started.checked_add(limit)),
            progress: display.clone(),
        };
        let threads = common.threads.unwrap_or_else(default_threads);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(8 << 20)
            .build();
        let pool = pool.map_err(|cause| {
            Error::Failed(format!(
                "cannot start {threads} threads: {cause}; lower --threads"
            ))
        })?;
        let machine = Self {
            context,
            format: common.format.unwrap_or_default(),
            out: common.out.clone(),
            display,
            started,
        };
        let outcome = pool.install(|| work(&machine));
        machine.display.clear();
        outcome
    }

    pub fn note(&self, message: &str) {
        self.context.progress.note(message);
    }

    pub fn facts(&self) -> Run {
        Run {
            seconds: self.started.elapsed().as_secs_f64(),
            threads: rayon::current_num_threads(),
            kernel: self.context.kernel.name().into(),
            memory: self.context.memory,
        }
    }
}
