//! Puts the reader's network together from the base and what was learned, and runs it. `training/reader/graphs.py` wrote its graphs.

use std::{error::Error, fs::File};

use half::f16;
use rten::{Model, ModelOptions, Value};
use rten_tensor::{NdTensor, Tensor, prelude::*};
use safetensors::{SafeTensors, tensor::TensorView};

use super::{
    base::{Base, WIDTH},
    likeness::MEASURES,
};
use crate::embedded::encoder::{load_model, run, run_for_values};

/// The most tokens of a sequence.
pub(super) const MAX_TOKENS: usize = 512;
/// Our name for each matrix of a layer, and the base's.
const MATRICES: [(&str, &str); 6] = [
    ("query", "attention.attn.q"),
    ("key", "attention.attn.k"),
    ("value", "attention.attn.v"),
    ("mix", "attention.attn.o"),
    ("expand", "intermediate.dense"),
    ("contract", "output.dense"),
];
/// In the order of their learned vectors, after the empty tag.
const TAGS: &str = "none done click fill view unused invoked filled group choice behind \
    button link checkbox switch radio tab menuitem option treeitem textbox searchbox spinbutton slider combobox \
    on off open closed here elsewhere disabled matched used row1 row2 row3 \
    message request command change kept rival given loose";

pub(super) fn tag(name: &str) -> i32 {
    TAGS.split(' ').position(|tag| tag == name).map_or(0, |at| at as i32 + 1)
}

/// What the network reads. Every token has three tags, whose learned vectors are added to its word vector.
#[derive(Debug, Default)]
pub struct Tokens {
    /// Each token's place in the vocabulary.
    pub ids: Vec<i32>,
    /// What the item that it is in is, that item's state, and a note.
    pub tags: Vec<[i32; 3]>,
    /// How like the request its item is. It is empty for a sequence that holds no screen.
    pub(super) likeness: Vec<[f32; MEASURES]>,
}

pub(super) struct Network {
    base: Base,
    model: Model,
}

fn widened(tensor: &TensorView<'_>) -> Tensor<f32> {
    let (halves, _) = tensor.data().as_chunks();
    Tensor::from_data(tensor.shape(), halves.iter().map(|half| f16::from_le_bytes(*half).to_f32()).collect::<Vec<_>>())
}

/// `trunk.layers.3.mix` changes `encoder.layer.3.attention.attn.o.weight`.
fn name_in_the_base(matrix: &str) -> Option<String> {
    let (layer, part) = matrix.strip_prefix("trunk.layers.")?.split_once('.')?;
    let (_, source) = MATRICES.iter().find(|(ours, _)| *ours == part)?;
    Some(format!("encoder.layer.{layer}.{source}.weight"))
}

impl Network {
    pub fn load(base: File) -> Result<Self, Box<dyn Error>> {
        let (base, learned) = (Base::open(base)?, SafeTensors::deserialize(usher_reader::LEARNED)?);
        let (merge, mut options) = (load_model(usher_reader::MERGE.to_vec())?, ModelOptions::with_all_ops());
        let mut provide = |name: &str, bytes: &[u8]| {
            options.external_data(&format!("{name}.data"), bytes.to_vec());
        };
        for (name, tensor) in learned.iter().filter(|(name, _)| !name.ends_with(".down")) {
            let Some(matrix) = name.strip_suffix(".up") else {
                provide(name, bytemuck::cast_slice(&widened(&tensor).into_data()));
                continue;
            };
            let (up, down) = (widened(&tensor), widened(&learned.tensor(&format!("{matrix}.down"))?));
            let (source, shape) = (name_in_the_base(matrix).ok_or(name)?, [up.size(0), down.size(1)]);
            let weight = NdTensor::from_data(shape, base.numbers(&source, 0, shape[0] * shape[1])?);
            let inputs = vec![("weight", weight.into()), ("up", up.into()), ("down", down.into())];
            let [steps, scales] = run_for_values(&merge, inputs, ["steps", "scales"])?;
            provide(&format!("{matrix}.steps"), bytemuck::cast_slice(&Tensor::<i8>::try_from(steps)?.into_data()));
            provide(&format!("{matrix}.scales"), bytemuck::cast_slice(&Tensor::<f32>::try_from(scales)?.into_data()));
        }
        Ok(Self { base, model: options.prepack_weights(true).load(usher_reader::GRAPH.to_vec())? })
    }

    /// `more` are the inputs that only some outputs need.
    pub fn run<const N: usize>(
        &self,
        Tokens { ids, tags, likeness }: &Tokens,
        mut more: Vec<(&str, Value)>,
        outputs: [&str; N],
    ) -> Result<[Vec<f32>; N], String> {
        let (words, mut likeness) = (self.base.vectors(ids).map_err(|error| error.to_string())?, likeness.concat());
        likeness.resize(ids.len() * MEASURES, 0.0);
        more.extend([
            ("words", NdTensor::from_data([1, ids.len(), WIDTH], words).into()),
            ("tags", NdTensor::from_data([1, ids.len(), 3], tags.concat()).into()),
            ("likeness", NdTensor::from_data([1, ids.len(), MEASURES], likeness).into()),
        ]);
        run(&self.model, more, outputs)
    }
}
