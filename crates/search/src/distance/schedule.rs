//! What the two annealers share.

/// The odds, out of 2^16, of allowing one more error at `progress` from 0 to 1 of a cooling.
/// `libm` gives the same digits on every system.
pub fn odds(hot: f64, cold: f64, progress: f64) -> u16 {
    let temperature = hot * libm::pow(cold / hot, progress);
    (libm::exp(-1.0 / temperature) * 65_536.0) as u16
}

/// The largest output weight that is tried among `n` units.
pub fn heaviest_weight(n: usize) -> u32 {
    (n as u32 + 2).min(10)
}
