//! The hash that names a record in frames.

/// Adds `text` to an FNV-1a digest. Stored frames and logs hold such digests, so the function must never change.
pub fn digest(seed: u32, text: &str) -> u32 {
    const PRIME: u32 = 0x0100_0193;
    let start = (seed ^ 0x811c_9d3a).wrapping_mul(PRIME);
    text.bytes().fold(start, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}
