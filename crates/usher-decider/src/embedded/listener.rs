//! The listener: what kind of message this is, which of its words matter, and which label it asks about.
//! `training/listener` trains it. Where it is not sure, the checker has a say.

use std::ops::Range;

use itertools::Itertools;
use usher_core::DecisionRequest;
use usher_inference::Model;

use super::{
    checker::{Checker, wording},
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

/// The checker reads so many of the likeliest labels, for a question.
const CHECKED_LABELS: usize = 5;
/// The checker's share in whatever both have a say in.
const CHECKERS_SHARE: f32 = 0.6;
/// From this probability on, an order is not worth the checker's time.
const PLAIN_ORDER: f32 = 0.95;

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
        checker: Option<&Checker>,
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
            Ok(SHARPNESS * (asked.cosine(&shown) - LIKENESS_OF_NONE))
        };
        let mut logits: Vec<f32> = labels.iter().map(weigh).collect::<Result<_, String>>()?;
        let likeliest =
            (0..labels.len()).k_largest_by(CHECKED_LABELS, |a, b| logits[*a].total_cmp(&logits[*b])).collect_vec();
        let answers = likeliest.iter().map(|at| wording::answer(&labels[*at])).collect_vec();
        let verdicts = checker.map_or(Ok(None), |checker| checker.verdicts(&request.goal, &answers))?;
        for (at, verdict) in likeliest.into_iter().zip(verdicts.unwrap_or_default()) {
            logits[at] += CHECKERS_SHARE * (verdict - logits[at]);
        }
        let weights = logits.into_iter().map(f32::exp).collect_vec();
        let total = 1.0 + weights.iter().sum::<f32>();
        Ok(weights.iter().map(|weight| weight / total).collect())
    }

    /// `None` for a text that is not English, or that the model would not read to its end.
    pub fn listen(&self, encoder: &Encoder, checker: Option<&Checker>, text: &str) -> Result<Option<Message>, String> {
        let tokens = encoder.tokens(text, MAX_TOKENS + 1);
        if tokens.len() > MAX_TOKENS || has_foreign_words(text) {
            return Ok(None);
        }
        let [mut kinds, odds] = self.model.run(vec![("tokens", encoder.shared_states(text)?)], ["kinds", "marks"])?;
        // The first state is that of the token which starts every text.
        let words = tokens.iter().zip(odds.into_iter().skip(1)).filter(|(token, _)| !token.is_inside_its_word);
        let mut words: Vec<(Range<usize>, f32)> = words.map(|(token, odds)| (token.word.clone(), odds)).collect();
        let checker = checker.filter(|_| kinds[Kind::Order as usize] < PLAIN_ORDER);
        if let Some((its_kinds, pieces)) = checker.map_or(Ok(None), |checker| checker.hear(text))? {
            kinds.iter_mut().zip(its_kinds).for_each(|(odds, its)| *odds += CHECKERS_SHARE * (its - *odds));
            for (word, odds) in &mut words {
                let its = pieces.iter().find(|(piece, _)| piece.contains(&word.start)).map_or(*odds, |(_, its)| *its);
                *odds += CHECKERS_SHARE * (its - *odds);
            }
        }
        Ok(Some(message(kinds, words)))
    }
}

fn message(kinds: Vec<f32>, words: Vec<(Range<usize>, f32)>) -> Message {
    let (mut marks, mut sureness, mut is_open) = (Vec::<Range<usize>>::new(), 1.0, false);
    for (word, odds) in words {
        sureness *= odds.max(1.0 - odds);
        match (odds > 0.5, marks.last_mut()) {
            (true, Some(last)) if is_open => last.end = word.end,
            (true, _) => marks.push(word),
            (false, _) => {}
        }
        is_open = odds > 0.5;
    }
    Message { kinds: KINDS.into_iter().zip(kinds).collect(), marks, sureness }
}
