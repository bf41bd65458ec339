//! What Slurm has allocated. It does not always enforce that through cgroups.

fn allocated(variable: &str) -> Option<u64> {
    let amount = std::env::var(variable).ok()?.parse().ok()?;
    (amount > 0).then_some(amount)
}

fn allocated_cpus() -> Option<u64> {
    allocated("SLURM_CPUS_PER_TASK").or_else(|| allocated("SLURM_CPUS_ON_NODE"))
}

pub fn default_threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    allocated_cpus().map_or(cores, |cpus| cores.min(cpus as usize))
}

/// Half of the allocation, or `otherwise` if that is less. Slurm sets one of the two variables, and
/// a job may inherit the other from the job that submitted it; the lesser is safe either way.
pub fn default_memory(otherwise: u64) -> u64 {
    let cpus = allocated_cpus().unwrap_or(1);
    let per_cpu = allocated("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus));
    let amounts = allocated("SLURM_MEM_PER_NODE").into_iter().chain(per_cpu);
    let halves = amounts.map(|mebibytes| mebibytes.saturating_mul(1 << 20) / 2);
    halves.fold(otherwise, u64::min)
}
