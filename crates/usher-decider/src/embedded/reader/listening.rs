//! What kind of message this is, and which of its words matter.

use std::ops::Range;

use super::{
    Reader,
    network::{Tokens, tag},
};
use crate::{
    Kind, Message,
    embedded::{
        encoder::{Encoder, MAX_TOKENS},
        tokenizer::{END, START},
        tongue::has_foreign_words,
    },
};

/// In the order of the model's output.
const KINDS: [Kind; 17] = {
    use Kind::*;
    [
        Order, Vague, Correction, Reply, On, Off, Likewise, Undo, NeverMind, Greeting, Thanks, Help, What, HowMany,
        Where, Meaning, WhatElse,
    ]
};

impl Reader {
    /// `None` for a text that is not English, or that the model would not read to its end.
    pub fn listen(&self, encoder: &Encoder, text: &str) -> Result<Option<Message>, String> {
        let tokens = encoder.tokens(text, MAX_TOKENS + 1);
        if tokens.len() > MAX_TOKENS || has_foreign_words(text) {
            return Ok(None);
        }
        let ids: Vec<i32> = [START].into_iter().chain(tokens.iter().map(|token| token.id)).chain([END]).collect();
        let sequence = Tokens { tags: vec![[tag("message"), 0, 0]; ids.len()], ids, ..Tokens::default() };
        let [kinds, odds] = self.0.run(&sequence, Vec::new(), ["kinds", "marks"])?;
        let (mut marks, mut sureness, mut is_open) = (Vec::<Range<usize>>::new(), 1.0, false);
        // The first state is that of the token which starts every text.
        for (token, odds) in tokens.iter().zip(odds.iter().skip(1)).filter(|(token, _)| !token.is_inside_its_word) {
            sureness *= odds.max(1.0 - odds);
            match (*odds > 0.5, marks.last_mut()) {
                (true, Some(last)) if is_open => last.end = token.word.end,
                (true, _) => marks.push(token.word.clone()),
                (false, _) => {}
            }
            is_open = *odds > 0.5;
        }
        Ok(Some(Message { kinds: KINDS.into_iter().zip(kinds).collect(), marks, sureness }))
    }
}
