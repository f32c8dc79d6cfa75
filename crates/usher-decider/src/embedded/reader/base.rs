//! The downloaded model that the reader is a change of. It is read a tensor at a time, since the whole is 438 MB.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{Mutex, PoisonError},
};

use safetensors::tensor::{Metadata, TensorInfo};

use crate::embedded::tokenizer::{END, START};

pub(super) const WIDTH: usize = 768;
const FIRST_POSITION: usize = 2;

pub(super) struct Base {
    file: Mutex<File>,
    data_start: u64,
    tensors: HashMap<String, TensorInfo>,
}

impl Base {
    pub fn open(mut file: File) -> io::Result<Self> {
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let header: Metadata = serde_json::from_str(&io::read_to_string((&file).take(u64::from_le_bytes(length)))?)?;
        let tensors = header.tensors().into_iter().map(|(name, tensor)| (name, tensor.clone())).collect();
        Ok(Self { data_start: file.stream_position()?, file: Mutex::new(file), tensors })
    }

    /// The `count` numbers of a tensor that follow its first `skipped`.
    pub fn numbers(&self, name: &str, skipped: usize, count: usize) -> io::Result<Vec<f32>> {
        let tensor = self.tensors.get(name).ok_or_else(|| io::Error::other(format!("it has no {name}")))?;
        let (mut numbers, mut file) = (vec![0.0; count], self.file.lock().unwrap_or_else(PoisonError::into_inner));
        file.seek(SeekFrom::Start(self.data_start + (tensor.data_offsets.0 + skipped * size_of::<f32>()) as u64))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut numbers))?;
        Ok(numbers)
    }

    /// The sum of each token's word vector and its position's.
    pub fn vectors(&self, ids: &[i32]) -> io::Result<Vec<f32>> {
        let mut vectors = self.numbers("embeddings.position_embeddings.weight", FIRST_POSITION * WIDTH, ids.len() * WIDTH)?;
        for (vector, id) in vectors.chunks_mut(WIDTH).zip(ids) {
            // Its vocabulary is the tokenizer's, after four tokens of its own.
            let row = match *id {
                START => 0,
                END => 2,
                id => id as usize + 4,
            };
            let word = self.numbers("embeddings.word_embeddings.weight", row * WIDTH, WIDTH)?;
            vector.iter_mut().zip(word).for_each(|(sum, number)| *sum += number);
        }
        Ok(vectors)
    }
}
