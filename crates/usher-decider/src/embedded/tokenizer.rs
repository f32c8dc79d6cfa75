//! BERT's tokenizer, put together from its parts because the ready-made one cannot be shared between threads.

use std::{collections::HashMap, error::Error};

use rten_text::{
    models::{Model, WordPiece},
    normalizers::{self, BertOptions, Normalizer},
    pre_tokenizers::{self, PreTokenizer},
};
use serde::Deserialize;

const START: i32 = 101;
const END: i32 = 102;
const MAX_TOKENS: usize = 48;

#[derive(Deserialize)]
struct File {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, u32>,
}

pub(super) struct Tokenizer {
    normalizer: normalizers::Bert,
    splitter: pre_tokenizers::Bert,
    pieces: WordPiece,
}

impl Tokenizer {
    pub fn from_json(json: &[u8]) -> Result<Self, serde_json::Error> {
        Ok(Self {
            normalizer: normalizers::Bert::new(BertOptions { lowercase: true, strip_accents: true }),
            splitter: pre_tokenizers::Bert::new(),
            pieces: WordPiece::from_vocab(serde_json::from_slice::<File>(json)?.model.vocab, Default::default()),
        })
    }

    /// How many tokens a word takes.
    pub fn pieces(&self, word: &str) -> usize {
        self.pieces.encode(word).map_or(usize::MAX, |pieces| pieces.len())
    }

    /// Each token's id, and where in `text` its word starts.
    pub fn encode(&self, text: &str) -> Result<(Vec<i32>, Vec<usize>), Box<dyn Error>> {
        let (mut tokens, mut from) = (vec![(START, usize::MAX)], 0);
        for word in
            self.splitter.pre_tokenize(text)?.into_iter().filter(|word| !word.trim().is_empty()).take(MAX_TOKENS)
        {
            let start = from + text[from..].find(word).unwrap_or_default();
            from = start + word.len();
            tokens.extend(
                self.pieces.encode(&self.normalizer.normalize(word)?.0)?.into_iter().map(|id| (id as i32, start)),
            );
        }
        tokens.truncate(MAX_TOKENS - 1);
        tokens.push((END, usize::MAX));
        Ok(tokens.into_iter().unzip())
    }
}
