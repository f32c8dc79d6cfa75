//! The checker: whether a deed, put into words, is what a request asks for. It also hears what kind of message that is.
//! `training/checker` trains it.

mod pieces;
pub(super) mod wording;

use std::{
    error::Error,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use itertools::Itertools;
use usher_inference::{Model, Tensor};

use self::pieces::{END, Piece, Pieces, START};
use super::download::ModelFiles;

const WIDTH: usize = 384;
const MAX_TOKENS: usize = 128;
/// No text of so many bytes is short enough, and cutting it into pieces would take long.
const MAX_BYTES: usize = 2_000;
/// Where the word vectors lie in the base's file. They are 197 MB, so each is read as it is needed. The layers follow them.
const WORD_VECTORS: Range<u64> = 36_436..196_798_036;
const NEVER: f32 = -1e4;

/// Every source gives the same files, so a process loads them once.
static LOADED: Mutex<Option<Arc<Checker>>> = Mutex::new(None);

pub(crate) struct Checker {
    pieces: Pieces,
    base: Mutex<File>,
    model: Model,
}

/// The odds of each kind of message, and for each piece of it the odds that it matters.
pub(super) type Heard = (Vec<f32>, Vec<(Range<usize>, f32)>);

impl Checker {
    /// The one that this process has loaded, or else one from `files`. The rest of the model works without it.
    pub(super) fn shared(files: Option<ModelFiles>) -> Option<Arc<Self>> {
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(files) = files.filter(|_| loaded.is_none()) {
            let checker =
                Self::load(&files).inspect_err(|error| tracing::warn!(%error, "the checker could not be loaded"));
            *loaded = checker.ok().map(Arc::new);
        }
        loaded.clone()
    }

    fn load(files: &ModelFiles) -> Result<Self, Box<dyn Error>> {
        let (pieces, mut base) = (Pieces::from_json(&fs::read(&files.tokenizer)?)?, File::open(&files.model)?);
        let mut layers = Vec::new();
        base.seek(SeekFrom::Start(WORD_VECTORS.end))?;
        base.read_to_end(&mut layers)?;
        Ok(Self { pieces, base: Mutex::new(base), model: Model::load_over(usher_checker::MODEL.to_vec(), layers)? })
    }

    /// For each deed, the logit that it is what `request` asks for. `None` if one would not be read to its end.
    pub fn verdicts(&self, request: &str, deeds: &[String]) -> Result<Option<Vec<f32>>, String> {
        let ids = |text: &str| Some(self.pieces_of(text)?.into_iter().map(|piece| piece.id).chain([END]).collect_vec());
        let Some(request) = ids(request) else { return Ok(None) };
        let with_it = |deed: &String| Some([vec![START], request.clone(), ids(deed)?].concat());
        let texts = deeds.iter().map(|deed| with_it(deed).filter(|ids| ids.len() <= MAX_TOKENS));

        let Some(texts) = texts.collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty()) else { return Ok(None) };
        self.run(&texts, ["verdicts"]).map(|[verdicts]| Some(verdicts))
    }

    pub(super) fn hear(&self, message: &str) -> Result<Option<Heard>, String> {
        let Some(pieces) = self.pieces_of(message).filter(|pieces| pieces.len() + 2 <= MAX_TOKENS) else {
            return Ok(None);
        };
        let ids = [START].into_iter().chain(pieces.iter().map(|piece| piece.id)).chain([END]).collect();
        let [kinds, marks] = self.run(&[ids], ["kinds", "marks"])?;
        let marks = pieces.into_iter().map(|piece| piece.span).zip(marks.into_iter().skip(1));
        Ok(Some((kinds, marks.filter(|(span, _)| !span.is_empty()).collect())))
    }

    fn pieces_of(&self, text: &str) -> Option<Vec<Piece>> {
        (text.len() <= MAX_BYTES).then(|| self.pieces.of(text).collect())
    }

    /// It works in floats, so a text's outputs do not depend on the others in its batch.
    fn run<const N: usize>(&self, texts: &[Vec<u32>], outputs: [&str; N]) -> Result<[Vec<f32>; N], String> {
        let length = texts.iter().map(Vec::len).max().unwrap_or_default();
        let mut words = vec![0.0; texts.len() * length * WIDTH];
        for (ids, vectors) in texts.iter().zip(words.chunks_mut(length * WIDTH)) {
            self.read_vectors(ids, vectors).map_err(|error| format!("the checker's base cannot be read: {error}"))?;
        }
        let padding = texts.iter().flat_map(|ids| (0..length).map(|at| if at < ids.len() { 0.0 } else { NEVER }));
        let inputs = vec![
            ("words", Tensor::Floats(vec![texts.len() * length, WIDTH], words)),
            ("padding", Tensor::Floats(vec![texts.len(), 1, length], padding.collect())),
        ];
        self.model.run(inputs, outputs)
    }

    fn read_vectors(&self, ids: &[u32], vectors: &mut [f32]) -> io::Result<()> {
        let mut base = self.base.lock().unwrap_or_else(PoisonError::into_inner);
        ids.iter().zip(vectors.chunks_mut(WIDTH)).try_for_each(|(id, vector)| {
            base.seek(SeekFrom::Start(WORD_VECTORS.start + u64::from(*id) * size_of_val(vector) as u64))?;
            base.read_exact(bytemuck::cast_slice_mut(vector))
        })
    }
}
