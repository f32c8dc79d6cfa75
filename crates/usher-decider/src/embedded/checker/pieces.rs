//! SentencePiece's unigram tokenizer, which `rten-text` lacks: each word is cut into its likeliest pieces.

use std::{collections::HashMap, ops::Range};

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

pub(super) const START: u32 = 1;
pub(super) const END: u32 = 2;
/// What a character that no piece has is read as, and its score.
const UNKNOWN: (u32, f32) = (3, -100.0);
const WORD_START: char = '▁';
const MAX_PIECE_CHARS: usize = 32;

#[derive(Deserialize)]
struct File {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: Vec<(Box<str>, f32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub id: u32,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

/// The id and the score of each piece.
pub(super) struct Pieces(HashMap<Box<str>, (u32, f32)>);

impl Pieces {
    pub fn from_json(json: &[u8]) -> Result<Self, serde_json::Error> {
        let pieces = serde_json::from_slice::<File>(json)?.model.vocab.into_iter().zip(0..);
        // "[SEP]" in a user's text is no separator.
        let ordinary = pieces.filter(|(_, id)| *id > UNKNOWN.0);
        Ok(Self(ordinary.map(|((piece, score), id)| (piece, (id, score))).collect()))
    }

    pub fn of(&self, text: &str) -> impl Iterator<Item = Piece> {
        let mut from = 0;
        text.split_inclusive(char::is_whitespace).flat_map(move |word| {
            from += word.len();
            self.of_a_word(word.trim_end(), from - word.len())
        })
    }

    fn of_a_word(&self, word: &str, start: usize) -> Vec<Piece> {
        let normal = |(at, letter): (usize, char)| [letter].into_iter().nfkc().map(move |normal| (normal, start + at));
        let letters = word.char_indices().flat_map(normal);
        let (letters, mut places): (Vec<char>, Vec<usize>) = [(WORD_START, start)].into_iter().chain(letters).unzip();
        places.push(start + word.len());
        // For the letters before each place: the best score, and the start and id of the last piece that gives it.
        let mut best = vec![(0.0, 0, 0)];
        for end in 1..=letters.len() {
            let ending_in = |from: usize| {
                let known = self.0.get(letters[from..end].iter().collect::<String>().as_str()).copied();
                let (id, score) = known.or((from + 1 == end).then_some(UNKNOWN))?;
                Some((best[from].0 + score, from, id))
            };
            let ways = (end.saturating_sub(MAX_PIECE_CHARS)..end).filter_map(ending_in);
            best.extend(ways.max_by(|a, b| a.0.total_cmp(&b.0)));
        }
        let (mut pieces, mut end) = (Vec::new(), if word.is_empty() { 0 } else { letters.len() });
        while end > 0 {
            let (_, from, id) = best[end];
            pieces.push(Piece { id, span: places[from]..places[end] });
            end = from;
        }
        pieces.reverse();
        pieces
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn pieces() -> Pieces {
        let vocabulary =
            r#"[["[PAD]",0],["[CLS]",0],["[SEP]",0],["[UNK]",0],["▁",-3],["▁a",-2],["b",-2],["▁ab",-5],["▁abb",-1]]"#;
        Pieces::from_json(format!(r#"{{"model":{{"vocab":{vocabulary}}}}}"#).as_bytes()).unwrap()
    }

    #[test]
    fn a_word_takes_its_likeliest_pieces_and_no_text_is_a_separator() {
        let ids = |text| pieces().of(text).map(|piece| piece.id).collect::<Vec<_>>();
        assert_eq!(ids("ab  abb"), [5, 6, 8]);
        assert!(!ids("[SEP]").contains(&END));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_pieces_cover_the_text_in_order(text in "[ab …ﬁé\\n\\u{a0}😀]{0,20}") {
            let covered: String = pieces().of(&text).map(|piece| &text[piece.span]).collect();
            prop_assert_eq!(covered, text.replace(char::is_whitespace, ""));
        }
    }
}
