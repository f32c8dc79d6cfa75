//! Picks the one answer that a question means, of those that a page shows.

use std::cmp::Reverse;

use super::{
    Answer, Reading,
    shown::{Shown, starts_with_a_digit},
};
use crate::words::{is_akin, is_any, keywords, mentions, words};

const OTHER_TIMES: &str = "last next previous";
const PREPOSITIONS: &str = "behind under inside within beside against";
const SUMMING: &str = "total altogether overall sum average";

/// What a question says of its answer.
pub(super) struct Sought {
    pub topic: Vec<String>,
    pub aspect: Vec<String>,
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|other| is_akin(other, word))
}

impl Sought {
    /// How badly it fits: by the words of its label that went unsaid, and then by those that were said.
    fn misfit(&self, Shown { answer, around }: &Shown) -> Option<(usize, Reverse<usize>)> {
        let label = keywords(&answer.label);
        let said = label.iter().filter(|word| has(&self.topic, word) || has(&self.aspect, word)).count();
        let is_covered = self.topic.iter().all(|word| has(&label, word) || around.contains(word) || word == "name");
        // "How much does Ann owe?" is not answered with "Ann".
        let is_an_echo = matches!(&answer.reading, Reading::Value(value)
            if (!self.aspect.is_empty() || answer.row.starts_with(value)) && mentions(&self.topic.join(" "), value));
        let is_no_name = has(&self.aspect, "who") && starts_with_a_digit(&answer.reading);
        (is_covered && !is_an_echo && !is_no_name && said > 0 && 2 * said >= label.len())
            .then(|| (label.len() - said, Reverse(said)))
    }

    /// The one answer that has all of the topic's words, and most of whose label the question says.
    pub fn best_fit(&self, shown: &[Shown]) -> Option<Answer> {
        let fitting = || shown.iter().filter_map(|shown| Some((self.misfit(shown)?, &shown.answer)));
        let (least, best) = fitting().min_by_key(|(misfit, _)| *misfit).filter(|_| !self.topic.is_empty())?;
        let best = with_its_row_as_named(best.clone(), &self.topic);
        let is_the_same = |other: &Answer| match best.reading {
            Reading::Place(_) => other.control == best.control,
            _ => other.reading == best.reading,
        };
        fitting().all(|(misfit, other)| misfit > least || is_the_same(other)).then_some(best)
    }
}

/// Leaves of a row's text only the words that the question has named it by.
fn with_its_row_as_named(mut answer: Answer, topic: &[String]) -> Answer {
    if answer.control.is_none() {
        let label = keywords(&answer.label);
        let mut unsaid: Vec<&String> = topic.iter().filter(|word| !has(&label, word)).collect();
        let names_the_row = |word: &&str| {
            let (own, before) = (keywords(word), unsaid.len());
            unsaid.retain(|said| !has(&own, said));
            unsaid.len() < before
        };
        answer.row = answer.row.split(' ').filter(names_the_row).collect::<Vec<_>>().join(" ");
    }
    answer
}

/// Of the answers under one label, the one in the row that `topic` names. It is none if the goal has a name that is not there.
pub(super) fn under_a_label(shown: &[Shown], topic: &[String], goal: &str, view: &str) -> Option<Answer> {
    let label = keywords(&shown.first()?.answer.label);
    let is_in_a_row = |word: &&String| !has(&label, word) && shown.iter().any(|one| mentions(&one.answer.row, word));
    let naming: Vec<&String> = topic.iter().filter(is_in_a_row).collect();
    let mut fitting = shown.iter().filter(|one| naming.iter().all(|word| one.around.contains(word)));
    let Shown { answer, around } = fitting.next().filter(|_| fitting.next().is_none())?;
    // A table's row holds its own cells, and counts only if it is named, though it be the only one.
    let is_a_cell =
        matches!(&answer.reading, Reading::Value(value) if answer.control.is_none() && answer.row.contains(value));
    let is_a_name =
        |word: &&str| word.len() > 1 && word.starts_with(|first: char| first.is_uppercase() || first.is_numeric());
    let is_here = |name: &str| {
        keywords(name).iter().all(|word| around.contains(word) || has(&label, word) || mentions(view, word))
    };
    let mut names = goal.split(['.', '?', '!']).flat_map(|sentence| words(sentence).skip(1)).filter(is_a_name);
    // "The gas bill" is not the only row with "bill", and "last month" is not this one.
    let said = words(goal).collect::<Vec<_>>();
    let is_another = said.windows(2).enumerate().any(|(at, pair)| {
        // A verb or a preposition stands before a name without being a part of it.
        let is_a_verb = at > 0 && is_any(said[at - 1], "who");
        let describes = !is_a_verb && !is_any(pair[0], PREPOSITIONS);
        let narrows = |word: &String| topic.contains(word) && naming.iter().any(|named| mentions(pair[1], named));
        (is_any(pair[0], OTHER_TIMES) || (describes && keywords(pair[0]).iter().any(narrows))) && !is_here(pair[0])
    });
    // One cell is no sum of a column.
    let wants_a_sum = words(goal).any(|word| is_any(word, SUMMING) && !mentions(&answer.label, word));
    let is_the_one = !is_a_cell || !(naming.is_empty() || wants_a_sum);
    (is_the_one && !is_another && names.all(is_here)).then(|| with_its_row_as_named(answer.clone(), topic))
}
