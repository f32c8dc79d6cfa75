//! Reads a request against a screen: for each part, the likeliest items and what the ranker needs to know of them.

use std::{collections::HashMap, ops::Range, sync::Arc};

use usher_core::{Action, DecisionRequest, Fill};

use super::{
    encoder::{Embedding, Session},
    features::{self, Match, Scene},
    overlap::Asked,
    restraint::{Restraint, restraint},
    rules,
    screen::{Item, Screen, Source},
    tongue::{Tongue, tongue},
};
use crate::{
    DeciderError,
    language::{self, Mood, Part, Relation, Word, words},
};

/// A request with more parts or words than these is not attempted.
const MAX_PARTS: usize = 12;
const MAX_WORDS: usize = 160;
/// The most labels that go through the encoder. On a larger screen, shared words choose them.
const MAX_EMBEDDED_LABELS: usize = 300;
/// The most items that the ranker weighs for one part.
const SHORTLIST: usize = 32;
const MAX_TWINS_SHORTLISTED: usize = 5;

/// One item, as the ranker sees it for one part.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Reading {
    /// The index of the control that acting on it would operate.
    pub control: Option<usize>,
    /// The value that it would be given.
    pub fill: Option<Fill>,
    /// Whether the rules allow acting on it.
    pub may_act: bool,
    /// How far the rules hold back any model that would act on it.
    #[serde(skip)]
    pub(super) restraint: Restraint,
    /// Whether it is evidence that the part is done.
    pub shows_done: bool,
    /// The user picked it for these words before, this run acted on it for them, or they name it on another screen.
    pub is_vouched_for: bool,
    /// Its features.
    pub features: Vec<f32>,
}

/// One part of a request, as the ranker sees it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct PartReading {
    pub text: String,
    /// Where it stands in the goal.
    pub span: Range<usize>,
    pub items: Vec<Reading>,
    pub skipping: rules::Skipping,
}

/// A request, as the ranker sees it.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Analysis {
    /// Its parts, in the order in which they are to be done.
    pub parts: Vec<PartReading>,
    /// For each control, the first that does the same, as two links to one page do.
    pub equivalents: Vec<usize>,
    /// The language that it is in.
    pub tongue: Tongue,
}

impl Analysis {
    /// The least that any part's rules hold a control back. One that they have not checked may only lead somewhere.
    pub(super) fn restraint_on(&self, control: usize, is_route: bool) -> Restraint {
        let readings = self.parts.iter().flat_map(|part| &part.items);
        let own = readings.filter(|item| item.control.is_some_and(|other| self.equivalents[other] == control));
        own.map(|item| item.restraint).min().unwrap_or(if is_route { Restraint::Free } else { Restraint::Offer })
    }
}

pub(super) fn analyse(request: &DecisionRequest, session: &Session<'_>) -> Result<Analysis, DeciderError> {
    let screen = Screen::read(request);
    let id = |word: &Word| screen.word_ids.get(&word.text).copied();
    let is_one_label = |a: &Word, b: &Word| id(a).zip(id(b)).is_some_and(|pair| screen.neighbours.contains(&pair));
    let all_words = words(&request.goal);
    let parts = language::split(&request.goal, &is_one_label, &|word| id(word).is_some());
    if parts.is_empty() || parts.len() > MAX_PARTS || all_words.len() > MAX_WORDS {
        return Ok(Analysis::default());
    }

    // What a "don't" names must not count for the rest.
    let is_wanted = |word: &Word| {
        parts.len() == 1
            || !parts.iter().any(|part| {
                matches!(part.mood, Mood::Negated | Mood::Exception) && part.span.contains(&word.span.start)
            })
    };
    let wanted_words: Vec<Word> = all_words.into_iter().filter(is_wanted).collect();
    let whole = Asked::new(&wanted_words, &screen);
    let tongue = tongue(&request.goal, &whole, &screen, session);
    if tongue == Tongue::Foreign {
        return Ok(Analysis { tongue, ..Analysis::default() });
    }
    let asked: Vec<Asked<'_>> = parts.iter().map(|part| Asked::new(&part.words, &screen)).collect();
    let pairs: Vec<(&Part, &Asked<'_>)> = parts.iter().zip(&asked).collect();
    let goal = &session.gist(&request.goal)?.whole;
    let embed = |part: &Part| if part.text == request.goal { Ok(goal.clone()) } else { session.request(&part.text) };
    let embeddings = parts.iter().map(embed).collect::<Result<Vec<_>, _>>()?;
    let whole_embedding = if parts.len() == 1 { &embeddings[0] } else { goal };
    let names = embed_names(&screen, &whole, session)?;

    let mut readings = Vec::new();
    // How many earlier parts have used up an invocation of each set of namesakes.
    let mut claims: HashMap<usize, usize> = HashMap::new();
    for (index, part) in parts.iter().enumerate() {
        let action = action_words(part, &asked[index], &screen).map(|text| session.request(&text)).transpose()?;
        let scene = Scene {
            action_embedding: action.as_ref().unwrap_or(&embeddings[index]),
            request,
            screen: &screen,
            parts: &pairs,
            index,
            whole: &whole,
            embedding: &embeddings[index],
            whole_embedding,
        };
        let chosen = shortlist(&scene, &names);
        let matches = chosen
            .iter()
            .map(|(item, name)| Match::new(&scene, &screen.items[*item], name, &claims, session))
            .collect::<Result<Vec<_>, _>>()?;
        let items: Vec<&Item<'_>> = chosen.iter().map(|(item, _)| &screen.items[*item]).collect();
        let rows = features::rows(&scene, &items, &matches);
        if let Some((item, _)) = items.iter().zip(&matches).find(|(item, found)| {
            (found.is_literal || std::ptr::eq(**item, items[0]))
                && screen.twins[item.twins].len() > 1
                && request.steps.is_empty()
        }) {
            *claims.entry(item.twins).or_default() += 1;
        }
        let text = request.goal[part.span.clone()].to_owned();
        let is_untried = |at: &usize| {
            let Source::Behind(route) = items[*at].source else { return false };
            let mut passed = request.steps.iter().map(|step| &step.control).chain(&request.visited);
            !passed.any(|name| name.names(&request.controls[route]) || name.name == items[*at].label)
        };
        let named_elsewhere = rules::named_elsewhere(&items, &matches).filter(is_untried);
        let mut items: Vec<Reading> = items
            .into_iter()
            .zip(matches)
            .zip(rows)
            .map(|((item, found), features)| reading(&scene, &text, item, found, features))
            .collect();
        named_elsewhere.into_iter().for_each(|at| items[at].is_vouched_for = true);
        readings.push(PartReading { text, span: part.span.clone(), items, skipping: rules::skipping(&parts, index) });
    }
    Ok(Analysis { parts: readings, equivalents: equivalents(request, &screen), tongue })
}

fn reading(scene: &Scene<'_>, text: &str, item: &Item<'_>, found: Match, features: Vec<f32>) -> Reading {
    let (request, part) = (scene.request, scene.parts[scene.index].0);
    let is_for_it = |served: &usher_core::Served| {
        let is_it = item.control.is_some_and(|control| served.control.names(control));
        is_it && served.part.to_lowercase() == text.to_lowercase()
    };
    // Passing through a link does not finish the part, and a button that is gone may only have opened a dialog.
    // Nor does ticking a row, which only says what the next action is for.
    let ticks_a_row = item.role == "checkbox" && item.label.to_lowercase().starts_with("select");
    let is_settled = !ticks_a_row
        && item.control.is_some_and(|control| control.editable || control.checked.or(control.pressed).is_some());
    let is_picked = request.picks.iter().any(is_for_it)
        && !(ticks_a_row && item.invocations > 0)
        && !(item.is_route && (item.invocations > 0 || item.state() == Some(true)));
    let restraint = if is_picked { Restraint::Free } else { restraint(scene, item, &found) };
    let is_allowed = rules::may_act(request, part, item, &found)
        && !(is_picked && item.invocations > 0)
        && restraint < Restraint::Bar;
    let is_editable = item.control.is_some_and(|control| control.editable);
    let lacks_a_value = is_editable && request.can_fill && request.action == Action::Click && found.value.is_none();
    Reading {
        control: match item.source {
            Source::Shown(index) | Source::Behind(index) => Some(index),
            Source::Past | Source::View => None,
        },
        may_act: is_allowed && !lacks_a_value,
        restraint: if is_allowed { restraint } else { Restraint::Bar },
        shows_done: (rules::shows_done(request, part, item, &found) && restraint == Restraint::Free)
            || (is_picked && item.invocations > 0),
        is_vouched_for: is_picked || (is_settled && request.steps.iter().any(is_for_it)),
        fill: found.value.filter(|_| request.can_fill && request.action == Action::Click).map(|value| value.fill),
        features,
    }
}

/// The part without the words that name a row: "scrap it" for "scrap bike 114". `None` if it names no row.
fn action_words(part: &Part, asked: &Asked<'_>, screen: &Screen<'_>) -> Option<String> {
    let rows = screen
        .items
        .iter()
        .filter(|item| screen.twins[item.twins].len() > 1)
        .map(|item| (asked.gain(&item.row), &item.row));
    let row = asked.overlap(rows.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gain, _)| *gain >= 0.8)?.1);
    let is_kept =
        |(at, word): &(usize, &Word)| Some(*at) == part.verb || word.weight < 1.0 || row.asked[*at] < Relation::Near;
    let mut kept: Vec<&str> =
        part.words.iter().enumerate().filter(is_kept).map(|(_, word)| word.text.as_str()).collect();
    kept.retain(|word| !matches!(*word, "the" | "one" | "a"));
    (!kept.is_empty()).then(|| kept.join(" "))
}

/// The embedding of each item's name, for as many as the budget allows.
fn embed_names(
    screen: &Screen<'_>,
    whole: &Asked<'_>,
    session: &Session<'_>,
) -> Result<Vec<Option<Arc<Embedding>>>, DeciderError> {
    let priority = |set: &Vec<usize>| {
        let item = &screen.items[set[0]];
        let best_row = set.iter().map(|twin| whole.gain(&screen.items[*twin].row)).fold(0.0, f32::max);
        whole.gain(&item.name)
            + 0.5 * best_row
            + 0.1 * f32::from(item.control.is_some())
            + 0.2 * f32::from(set.len() > 1)
            + item.invocations as f32
    };
    let mut sets: Vec<(f32, &Vec<usize>)> = screen.twins.iter().map(|set| (priority(set), set)).collect();
    sets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut names = vec![None; screen.items.len()];
    for (_, set) in sets.into_iter().take(MAX_EMBEDDED_LABELS) {
        let item = &screen.items[set[0]];
        let embedding = session.label(if item.name.spoken.is_empty() { item.role } else { &item.name.spoken })?;
        set.iter().for_each(|twin| names[*twin] = Some(embedding.clone()));
    }
    Ok(names)
}

fn shortlist<'a>(scene: &Scene<'_>, names: &'a [Option<Arc<Embedding>>]) -> Vec<(usize, &'a Arc<Embedding>)> {
    let (screen, asked, embedding) = (scene.screen, scene.parts[scene.index].1, scene.embedding);
    let is_picked = |item: &Item<'_>| {
        item.control.is_some_and(|control| scene.request.picks.iter().any(|pick| pick.control.names(control)))
    };
    let mut scored: Vec<(f32, usize, &Arc<Embedding>)> = Vec::new();
    for (index, (item, name)) in screen.items.iter().zip(names).enumerate() {
        let Some(name) = name else { continue };
        let menu = if item.is_route { embedding.menu.cosine(&name.meaning) } else { 0.0 };
        let sense = embedding
            .meaning
            .cosine(&name.meaning)
            .max(menu)
            .max(scene.action_embedding.meaning.cosine(&name.meaning) - 0.1)
            + 0.5 * embedding.base.cosine(&name.base);
        let has_options = item.control.is_some_and(|control| !control.options.is_empty());
        let words =
            asked.gain(&item.name) + 0.6 * scene.whole.gain(&item.row) + 0.3 * asked.gain(&item.description).min(2.0);
        let is_at_an_end = item.place == 0 || item.place + 1 == screen.twins[item.twins].len();
        let bonus = f32::from(item.invocations > 0 || is_picked(item))
            + 0.25 * f32::from(has_options)
            + 0.01 * f32::from(is_at_an_end);
        scored.push((sense + 0.3 * words + bonus, index, name));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut taken = vec![0; screen.twins.len()];
    let has_room = |(_, index, _): &(f32, usize, &Arc<Embedding>)| {
        taken[screen.items[*index].twins] += 1;
        taken[screen.items[*index].twins] <= MAX_TWINS_SHORTLISTED
    };
    scored.into_iter().filter(has_room).take(SHORTLIST).map(|(_, index, name)| (index, name)).collect()
}

/// Links that share a name which is not a verb lead to one place. Two "Edit" links do not.
fn equivalents(request: &DecisionRequest, screen: &Screen<'_>) -> Vec<usize> {
    let mut first_of: HashMap<&str, usize> = HashMap::new();
    let mut equivalents: Vec<usize> = (0..request.controls.len()).collect();
    for item in screen
        .items
        .iter()
        .filter(|item| !item.name.words.is_empty() && item.control.is_some_and(|control| request.is_eligible(control)))
    {
        let Source::Shown(index) = item.source else { continue };
        let is_a_way_out = matches!(item.name.spoken.as_str(), "close" | "cancel")
            && screen.twins[item.twins].iter().all(|twin| screen.items[*twin].row.spoken == item.row.spoken)
            && screen.twins[item.twins].len() == 2;
        let is_a_place = (item.is_route || item.role == "menuitem")
            && !screen.vocabulary[item.name.words[0]].is(language::Class::Verb)
            && screen.twins[item.twins].len() <= 2;
        if is_a_place || is_a_way_out {
            equivalents[index] = *first_of.entry(&item.name.spoken).or_insert(index);
        }
    }
    equivalents
}
