//! Lays a request out as the one sequence that the reader sees.
//!
//! Each entry is one marker token and then its words. Every token has three tags, whose learned vectors are added to its word
//! vector: what the entry is, its state, and a note.

use std::collections::{HashMap, HashSet};

use usher_core::{Action, DecisionRequest};

use super::{
    WAYS,
    entries::{Choice, Entry, Kind},
    likeness::{Likeness, MEASURES, OF_CASE, OF_ITEM},
};
use crate::embedded::{
    encoder::{Gist, Session},
    tokenizer::{END, START},
};

/// In the order of their learned vectors, after the empty tag.
const TAGS: [&str; 37] = [
    "none",
    "done",
    "click",
    "fill",
    "view",
    "unused",
    "invoked",
    "filled",
    "group",
    "choice",
    "behind",
    "button",
    "link",
    "checkbox",
    "switch",
    "radio",
    "tab",
    "menuitem",
    "option",
    "treeitem",
    "textbox",
    "searchbox",
    "spinbutton",
    "slider",
    "combobox",
    "on",
    "off",
    "open",
    "closed",
    "here",
    "elsewhere",
    "disabled",
    "matched",
    "used",
    "row1",
    "row2",
    "row3",
];
pub(super) const SUMMARY: usize = 1 + TAGS.len() + OF_ITEM + OF_CASE;
const GOAL_AT: usize = 3;
// In tokens.
const BUDGET: usize = 96;
const MAX_NAME: usize = 16;
const MAX_NOTE: usize = 8;
const MAX_GROUP: usize = 14;
const MAX_PAST: usize = 12;
// In entries.
const MAX_BEHIND: usize = 4;
const MAX_OPTIONS: usize = 5;

#[derive(Default)]
pub(super) struct Sequence {
    // By token.
    pub ids: Vec<i32>,
    pub tags: Vec<[i32; 3]>,
    pub likeness: Vec<[f32; MEASURES]>,
    /// The place of its choice, or -1.
    pub owner: Vec<i32>,
    // By choice. The first two are "none" and "done", which have no entry.
    pub choices: Vec<Option<usize>>,
    pub summary: Vec<[f32; SUMMARY]>,
    pub allowed: Vec<[f32; WAYS]>,
}

/// Each token, and the word that it is in.
type Words = Vec<(i32, String)>;

fn tag(name: &str) -> i32 {
    TAGS.iter().position(|tag| *tag == name).map_or(0, |at| at as i32 + 1)
}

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
        for (row, of_token) in sequence.likeness[GOAL_AT..].iter_mut().zip(&likeness.of_tokens) {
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
        self.ids.push(if self.ids.is_empty() { START } else { END });
        self.tags.push([kind, state, note]);
        for (id, word) in words {
            self.ids.push(id);
            self.tags.push([kind, state, if likeness.is_matched(&word) { tag("matched") } else { 0 }]);
        }
        let mut measures = [0.0; MEASURES];
        measures[..OF_ITEM].copy_from_slice(&of_item);
        measures[OF_ITEM..OF_ITEM + OF_CASE].copy_from_slice(&likeness.of_case);
        self.likeness.resize(self.ids.len(), measures);
        self.owner.resize(self.ids.len(), choice.map_or(-1, |_| self.choices.len() as i32));
        if let Some((entry, ways)) = choice {
            let mut summary = [0.0; SUMMARY];
            [kind, state, note].into_iter().for_each(|tag| summary[tag as usize] = 1.0);
            summary[1 + TAGS.len()..].copy_from_slice(&measures[..OF_ITEM + OF_CASE]);
            self.choices.push(entry);
            self.summary.push(summary);
            self.allowed.push(ways.map(f32::from));
        }
    }
}
