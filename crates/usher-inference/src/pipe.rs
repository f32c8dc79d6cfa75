//! Sends arrays between two processes of one machine. They go as they lie in memory, since one end is not optimised.

use std::io::{Read, Result, Write};

use bytemuck::Pod;

pub(crate) fn send<T: Pod>(pipe: &mut impl Write, items: &[T]) -> Result<()> {
    pipe.write_all(&items.len().to_ne_bytes())?;
    pipe.write_all(bytemuck::cast_slice(items))?;
    pipe.flush()
}

pub(crate) fn receive<T: Pod>(pipe: &mut impl Read) -> Result<Vec<T>> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut items = vec![T::zeroed(); usize::from_ne_bytes(length)];
    pipe.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}
