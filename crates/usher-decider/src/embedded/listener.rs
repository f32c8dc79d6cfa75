//! The listener: what kind of message this is, which of its words matter, and which label it asks about.
//! `training/listener` trains it.

use std::ops::Range;

use usher_core::DecisionRequest;
use usher_inference::Model;

use super::{
    direction::Direction,
    encoder::{Encoder, MAX_TOKENS},
    label_cache::{LabelCache, Owner},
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

/// A label's logit is its cosine with the question, less the second, times the first. It was trained with these.
const SHARPNESS: f32 = 15.0;
const LIKENESS_OF_NONE: f32 = 0.45;

pub(super) struct Listener {
    model: Model,
    topics: LabelCache<Direction>,
}

impl Listener {
    pub fn load() -> Result<Self, String> {
        Ok(Self { model: Model::load(usher_listener::MODEL.to_vec())?, topics: LabelCache::new() })
    }

    /// What the probabilities leave over is for none of the labels.
    pub fn weigh_labels(
        &self,
        encoder: &Encoder,
        request: &DecisionRequest,
        labels: &[String],
    ) -> Result<Vec<f32>, String> {
        let topic = |text: &str| {
            let [topic] = self.model.run(vec![("tokens", encoder.shared_states(text)?)], ["topic"])?;
            Ok::<_, String>(Direction::of([&topic[..]].into_iter()))
        };
        let (asked, owner) = (topic(&request.goal)?, Owner::of(request));
        let weigh = |label: &String| {
            let shown = self.topics.get_or_make(&owner, &label.to_lowercase(), || topic(label))?;
            Ok((SHARPNESS * (asked.cosine(&shown) - LIKENESS_OF_NONE)).exp())
        };
        let weights: Vec<f32> = labels.iter().map(weigh).collect::<Result<_, String>>()?;
        let total = 1.0 + weights.iter().sum::<f32>();
        Ok(weights.iter().map(|weight| weight / total).collect())
    }

    /// `None` for a text that is not English, or that the model would not read to its end.
    pub fn listen(&self, encoder: &Encoder, text: &str) -> Result<Option<Message>, String> {
        let tokens = encoder.tokens(text, MAX_TOKENS + 1);
        if tokens.len() > MAX_TOKENS || has_foreign_words(text) {
            return Ok(None);
        }
        let [kinds, odds] = self.model.run(vec![("tokens", encoder.shared_states(text)?)], ["kinds", "marks"])?;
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
