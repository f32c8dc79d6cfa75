//! Compares what texts mean.

/// The length of the encoder's vectors.
pub(super) const WIDTH: usize = 384;

/// A direction, in eight bits a dimension.
pub(super) struct Direction {
    steps: [i8; WIDTH],
    scale: f32,
}

impl Direction {
    /// That of the sum of these vectors.
    pub fn of<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Self {
        let mut sum = [0.0; WIDTH];
        rows.for_each(|row| sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value));
        let largest = sum.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        let steps = sum.map(|value| (127.0 * value / largest).round() as i8);
        Self { scale: (dot(&steps, &steps) as f32).max(1.0).sqrt().recip(), steps }
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.steps, &other.steps) as f32 * self.scale * other.scale
    }
}

fn dot(a: &[i8; WIDTH], b: &[i8; WIDTH]) -> i32 {
    a.iter().zip(b).map(|(a, b)| i32::from(*a) * i32::from(*b)).sum()
}
