//! The model of one training step in Eqs. 3.9 to 3.12 and Tables 1 and 2. These are orders of
//! growth with every hidden constant set to 1: compare them across N, not with seconds or bytes.

use libm::log;

/// The parallel computer of the model.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Computer {
    /// m, the number of cores.
    pub cores: u64,
    /// t_s, the time to start a message.
    pub startup: f64,
    /// t_w, the time to send a word.
    pub transfer: f64,
}

/// What one architecture takes, as orders of growth.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// The paper's N.
    pub n: u64,
    /// The computer's cores.
    pub cores: u64,
    /// Its name in the paper's tables.
    pub architecture: String,
    /// The error that it reaches.
    pub accuracy: f64,
    /// Also the memory in all, when it is shared: Eq. 3.11.
    pub weights: f64,
    /// The units.
    pub nodes: f64,
    /// Eq. 3.9.
    pub shared_time: f64,
    /// Eq. 3.10.
    pub distributed_time: f64,
    /// Eq. 3.12.
    pub memory_per_core: f64,
}

/// The three architectures of the tables, which have nearly the same accuracy.
pub fn costs(d: u64, n: u64, depth: u64, alpha: f64, computer: Computer) -> [Cost; 3] {
    let (cores, rate) = (
        computer.cores as f64,
        libm::pow(n as f64, -2.0 * alpha / d as f64),
    );
    let cost = |architecture: &str, width: f64, layers: f64, accuracy: f64| {
        let (weights, work) = (layers * width * width, width * width / cores);
        // The sum over a layer takes ln(cores / width) steps only once there are more cores than units.
        let shared = work + log(cores / width).max(0.0);
        let distributed =
            work + (computer.startup + computer.transfer * width / cores.sqrt()) * log(cores);
        let time = |time: f64| {
            layers
                * if cores > width * width {
                    log(width).max(1.0)
                } else {
                    time
                }
        };
        Cost {
            n,
            cores: computer.cores,
            architecture: architecture.into(),
            accuracy,
            weights,
            nodes: layers * width,
            shared_time: time(shared),
            distributed_time: time(distributed),
            memory_per_core: weights / cores + 1.0,
        }
    };
    [
        cost("Theorem 3.1", n as f64, 1.0, (d as f64).sqrt() * rate),
        cost("[N]^L", n as f64, depth as f64, rate),
        cost("[2d+10]^N", (2 * d + 10) as f64, n as f64, rate),
    ]
}
