//! Lays a request out as the one sequence that the reader sees.
//!
//! Each entry is one marker token and then its words.

use std::collections::{HashMap, HashSet};

use usher_core::{Action, DecisionRequest};

use super::{
    WAYS,
    entries::{Choice, Entry, Kind},
    likeness::{Likeness, MEASURES, OF_CASE, OF_ITEM},
    network::{Tokens, tag},
};
use crate::embedded::{
    encoder::{Gist, Session},
    tokenizer::{END, START},
};

const GOAL_AT: usize = 3;
// In tokens.
const BUDGET: usize = 160;
const MAX_NAME: usize = 16;
const MAX_NOTE: usize = 8;
const MAX_GROUP: usize = 14;
const MAX_PAST: usize = 12;
// In entries.
const MAX_BEHIND: usize = 4;
const MAX_OPTIONS: usize = 5;

#[derive(Default)]
pub(super) struct Sequence {
    pub tokens: Tokens,
    /// For each token, the place of its choice, or -1.
    pub owner: Vec<i32>,
    // By choice. The first two are "none" and "done", which have no entry.
    pub choices: Vec<Option<usize>>,
    pub allowed: Vec<[f32; WAYS]>,
}

/// Each token, and the word that it is in.
type Words = Vec<(i32, String)>;

fn written(text: &str, most: usize, session: &Session<'_>) -> Words {
    session.tokens(text, most).into_iter().map(|token| (token.id, text[token.word].to_lowercase())).collect()
}

fn words_of(Entry { item, .. }: &Entry<'_>, session: &Session<'_>) -> Words {
    let marked = |before: &str, text: &str, after: &str| {
        if text.is_empty() { String::new() } else { [before, text, after].concat() }
    };
    let texts = match item.kind {
        Kind::Past => vec![
            (item.name.to_owned(), MAX_PAST),
            (marked("(", item.row, ")"), MAX_NOTE),
            (marked("= ", item.note, ""), MAX_PAST),
        ],
        Kind::View => vec![(item.name.to_owned(), MAX_PAST)],
        Kind::Control => vec![(item.name.to_owned(), MAX_NAME), (marked("- ", item.note, ""), MAX_NOTE)],
        Kind::Option | Kind::Behind => vec![(item.name.to_owned(), MAX_NOTE)],
    };
    texts.iter().flat_map(|(text, most)| written(text, *most, session)).collect()
}

/// The worthiest entries that fit. An option or a name behind a link brings its control with it.
fn shortlist(entries: &[Entry<'_>], likeness: &Likeness<'_>, session: &Session<'_>) -> Vec<usize> {
    let mut is_kept: Vec<bool> = entries.iter().map(|entry| !entry.item.is_choice()).collect();
    let worth = |at: usize| likeness.worth(at) - 0.3 * f32::from(entries[at].tags[1] == "disabled");
    let mut ranked: Vec<(f32, usize)> = (0..entries.len()).map(|at| (worth(at), at)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut rows, mut counts, mut spent) = (HashSet::new(), HashMap::new(), 0);
    for (_, at) in ranked {
        let Entry { item, parent, .. } = &entries[at];
        let (family, most) = if item.kind == Kind::Behind { (None, MAX_BEHIND) } else { (*parent, MAX_OPTIONS) };
        let count = counts.entry(family).or_insert(0);
        if is_kept[at] || (parent.is_some() && *count == most) {
            continue;
        }
        let added: Vec<usize> = parent.iter().chain([&at]).copied().filter(|place| !is_kept[*place]).collect();
        let row = entries[parent.unwrap_or(at)].item.row;
        spent += added.iter().map(|place| 1 + words_of(&entries[*place], session).len()).sum::<usize>();
        spent += if rows.insert(row) { 1 + session.tokens(row, MAX_GROUP).len() } else { 0 };
        if spent > BUDGET {
            break;
        }
        added.into_iter().for_each(|place| is_kept[place] = true);
        *count += usize::from(parent.is_some());
    }
    (0..entries.len()).filter(|at| is_kept[*at]).collect()
}

impl Sequence {
    pub fn lay_out(
        request: &DecisionRequest,
        gist: &Gist,
        entries: &[Entry<'_>],
        likeness: &Likeness<'_>,
        session: &Session<'_>,
    ) -> Self {
        let (mut sequence, blank, may_click) = (Self::default(), [0.0; OF_ITEM], request.action == Action::Click);
        for verb in ["none", "done"] {
            sequence.add([verb, "", ""], Words::new(), blank, Some((None, [true, false, false])), likeness);
        }
        let goal = gist.tokens.iter().map(|token| (token.id, request.goal[token.word.clone()].to_lowercase()));
        sequence.add([if may_click { "click" } else { "fill" }, "", ""], goal.collect(), blank, None, likeness);
        for (row, of_token) in sequence.tokens.likeness[GOAL_AT..].iter_mut().zip(&likeness.of_tokens) {
            row[OF_ITEM + OF_CASE..].copy_from_slice(of_token);
        }
        let mut group: &[String] = &[];
        for at in shortlist(entries, likeness, session) {
            let (entry, mut tags) = (&entries[at], entries[at].tags);
            if let Some(within) = entry.within {
                if std::mem::replace(&mut group, within) != within {
                    sequence.add(["group", "", ""], written(entry.item.row, MAX_GROUP, session), blank, None, likeness);
                }
                if tags[2].is_empty() {
                    tags[2] = ["", "row1", "row2", "row3"][likeness.row_hits(at).min(3)];
                }
            }
            let ways = |choice| match choice {
                Choice::Evidence => [false, false, true],
                Choice::Control { .. } => [true, may_click, may_click],
                Choice::Option(_) | Choice::Behind(_) => [true, false, false],
            };
            let choice = entry.choice.map(|choice| (Some(at), ways(choice)));
            sequence.add(tags, words_of(entry, session), likeness.of_item(at), choice, likeness);
        }
        sequence
    }

    fn add(
        &mut self,
        tags: [&str; 3],
        words: Words,
        of_item: [f32; OF_ITEM],
        choice: Option<(Option<usize>, [bool; WAYS])>,
        likeness: &Likeness<'_>,
    ) {
        let [kind, state, note] = tags.map(tag);
        self.tokens.ids.push(if self.tokens.ids.is_empty() { START } else { END });
        self.tokens.tags.push([kind, state, note]);
        for (id, word) in words {
            self.tokens.ids.push(id);
            self.tokens.tags.push([kind, state, if likeness.is_matched(&word) { tag("matched") } else { 0 }]);
        }
        let mut measures = [0.0; MEASURES];
        measures[..OF_ITEM].copy_from_slice(&of_item);
        measures[OF_ITEM..OF_ITEM + OF_CASE].copy_from_slice(&likeness.of_case);
        self.tokens.likeness.resize(self.tokens.ids.len(), measures);
        self.owner.resize(self.tokens.ids.len(), choice.map_or(-1, |_| self.choices.len() as i32));
        if let Some((entry, ways)) = choice {
            self.choices.push(entry);
            self.allowed.push(ways.map(f32::from));
        }
    }
}
