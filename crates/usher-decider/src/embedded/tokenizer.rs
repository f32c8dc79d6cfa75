//! BERT's tokenizer, put together from its parts because the ready-made one cannot be shared between threads.

use std::{collections::HashMap, ops::Range};

use rten_text::{
    models::{Model, WordPiece},
    normalizers::{self, BertOptions, Normalizer},
    pre_tokenizers::{self, PreTokenizer},
};
use serde::Deserialize;

pub(super) const START: i32 = 101;
pub(super) const END: i32 = 102;

#[derive(Deserialize)]
struct File {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, u32>,
}

#[derive(Clone)]
pub(super) struct Token {
    pub id: i32,
    /// Where its word stands in the text.
    pub word: Range<usize>,
    /// It is not the first piece of that word.
    pub is_inside_its_word: bool,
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

    /// The first `most` tokens. A word that cannot be read has none.
    pub fn tokens(&self, text: &str, most: usize) -> Vec<Token> {
        let mut from = 0;
        let pieces = |word: &str| {
            let start = from + text[from..].find(word)?;
            from = start + word.len();
            let (ids, word) = (self.pieces.encode(&self.normalizer.normalize(word).ok()?.0).ok()?, start..from);
            let token = move |(at, id)| Token { id: id as i32, word: word.clone(), is_inside_its_word: at > 0 };
            Some(ids.into_iter().enumerate().map(token))
        };
        let words = self.splitter.pre_tokenize(text).unwrap_or_default();
        words.into_iter().filter(|word| !word.trim().is_empty()).filter_map(pieces).flatten().take(most).collect()
    }
}
