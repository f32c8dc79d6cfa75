//! Which words of a request and of a label match each other.

use super::screen::{Screen, Text};
use crate::language::{Relation, Word, relate};

/// The words of one part, each related to every word on the screen.
pub(super) struct Asked<'a> {
    pub words: &'a [Word],
    /// For each word on the screen, the asked words that it relates to.
    related: Vec<Vec<(usize, Relation)>>,
    /// For each asked word, whether anything on the screen matches it.
    pub is_on_screen: Vec<bool>,
}

/// How one text matches the asked words.
#[derive(Clone, Default)]
pub(super) struct Overlap {
    /// For each asked word, its closest relation to a word of the text.
    pub asked: Vec<Relation>,
    /// The same for each word of the text.
    pub shown: Vec<Relation>,
}

impl<'a> Asked<'a> {
    pub fn new(words: &'a [Word], screen: &Screen<'_>) -> Self {
        let relations = |shown: &Word| {
            words
                .iter()
                .map(|asked| relate(asked, shown))
                .enumerate()
                .filter(|(_, relation)| *relation != Relation::Unrelated)
                .collect()
        };
        let mut related: Vec<Vec<(usize, Relation)>> = screen.vocabulary.iter().map(relations).collect();
        // "log out" and "logout" are the same, whichever side has the space.
        for (at, pair) in words.windows(2).enumerate() {
            for joined in [[&pair[0].text[..], &pair[1].text].concat(), [&pair[0].text[..], &pair[1].stem].concat()] {
                screen
                    .word_ids
                    .get(&joined)
                    .into_iter()
                    .for_each(|id| related[*id].extend([(at, Relation::Same), (at + 1, Relation::Same)]));
            }
        }
        for (at, word) in words.iter().enumerate().filter(|(_, word)| word.text.len() <= 24) {
            let halves = word.text.char_indices().skip(1).filter_map(|(cut, _)| {
                Some((*screen.word_ids.get(&word.text[..cut])?, *screen.word_ids.get(&word.text[cut..])?))
            });
            for (first, second) in halves.filter(|pair| screen.neighbours.contains(pair)) {
                [first, second].into_iter().for_each(|id| related[id].push((at, Relation::Same)));
            }
        }
        let mut is_on_screen = vec![false; words.len()];
        related
            .iter()
            .flatten()
            .filter(|(_, relation)| *relation >= Relation::Near)
            .for_each(|(at, _)| is_on_screen[*at] = true);
        Self { words, related, is_on_screen }
    }

    pub fn overlap(&self, text: &Text) -> Overlap {
        let mut overlap = Overlap {
            asked: vec![Relation::Unrelated; self.words.len()],
            shown: vec![Relation::Unrelated; text.words.len()],
        };
        for (place, word) in text.words.iter().enumerate() {
            for &(at, relation) in &self.related[*word] {
                overlap.asked[at] = overlap.asked[at].max(relation);
                overlap.shown[place] = overlap.shown[place].max(relation);
            }
        }
        overlap
    }

    /// The weight of the asked words that a text matches, quickly.
    pub fn gain(&self, text: &Text) -> f32 {
        let best = |word: &usize| {
            self.related[*word]
                .iter()
                .map(|(at, relation)| self.words[*at].weight * relation.strength().max(0.5))
                .fold(0.0, f32::max)
        };
        text.words.iter().map(best).sum()
    }

    /// The share of the asked words' weight for which `strength` holds.
    pub fn share(&self, strength: impl Fn(usize) -> f32) -> f32 {
        self.sum(strength) / self.sum(|_| 1.0).max(0.2)
    }

    pub fn sum(&self, strength: impl Fn(usize) -> f32) -> f32 {
        self.words.iter().enumerate().map(|(at, word)| word.weight * strength(at)).sum()
    }
}

impl Overlap {
    /// The share of the text's weight for which `strength` holds.
    pub fn shown_share(&self, text: &Text, screen: &Screen<'_>, strength: impl Fn(Relation) -> f32) -> f32 {
        let weighted =
            || text.words.iter().zip(&self.shown).map(|(word, relation)| (shown_weight(*word, screen), *relation));
        weighted().map(|(weight, relation)| weight * strength(relation)).sum::<f32>()
            / weighted().map(|(weight, _)| weight).sum::<f32>().max(0.01)
    }
}

/// In a label even "open" and "out" count, while a number is often only a badge.
pub(super) fn shown_weight(word: usize, screen: &Screen<'_>) -> f32 {
    let shown = &screen.vocabulary[word];
    let weight = if shown.is_number() {
        0.4
    } else if shown.weight == 0.0 {
        0.03
    } else {
        shown.weight.max(0.5)
    };
    weight * screen.rarity[word]
}
