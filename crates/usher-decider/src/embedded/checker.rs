//! The checker: whether a request asks for what a proposed command does. `training/checker` trains it.

use std::collections::HashMap;

use rten::Model;
use rten_tensor::NdTensor;

use super::encoder::{Gist, Session, WIDTH, load_model, run};
use crate::{
    DeciderError,
    guard::inquiry::{Inquiry, Odds, Phrase, TAGS},
};

const MAX_PHRASE_TOKENS: usize = 20;
const MEASURES: usize = 3;

/// What the model reads for one question.
#[derive(Debug, Default)]
#[cfg_attr(feature = "training", derive(serde::Serialize))]
pub struct Sheet {
    /// The ranges of rows in [`Sheets::states`] that hold its tokens.
    rows: Vec<[usize; 2]>,
    tags: Vec<[i32; TAGS]>,
    likeness: Vec<[f32; MEASURES]>,
}

/// What the model reads for several questions. Each text is encoded once, by itself.
#[derive(Debug, Default)]
pub struct Sheets {
    /// The third layer's output for every token.
    pub states: Vec<f32>,
    /// One for each question, or `None` where the request is too long to be read to its end.
    pub sheets: Vec<Option<Sheet>>,
}

/// A text, and the first of its rows.
type Encoded = (Gist, usize);

impl Sheets {
    pub(super) fn of(inquiries: &[Inquiry], session: &Session<'_>) -> Result<Self, DeciderError> {
        let (mut all, mut encoded) = (Self::default(), HashMap::<&str, Encoded>::new());
        for Phrase { text, .. } in inquiries.iter().flat_map(|inquiry| &inquiry.phrases) {
            if !encoded.contains_key(text.as_str()) {
                let gist = session.gist(text)?;
                let first_row = all.states.len() / WIDTH;
                all.states.extend(&gist.shared_states);
                encoded.insert(text, (gist, first_row));
            }
        }
        let sheet = |inquiry: &Inquiry| {
            let texts: Vec<&Encoded> = inquiry.phrases.iter().map(|phrase| &encoded[phrase.text.as_str()]).collect();
            (!texts[0].0.is_cut).then(|| Sheet::lay_out(inquiry, &texts))
        };
        all.sheets = inquiries.iter().map(sheet).collect();
        Ok(all)
    }
}

impl Sheet {
    fn lay_out(inquiry: &Inquiry, texts: &[&Encoded]) -> Self {
        let (request, focus) = (&texts[0].0.whole, &texts[inquiry.focus()].0.whole);
        let (cosine, wants_on) = (request.meaning.cosine(&focus.meaning), request.wants_on(focus) - 0.5);
        let mut sheet = Self::default();
        for (index, (phrase, (gist, first_row))) in inquiry.phrases.iter().zip(texts).enumerate() {
            let (other, most) = if index == 0 { (focus, usize::MAX) } else { (request, MAX_PHRASE_TOKENS) };
            // Each text keeps the token that starts it, which sums it up and parts it from the one before.
            let mut tokens = vec![(phrase.gaps, 0.0)];
            tokens.extend(gist.tokens.iter().zip(&gist.phrases).take(most).map(|(token, meaning)| {
                let word = phrase.words.iter().find(|(span, _)| span.contains(&token.word.start));
                (word.map_or(phrase.gaps, |(_, tags)| *tags), meaning.cosine(&other.meaning))
            }));
            sheet.rows.push([*first_row, first_row + tokens.len()]);
            sheet.tags.extend(tokens.iter().map(|(tags, _)| tags.map(i32::from)));
            sheet.likeness.extend(tokens.iter().map(|(_, own)| [*own, cosine, wants_on]));
        }
        sheet
    }
}

pub(super) struct Checker(Model);

impl Checker {
    pub fn load() -> Result<Self, String> {
        load_model(usher_checker::MODEL.to_vec()).map(Self)
    }

    /// `None` for a request that is too long to be read to its end.
    pub fn answer(&self, inquiries: &[Inquiry], session: &Session<'_>) -> Result<Option<Vec<Odds>>, DeciderError> {
        let Sheets { states, sheets } = Sheets::of(inquiries, session)?;
        let answer = |sheet: &Sheet| self.run(sheet, &states).map_err(DeciderError::Provider);
        sheets.iter().map(|sheet| sheet.as_ref().map(answer).transpose()).collect()
    }

    fn run(&self, Sheet { rows, tags, likeness }: &Sheet, states: &[f32]) -> Result<Odds, String> {
        let tokens: Vec<f32> = rows.iter().flat_map(|[from, to]| &states[from * WIDTH..to * WIDTH]).copied().collect();
        let inputs = vec![
            ("tokens", NdTensor::from_data([tags.len(), WIDTH], tokens).into()),
            ("tags", NdTensor::from_data([tags.len(), TAGS], tags.concat()).into()),
            ("likeness", NdTensor::from_data([tags.len(), MEASURES], likeness.concat()).into()),
        ];
        let [odds] = run(&self.0, inputs, ["answers"])?;
        odds.try_into().map_err(|_| "the checker gave the wrong number of answers".to_owned())
    }
}
