//! How alike a request and each entry are, by the sentence encoder and by shared words.
//!
//! These numbers choose the entries that the reader sees, and are added to those entries' tokens. Their order is that of
//! `training/reader/likeness.py`.

use std::sync::Arc;

use usher_core::{Action, DecisionRequest};

use super::{
    entries::{Entry, Item, Kind},
    shared_words::{Hits, Overlap, words_of},
};
use crate::{
    DeciderError,
    embedded::{
        direction::Direction,
        encoder::{Embedding, Gist, Session},
    },
};

pub(super) const OF_ITEM: usize = 40;
pub(super) const OF_CASE: usize = 13;
pub(super) const OF_TOKEN: usize = 9;
pub(super) const MEASURES: usize = OF_ITEM + OF_CASE + OF_TOKEN;

/// One item beside the request.
struct Measured<'a> {
    item: &'a Item<'a>,
    /// Cosines of the request with the item's name: as a whole, as the name of its menu, and with its row.
    meaning: f32,
    menu: f32,
    placed: f32,
    /// The name's cosine with the phrase around each of the request's tokens, and the best of those.
    phrases: Vec<f32>,
    phrase: f32,
    row: f32,
    note: f32,
    wants_on: f32,
    /// The share of the name that the request says, and of the request that the item explains.
    said: f32,
    explained: f32,
    row_hits: f32,
    /// How near the name is to the words that do not name its row, and how much of the request the two account for.
    deed: f32,
    accounted: f32,
    in_name: Hits,
    in_row: Hits,
}

pub(super) struct Likeness<'a> {
    pub overlap: Overlap<'a>,
    pub of_case: [f32; OF_CASE],
    pub of_tokens: Vec<[f32; OF_TOKEN]>,
    items: Vec<Measured<'a>>,
    /// For each token of the request: its word, and how well the run's actions cover it.
    words: Vec<Hits>,
    covered: Vec<f32>,
    has_past: bool,
    in_names: Hits,
}

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.reduce(f32::max).unwrap_or(0.0)
}

fn measure<'a>(
    item: &'a Item<'a>,
    gist: &Gist,
    words: &[Hits],
    overlap: &Overlap<'_>,
    session: &Session<'_>,
) -> Result<Measured<'a>, DeciderError> {
    let embed = |text: &str| (!text.is_empty()).then(|| session.label(&text.to_lowercase())).transpose();
    let (name, row, note) = (embed(item.name)?, embed(item.row)?, embed(item.note)?);
    let cosine =
        |text: &Option<Arc<Embedding>>, other: &Direction| text.as_ref().map_or(0.0, |text| text.meaning.cosine(other));
    let phrases: Vec<f32> = gist.phrases.iter().map(|phrase| cosine(&name, phrase)).collect();
    let meaning = cosine(&name, &gist.whole.meaning);
    let between = row.as_ref().map_or(0.0, |row| cosine(&name, &row.meaning));
    let length = (f32::from(name.is_some()) + 0.49 * f32::from(row.is_some()) + 1.4 * between).sqrt();
    let (in_name, in_row) = (overlap.hits(item.name), overlap.hits(item.row));
    let by_token = || phrases.iter().zip(words);
    let content = || by_token().filter(|(_, word)| **word != 0);
    let accounted = content().map(|(near, word)| near.max(0.8 * f32::from((in_name | in_row) & word != 0)));
    Ok(Measured {
        item,
        meaning,
        menu: cosine(&name, &gist.whole.menu),
        placed: (meaning + 0.7 * cosine(&row, &gist.whole.meaning)) / length.max(1e-6),
        phrase: most(phrases.iter().copied()),
        row: most(gist.phrases.iter().map(|phrase| cosine(&row, phrase))),
        note: cosine(&note, &gist.whole.meaning),
        wants_on: name.as_ref().map_or(0.0, |name| 2.0 * gist.whole.wants_on(name) - 1.0),
        said: overlap.share_of_text(item.name),
        explained: overlap.share_of_goal(in_name | in_row | overlap.hits(item.note)),
        row_hits: (in_row & !in_name).count_ones() as f32,
        deed: most(by_token().map(|(near, word)| if in_row & word == 0 { *near } else { 0.0 })),
        accounted: accounted.sum::<f32>() / content().count().max(1) as f32,
        in_name,
        in_row,
        phrases,
    })
}

pub(super) fn compare<'a>(
    request: &DecisionRequest,
    gist: &Gist,
    entries: &'a [Entry<'a>],
    session: &Session<'_>,
) -> Result<Likeness<'a>, DeciderError> {
    let goal = request.goal.as_str();
    let texts = entries.iter().flat_map(|Entry { item, .. }| [item.name, item.row, item.note]);
    let overlap = Overlap::new(words_of(goal), texts);
    let words: Vec<Hits> =
        gist.tokens.iter().map(|token| overlap.of_word(&goal[token.word.clone()].to_lowercase())).collect();
    let items = entries.iter().map(|entry| measure(&entry.item, gist, &words, &overlap, session));
    let items = items.collect::<Result<Vec<_>, _>>()?;

    let choices = || items.iter().filter(|one| one.item.is_choice());
    let of_kind = |kind| items.iter().filter(move |one| one.item.kind == kind);
    let nearest = |among: &mut dyn Iterator<Item = &Measured<'_>>, token: usize| {
        among.map(|one| one.phrases[token]).fold(0.0, f32::max)
    };
    let covered: Vec<f32> = (0..words.len()).map(|token| nearest(&mut of_kind(Kind::Past), token)).collect();
    let offered: Vec<f32> = (0..words.len()).map(|token| nearest(&mut choices(), token)).collect();
    let (in_names, in_rows) = choices().fold((0, 0), |(names, rows), one| (names | one.in_name, rows | one.in_row));
    let in_view = overlap.hits(&request.context.view);
    let in_past =
        of_kind(Kind::Past).fold(0, |hits, one| hits | one.in_name | one.in_row | overlap.hits(one.item.note));
    let past = of_kind(Kind::Past).count();
    let of_case = [
        2.0 * choices().map(|one| one.meaning).fold(0.0, f32::max),
        2.0 * of_kind(Kind::Past).map(|one| one.meaning).fold(0.0, f32::max),
        2.0 * of_kind(Kind::View).map(|one| one.meaning).fold(0.0, f32::max),
        most(choices().map(|one| one.said)),
        most(choices().map(|one| one.explained)),
        overlap.share_of_goal(in_past),
        overlap.share_of_goal(in_names | in_rows | in_past | in_view),
        2.0 * most(offered.iter().zip(&covered).map(|(offered, covered)| offered - covered)) * f32::from(past > 0),
        (overlap.asked.len() as f32).ln_1p() / 2.0,
        past.min(3) as f32 / 2.0,
        joints(goal).min(3) as f32 / 2.0,
        f32::from(goal.ends_with('?')),
        f32::from(request.action == Action::Fill),
    ];

    let best = choices().rev().max_by(|a, b| (a.explained + a.placed).total_cmp(&(b.explained + b.placed)));
    let in_best = best.map_or(0, |best| best.in_name | best.in_row);
    let of_token = |(at, token): (usize, &crate::embedded::tokenizer::Token)| {
        let [rows, past, view, best] =
            [in_rows, in_past, in_view, in_best].map(|hits| f32::from(hits & words[at] != 0));
        // The tokenizer drops case and spaces.
        let is_capital = at > 0 && goal[token.word.clone()].starts_with(char::is_uppercase);
        let is_glued =
            token.is_inside_its_word || goal[..token.word.start].ends_with(|last: char| !last.is_whitespace());
        [1.0, 2.0 * offered[at], 2.0 * covered[at], rows, past, view, best, is_capital.into(), is_glued.into()]
    };
    let of_tokens = gist.tokens.iter().enumerate().map(of_token).collect();
    Ok(Likeness { overlap, of_case, of_tokens, items, words, covered, has_past: past > 0, in_names })
}

/// How often one wish may end and another begin.
fn joints(goal: &str) -> usize {
    let (mut count, mut is_in_one) = (0, false);
    for word in goal.split_inclusive(' ') {
        let is_only_a_joint = ["and ", "then ", "also ", "+ "].contains(&word);
        let is_joint =
            is_only_a_joint || word.strip_suffix(' ').is_some_and(|word| word.ends_with([',', ';', '.', '+']));
        count += usize::from(is_joint && !(is_in_one && is_only_a_joint));
        is_in_one = is_joint;
    }
    count
}

impl Likeness<'_> {
    /// Whether a word of an entry is one that the request says.
    pub fn is_matched(&self, word: &str) -> bool {
        self.overlap.is_said(word) || self.overlap.of_word(word) & self.in_names != 0
    }

    pub fn row_hits(&self, at: usize) -> usize {
        self.items[at].row_hits as usize
    }

    /// Its namesakes. An action that was taken competes with those in other rows.
    fn is_twin(&self, at: usize, other: usize) -> bool {
        let (own, theirs) = (self.items[at].item, self.items[other].item);
        let is_elsewhere = own.kind == Kind::Past && theirs.is_choice() && own.row != theirs.row;
        own.name == theirs.name && ((own.kind == theirs.kind && at != other) || is_elsewhere)
    }

    /// How many namesakes it has, and how many of them come before it.
    fn twins(&self, at: usize) -> (usize, usize) {
        let among = |others: std::ops::Range<usize>| others.filter(|other| self.is_twin(at, *other)).count();
        (among(0..self.items.len()), among(0..at))
    }

    /// Its claim to a place in the sequence.
    pub fn worth(&self, at: usize) -> f32 {
        let (one, (twins, place)) = (&self.items[at], self.twins(at));
        let is_in_the_middle = place > 1 && place < twins && one.row_hits == 0.0;
        one.meaning.max(0.9 * one.phrase).max(0.9 * one.menu)
            + 0.15 * (one.said + one.row + one.note)
            + 0.3 * one.explained
            - 0.1 * f32::from(is_in_the_middle)
    }

    pub fn of_item(&self, at: usize) -> [f32; OF_ITEM] {
        let (one, overlap, (twins, place)) = (&self.items[at], &self.overlap, self.twins(at));
        let item = one.item;
        let is_rival = |other: usize| self.items[other].item.is_choice() && self.items[other].item.name != item.name;
        let is_twin = |other: usize| self.is_twin(at, other);
        let is_either = |other: usize| is_rival(other) || is_twin(other);
        let shares_row = |other: usize| self.items[other].item.row == item.row;
        // By how much it beats the best of some others.
        let lead = |value: fn(&Measured<'_>) -> f32, among: &dyn Fn(usize) -> bool| {
            let others = (0..self.items.len()).filter(|other| among(*other)).map(|other| value(&self.items[other]));
            others.reduce(f32::max).map_or(0.0, |best| value(one) - best)
        };
        let state = item.is_on.map_or(0.0_f32, |is_on| if is_on { 1.0 } else { -1.0 });
        let name = overlap.words(item.name);
        let nearest_token = one.phrases.iter().position(|near| *near == one.phrase).unwrap_or(0);
        [
            2.0 * one.meaning,
            2.0 * one.menu,
            2.0 * one.phrase,
            2.0 * one.placed,
            2.0 * one.row,
            2.0 * one.note,
            3.0 * lead(|one| one.meaning, &is_rival).max(-0.4),
            3.0 * lead(|one| one.menu, &is_rival).max(-0.4),
            3.0 * lead(|one| one.phrase, &is_rival).max(-0.4),
            3.0 * most(one.phrases.iter().zip(&self.covered).map(|(near, covered)| near - covered))
                * f32::from(self.has_past),
            nearest_token as f32 / self.words.len().max(1) as f32,
            one.wants_on * state.abs(),
            one.wants_on * state,
            one.said,
            overlap.share_of_goal(one.in_name),
            one.explained,
            2.0 * lead(|one| one.explained, &is_either),
            f32::from(one.in_name != 0 && overlap.asked.windows(name.len().max(1)).any(|run| run == name)),
            overlap.share_of_text(item.row),
            lead(|one| one.row_hits, &is_twin).clamp(-1.0, 1.0),
            4.0 * lead(|one| one.row, &is_twin),
            (twins as f32).ln_1p().min(2.0) / 2.0,
            f32::from(twins > 0 && place == 0),
            f32::from(place == 1),
            f32::from(twins > 0 && place == twins),
            f32::from(item.is_used),
            f32::from(item.kind == Kind::Past),
            f32::from(item.kind == Kind::View),
            2.0 * one.deed,
            3.0 * lead(|one| one.deed, &|other| shares_row(other) && is_rival(other)).max(-0.4),
            2.0 * one.accounted,
            4.0 * lead(|one| one.accounted, &is_either).max(-0.3),
            4.0 * lead(|one| one.placed, &is_either).max(-0.3),
            lead(|one| one.row_hits, &|other| !shares_row(other) && self.items[other].item.is_choice())
                .clamp(-2.0, 2.0)
                / 2.0,
            2.0 * one.phrases.first().unwrap_or(&0.0),
            f32::from(self.words.first().is_some_and(|word| one.in_name & word != 0)),
            f32::from(name.first().is_some_and(|word| overlap.is_said(word))),
            name.iter().filter(|word| !overlap.is_said(word)).count().min(4) as f32 / 2.0,
            one.in_name.count_ones().min(4) as f32 / 2.0,
            overlap.share_of_text(item.note),
        ]
    }
}
