//! One small multi-map and one hash, shared by every lookup so that the wasm holds a single copy of each.

use std::collections::BinaryHeap;

/// Maps a 32-bit key to the values that were given with it, in rising order.
#[derive(Default)]
pub struct Index(Vec<u64>);

impl Index {
    /// Indexes the positions below `count` that have a key.
    pub fn new(count: usize, key: &dyn Fn(usize) -> Option<u32>) -> Self {
        let packed: Vec<u64> = (0..count).filter_map(|at| Some(u64::from(key(at)?) << 32 | at as u64)).collect();
        // A heap sorts in a tenth of the code of `sort_unstable`.
        Self(BinaryHeap::from(packed).into_sorted_vec())
    }

    /// Indexes those of `values` that have a key.
    pub fn of(values: &[usize], key: &dyn Fn(usize) -> Option<u32>) -> Self {
        let mut index = Self::new(values.len(), &|at| key(values[at]));
        index.0.iter_mut().for_each(|entry| *entry = *entry >> 32 << 32 | values[*entry as u32 as usize] as u64);
        index
    }

    pub fn get(&self, key: u32) -> impl Iterator<Item = usize> {
        self.between(key, key)
    }

    pub fn between(&self, low: u32, high: u32) -> impl Iterator<Item = usize> {
        let start = self.0.partition_point(|entry| entry >> 32 < u64::from(low));
        self.0[start..]
            .iter()
            .take_while(move |entry| *entry >> 32 <= u64::from(high))
            .map(|entry| *entry as u32 as usize)
    }

    /// Each run of values that share a key.
    pub fn groups(&self) -> impl Iterator<Item = Vec<usize>> {
        let shared = self.0.chunk_by(|a, b| a >> 32 == b >> 32).filter(|group| group.len() > 1);
        shared.map(|group| group.iter().map(|entry| *entry as u32 as usize).collect())
    }
}

/// Adds `text` to an FNV-1a digest. Frames store such digests, so the function must never change.
pub fn digest(seed: u32, text: &str) -> u32 {
    const PRIME: u32 = 0x0100_0193;
    let (mut hash, mut rest) = ((seed ^ 0x811c_9d3a).wrapping_mul(PRIME), text.as_bytes());
    while let [byte, after @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(PRIME), after);
    }
    hash
}
