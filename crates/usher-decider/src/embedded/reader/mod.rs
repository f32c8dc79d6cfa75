//! The reader: one pass of an encoder over the request, the history and the screen together.
//!
//! `training/reader` builds the same sequence in Python, and a test of the `cases` tool shows that the two agree.

mod entries;
mod likeness;
mod sequence;
mod shared_words;

use std::ops::Range;

use usher_core::{Action, DecisionRequest};
use usher_inference::{Model, Tensor};

use self::{
    entries::{Choice, Entry},
    likeness::MEASURES,
    sequence::{SUMMARY, Sequence},
};
use super::encoder::Session;
use crate::DeciderError;

/// The ways to point at a choice: to act on it, only to show it, and to take it as evidence of "done".
const WAYS: usize = 3;
const ACT: usize = 0;
const PROVE: usize = 2;

/// Words of the goal, and how sure the reader is that they are the ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Where they stand. `None` if the goal has no such words.
    pub range: Option<Range<usize>>,
    /// The probability of that.
    pub sureness: f32,
}

/// One action that the reader has weighed.
#[derive(Clone, Debug)]
pub struct Guess {
    /// The index of the control.
    pub control: usize,
    /// The option to choose.
    pub option: Option<String>,
    /// For a field, the words to enter.
    pub value: Option<Span>,
    /// Its probability among all answers.
    pub rank: f32,
    /// The probability that it is acceptable in itself, which stays high when two routes are equally good.
    pub fitness: f32,
}

/// What the reader makes of a request.
#[derive(Clone, Debug)]
pub struct Read {
    /// The likeliest first.
    pub guesses: Vec<Guess>,
    /// The probability that the goal is met.
    pub done: f32,
    /// The words that name the record that the request is about.
    pub subject: Span,
}

pub(super) struct Reader(Model);

impl Reader {
    pub fn load() -> Result<Self, String> {
        Model::load(usher_reader::MODEL.to_vec()).map(Self)
    }

    /// `favourites` are the indexes of controls to keep, where a large screen has to be cut.
    pub fn read(
        &self,
        request: &DecisionRequest,
        favourites: &[usize],
        session: &Session<'_>,
    ) -> Result<Read, DeciderError> {
        let entries = entries::of(request, favourites);
        let gist = session.gist(&request.goal)?;
        let likeness = likeness::compare(request, gist, &entries, session)?;
        let sequence = Sequence::lay_out(request, gist, &entries, &likeness, session);
        let [ranks, fitness, spans] =
            self.run(&sequence, gist.tokens.len(), session).map_err(DeciderError::Provider)?;

        let places: Vec<Range<usize>> = gist.tokens.iter().map(|token| token.word.clone()).collect();
        let span =
            |choice: usize| best_span(spans.chunks(2 * (places.len() + 1)).nth(choice).unwrap_or_default(), &places);
        let mut read = Read { guesses: Vec::new(), done: ranks[WAYS + ACT], subject: span(0) };
        let chosen = sequence.choices.iter().enumerate().filter_map(|(at, entry)| Some((at, &entries[(*entry)?])));
        for (at, Entry { choice, item, .. }) in chosen {
            read.done += ranks[WAYS * at + PROVE];
            let (control, option, value) = match *choice {
                Some(Choice::Control { index, is_field }) => {
                    (index, None, (is_field && request.action == Action::Click).then(|| span(at)))
                }
                Some(Choice::Option(index)) => (index, Some(item.name.to_owned()), None),
                Some(Choice::Behind(index)) => (index, None, None),
                _ => continue,
            };
            let (rank, fitness) = (ranks[WAYS * at + ACT], fitness[2 * at + ACT]);
            match read.guesses.iter_mut().find(|known| known.control == control && known.option == option) {
                Some(known) => (known.rank, known.fitness) = (known.rank + rank, known.fitness.max(fitness)),
                None => read.guesses.push(Guess { control, option, value, rank, fitness }),
            }
        }
        read.guesses.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        Ok(read)
    }

    fn run(&self, sequence: &Sequence, goal_length: usize, session: &Session<'_>) -> Result<[Vec<f32>; 3], String> {
        let (tokens, choices) = (sequence.ids.len(), sequence.choices.len());
        let inputs = vec![
            ("words", session.word_vectors(sequence.ids.clone())?),
            ("tags", Tensor::Integers(vec![1, tokens, 3], sequence.tags.concat())),
            ("likeness", Tensor::Floats(vec![1, tokens, MEASURES], sequence.likeness.concat())),
            ("owner", Tensor::Integers(vec![1, tokens], sequence.owner.clone())),
            ("summary", Tensor::Floats(vec![1, choices, SUMMARY], sequence.summary.concat())),
            ("allowed", Tensor::Floats(vec![1, choices, WAYS], sequence.allowed.concat())),
            ("goal", Tensor::Integers(vec![1], vec![goal_length as i32])),
        ];
        self.0.run(inputs, ["ranks", "fitness", "spans"])
    }
}

/// `odds` holds each token's probability of being the first, and then of being the last. Before those comes "no words".
fn best_span(odds: &[f32], places: &[Range<usize>]) -> Span {
    let (firsts, lasts) = odds.split_at(odds.len() / 2);
    let nothing = Span { range: None, sureness: firsts.first().zip(lasts.first()).map_or(0.0, |(a, b)| a * b) };
    let pairs = (1..firsts.len()).flat_map(|first| (first..lasts.len()).map(move |last| (first, last)));
    let span = |(first, last): (usize, usize)| Span {
        range: Some(places[first - 1].start..places[last - 1].end),
        sureness: firsts[first] * lasts[last],
    };
    pairs.map(span).fold(nothing, |best, span| if span.sureness > best.sureness { span } else { best })
}
