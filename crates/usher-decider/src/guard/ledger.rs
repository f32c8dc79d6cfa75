//! The request's words, and which of them a value has claimed.

use std::ops::Range;

use super::Mismatch;
use crate::language::{Class, Word, words};

/// Words that a request may have although no command speaks of them.
const IDLE: &str = "asap today immediately straight away ahead quick real sure cheers ta folks mate yo hello morning kindly \
    all our already currently is it's let go gonna gotta like love need needs wants asked says said please instead rather than";
/// They put the thing off, or make it depend on something.
const HEDGES: &str = "if unless when whenever once until till provided assuming whether maybe perhaps might later yet \
    eventually someday wondering thinking considering suppose before after wait";
const EXCEPTIONS: [&str; 6] = ["not", "except", "excluding", "instead of", "rather than", "other than"];

pub(super) struct Ledger<'a> {
    pub request: &'a str,
    pub words: Vec<Word>,
    is_claimed: Vec<bool>,
}

impl<'a> Ledger<'a> {
    pub fn open(request: &'a str) -> Self {
        let words = words(request);
        Self { request, is_claimed: vec![false; words.len()], words }
    }

    pub fn free_places(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|at| !self.is_claimed[*at])
    }

    pub fn free(&self) -> impl Iterator<Item = &Word> {
        self.free_places().map(|at| &self.words[at])
    }

    pub fn is_free(&self, places: &Range<usize>) -> bool {
        !places.is_empty() && !self.is_claimed[places.clone()].contains(&true)
    }

    pub fn claim(&mut self, places: Range<usize>) {
        self.is_claimed[places].fill(true);
    }

    /// The words that these bytes of the request touch.
    pub fn places_of(&self, bytes: Range<usize>) -> Range<usize> {
        self.words.partition_point(|word| word.span.end <= bytes.start)
            ..self.words.partition_point(|word| word.span.start < bytes.end)
    }

    /// Whether punctuation or a conjunction stands just before this word.
    fn begins_a_clause(&self, at: usize) -> bool {
        let gap = || &self.request[self.words[at - 1].span.end..self.words[at].span.start];
        at == 0
            || self.words[at].is_any("and but then")
            || (gap().contains([',', ';', '.', '!', '?', '—']) && gap().contains(' '))
    }

    pub fn clause(&self, at: usize) -> Range<usize> {
        let start = (0..=at).rfind(|at| self.begins_a_clause(*at)).unwrap_or_default();
        start..(at + 1..self.words.len()).find(|at| self.begins_a_clause(*at)).unwrap_or(self.words.len())
    }

    /// The preposition that governs the word, as "from" does "savings" in "from my savings".
    pub fn preposition(&self, at: usize) -> &str {
        let before = (self.clause(at).start..at).rev().take(3).take_while(|at| !self.is_claimed[*at]);
        before
            .map(|at| &self.words[at])
            .find(|word| word.is_any("from to into onto by for with as"))
            .map_or("", |word| &word.text)
    }

    /// What follows "except" or "instead of" in the word's clause, if the word is among it.
    pub fn exception(&self, at: usize) -> Option<Range<usize>> {
        let clause = self.clause(at);
        let opens = |start: &usize| {
            let is_marker = |marker: &&str| {
                marker
                    .split(' ')
                    .enumerate()
                    .all(|(offset, text)| self.words.get(start + offset).is_some_and(|word| word.text == text))
            };
            // "Do not" forbids the whole request, and "as not urgent" is a value.
            let follows_a_verb =
                *start == 0 || self.words[start - 1].is_any("do does should must will would please is as to lets");
            !self.is_claimed[*start] && !follows_a_verb && EXCEPTIONS.iter().any(is_marker)
        };
        // "Keep B-871" and, after the request proper, "but don't delete it".
        let mut lead = clause.clone().skip_while(|at| self.words[*at].is_any("and but then please"));
        let spares = |first: &usize| {
            self.words[*first].is_any("keep leave") || (clause.start > 0 && self.words[*first].is_any("dont"))
        };
        if lead.next().is_some_and(|first| spares(&first)) && clause.len() < self.words.len() {
            return Some(clause);
        }
        (clause.start..=at).rfind(opens).map(|start| start..clause.end)
    }

    /// Writes off what is excepted, and the "from X" of "from X to Y".
    pub fn write_off_asides(&mut self) {
        for at in 0..self.words.len() {
            let old_value = || {
                let end = (at + 2..self.clause(at).end)
                    .take(4)
                    .find(|end| self.words[*end].is_any("to"))
                    .filter(|end| self.is_claimed.get(end + 1..).is_some_and(|rest| rest.contains(&true)));
                Some(at..end?).filter(|_| self.words[at].is_any("from"))
            };
            if let Some(aside) = self.exception(at).or_else(old_value).filter(|aside| {
                self.is_free(aside) && !self.words[aside.clone()].iter().any(|word| word.is_any(HEDGES))
            }) {
                self.claim(aside);
            }
        }
    }

    pub fn check_mood(&self) -> Result<(), Mismatch> {
        let opening: Vec<&Word> = self.words.iter().skip_while(|word| word.is(Class::Filler)).take(2).collect();
        let is_polite = matches!(opening[..], [modal, who] if modal.is_any("can could would will") && who.is_any("you u we i someone"));
        let asks = opening.first().is_some_and(|word| word.is(Class::Question) || word.is_any("can could do shall"));
        let is_held_back = self.request.to_lowercase().contains("hold off")
            || self
                .free()
                .any(|word| word.is(Class::Negation) || word.is_any(HEDGES) || word.is_any("no what whats how why"));
        if is_held_back || (asks && !is_polite && self.is_free(&(0..1))) { Err(Mismatch::NotAsked) } else { Ok(()) }
    }

    pub fn says_nothing(&self, at: usize) -> bool {
        let word = &self.words[at];
        word.is_any(IDLE) || (word.weight < 1.0 && !word.is(Class::Off) && !word.is_any("only first last keep leave"))
    }
}
