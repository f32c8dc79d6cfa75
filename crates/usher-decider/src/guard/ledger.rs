//! The request's words, and which of them a value has claimed.

use std::ops::Range;

use super::clauses::HEDGES;
use crate::language::{Class, Word, words};

/// Words that a request may have although no command speaks of them.
const IDLE: &str = "asap today immediately straight away ahead quick real sure cheers ta folks mate yo hello morning kindly \
    all our already currently is it's let go gonna gotta like love need needs wants asked says said instead rather than oops whoops sorry re s";
const EXCEPTIONS: [&str; 6] = ["not", "except", "excluding", "instead of", "rather than", "other than"];

pub(super) struct Ledger<'a> {
    pub request: &'a str,
    pub words: Vec<Word>,
    is_claimed: Vec<bool>,
    /// The word is in a remark, which asks for nothing.
    pub is_background: Vec<bool>,
}

impl<'a> Ledger<'a> {
    pub fn open(request: &'a str) -> Self {
        let words = words(request);
        Self { request, is_claimed: vec![false; words.len()], is_background: vec![false; words.len()], words }
    }

    pub fn free_places(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|at| !self.is_claimed[*at])
    }

    /// The free places outside remarks.
    pub fn wishes(&self) -> impl Iterator<Item = usize> {
        self.free_places().filter(|at| !self.is_background[*at])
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
            || self.words[at].is_any("and but then so because since")
            || (gap().contains([',', ';', '.', '!', '?', '—']) && gap().contains(' '))
    }

    pub fn clause(&self, at: usize) -> Range<usize> {
        let start = (0..=at).rfind(|at| self.begins_a_clause(*at)).unwrap_or_default();
        start..(at + 1..self.words.len()).find(|at| self.begins_a_clause(*at)).unwrap_or(self.words.len())
    }

    /// The preposition that governs the word, as "from" does "savings" in "from my savings".
    pub fn preposition(&self, at: usize) -> &str {
        let before = (self.clause(at).start..at).rev().take(3).take_while(|at| !self.is_claimed[*at]);
        let is_out_of = |at: usize| at > 0 && self.words[at].is_any("of") && self.words[at - 1].is_any("out");
        let read = |at: usize| if is_out_of(at) { "from" } else { self.words[at].text.as_str() };
        before
            .map(read)
            .find(|word| matches!(*word, "from" | "to" | "into" | "onto" | "by" | "for" | "with" | "as"))
            .unwrap_or_default()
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

    /// Writes off what is excepted, and the "from X" of "from X to Y". What follows a free text at once may be a part of it.
    pub fn write_off_asides(&mut self, texts: &[Range<usize>]) {
        for at in 0..self.words.len() {
            let old_value = || {
                let end = (at + 2..self.clause(at).end)
                    .take(4)
                    .find(|end| self.words[*end].is_any("to"))
                    .filter(|end| self.is_claimed.get(end + 1..).is_some_and(|rest| rest.contains(&true)));
                Some(at..end?).filter(|_| self.words[at].is_any("from"))
            };
            if let Some(aside) = self.exception(at).or_else(old_value).filter(|aside| {
                self.is_free(aside)
                    && texts.iter().all(|text| text.end != aside.start)
                    && !self.words[aside.clone()].iter().any(|word| word.is_any(HEDGES))
            }) {
                self.claim(aside);
            }
        }
    }

    pub fn says_nothing(&self, at: usize) -> bool {
        let word = &self.words[at];
        word.is_any(IDLE) || (word.weight < 1.0 && !word.is(Class::Off) && !word.is_any("only first last keep leave"))
    }
}
