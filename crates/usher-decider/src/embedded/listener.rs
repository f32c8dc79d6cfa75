//! The listener: what kind of message this is, and which of its words matter. `training/listener` trains it.

use std::ops::Range;

use usher_inference::Model;

use super::{
    encoder::{Encoder, MAX_TOKENS},
    tongue::has_foreign_words,
};
use crate::{Kind, Message};

/// In the order of the model's output.
const KINDS: [Kind; 18] = {
    use Kind::*;
    [
        Order, Vague, Correction, Reply, On, Off, Likewise, Undo, NeverMind, Greeting, Thanks, Help, What, HowMany,
        Where, Meaning, WhatElse, NotYet,
    ]
};

pub(super) struct Listener(Model);

impl Listener {
    pub fn load() -> Result<Self, String> {
        Model::load(usher_listener::MODEL.to_vec()).map(Self)
    }

    /// `None` for a text that is not English, or that the model would not read to its end.
    pub fn listen(&self, encoder: &Encoder, text: &str) -> Result<Option<Message>, String> {
        let tokens = encoder.tokens(text, MAX_TOKENS + 1);
        if tokens.len() > MAX_TOKENS || has_foreign_words(text) {
            return Ok(None);
        }
        let [kinds, odds] = self.0.run(vec![("tokens", encoder.shared_states(text)?)], ["kinds", "marks"])?;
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
