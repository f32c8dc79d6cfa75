//! Whether a command does what a request asks: the reader points at the item of a statement that is at fault, or at none.

use super::{
    Reader,
    network::{MAX_TOKENS, Tokens, tag},
};
use crate::{
    Mismatch,
    embedded::{
        encoder::Encoder,
        tokenizer::{END, START},
    },
    guard::Item,
};

/// The least probability that nothing is at fault, for a command to be accepted. Training reports what the tuning set needs.
const SURE: f32 = 0.9;

/// A statement as the reader takes it.
#[derive(Debug)]
pub struct Sheet {
    /// The first stands for no fault.
    pub tokens: Tokens,
    /// Where each item starts.
    pub starts: Vec<usize>,
}

impl Sheet {
    pub(in crate::embedded) fn of(statement: &[Item], encoder: &Encoder) -> Result<Self, Mismatch> {
        let tokens = Tokens { ids: vec![START], tags: vec![[tag("done"), 0, 0]], ..Tokens::default() };
        let mut sheet = Self { tokens, starts: Vec::new() };
        for Item { kind, text, notes, .. } in statement {
            let Tokens { ids, tags, .. } = &mut sheet.tokens;
            sheet.starts.push(ids.len());
            ids.push(END);
            tags.push([tag(kind), 0, 0]);
            for token in encoder.tokens(text, MAX_TOKENS) {
                let note = notes.iter().find(|(span, _)| span.contains(&token.word.start));
                let [role, matched] = note.map_or([0; 2], |(_, names)| names.map(tag));
                ids.push(token.id);
                tags.push([tag(kind), role, matched]);
            }
        }
        if sheet.tokens.ids.len() > MAX_TOKENS { Err(Mismatch::TooLarge) } else { Ok(sheet) }
    }
}

impl Reader {
    pub fn check(&self, statement: &[Item], encoder: &Encoder) -> Result<(), Mismatch> {
        let Sheet { tokens, starts } = Sheet::of(statement, encoder)?;
        let [faults] = self.0.run(&tokens, Vec::new(), ["faults"]).map_err(Mismatch::NoModel)?;
        let against: Vec<f32> = starts.iter().map(|start| (faults[*start] - faults[0]).exp()).collect();
        let worst = statement.iter().zip(&against).max_by(|a, b| a.1.total_cmp(b.1));
        let is_sure = (1.0 + against.iter().sum::<f32>()).recip() >= SURE;
        worst.filter(|_| !is_sure).map_or(Ok(()), |(item, _)| Err(item.fault.clone()))
    }
}
