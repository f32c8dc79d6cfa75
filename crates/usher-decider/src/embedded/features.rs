//! The numbers that the ranker reads. Changing any of them means training it again.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use usher_core::{Action, DecisionRequest, consequence::is_grave_name};

use super::{
    direction::Direction,
    encoder::{Embedding, Session},
    overlap::{Asked, Overlap, shown_weight},
    polarity::{Polarity, polarity},
    rules,
    screen::{Item, Screen, Source, Text},
};
use crate::{
    DeciderError,
    language::{Class, Joint, Mood, Part, Relation, Value, value_for},
};

/// One part of a request, with all that surrounds it.
pub(super) struct Scene<'a> {
    pub request: &'a DecisionRequest,
    pub screen: &'a Screen<'a>,
    pub parts: &'a [(&'a Part, &'a Asked<'a>)],
    pub index: usize,
    pub whole: &'a Asked<'a>,
    pub embedding: &'a Embedding,
    pub whole_embedding: &'a Embedding,
    /// Of the part without the words that name a row.
    pub action_embedding: &'a Embedding,
}

/// How one item matches one part.
pub(super) struct Match {
    pub name: Overlap,
    pub polarity: Polarity,
    /// The encoder's view of whether the part wants the item on.
    pub wants_on: f32,
    /// The part says most of the item's label.
    pub is_literal: bool,
    pub is_excluded: bool,
    pub has_later_parts: bool,
    pub has_twins: bool,
    pub earlier_claims: usize,
    pub value: Option<Value>,
    name_embedding: Arc<Embedding>,
    row_embedding: Option<Arc<Embedding>>,
    /// Of the name followed by the start of the row.
    placed_embedding: Option<Arc<Embedding>>,
    description_embedding: Option<Arc<Embedding>>,
}

/// Counts a contrary word as a match, since it is about the same thing.
fn topical(relation: Relation) -> f32 {
    if matches!(relation, Relation::Undoing | Relation::Opposite) { 0.9 } else { relation.strength() }
}

fn placed(item: &Item<'_>) -> String {
    let row =
        item.row.spoken.split(' ').filter(|word| !item.name.spoken.split(' ').any(|named| named == *word)).take(5);
    std::iter::once(item.name.spoken.as_str()).chain(row).collect::<Vec<_>>().join(" ")
}

fn flag(condition: bool) -> f32 {
    f32::from(condition)
}

impl Match {
    pub fn new(
        scene: &Scene<'_>,
        item: &Item<'_>,
        name_embedding: &Arc<Embedding>,
        claims: &HashMap<usize, usize>,
        session: &Session<'_>,
    ) -> Result<Self, DeciderError> {
        let (part, asked) = scene.parts[scene.index];
        let name = asked.overlap(&item.name);
        let embed = |text: &Text| (!text.spoken.is_empty()).then(|| session.label(&text.spoken)).transpose();
        Ok(Self {
            polarity: polarity(part, item, &name, scene.screen),
            wants_on: scene.embedding.wants_on(name_embedding),
            is_literal: name.shown_share(&item.name, scene.screen, topical) >= 0.66,
            is_excluded: rules::is_excluded(item, scene.parts, part, scene.screen),
            has_twins: scene.screen.twins[item.twins].len() > 1,
            has_later_parts: scene.index + 1 < scene.parts.len(),
            earlier_claims: claims.get(&item.twins).copied().unwrap_or_default(),
            value: item
                .control
                .filter(|control| control.editable)
                .and_then(|field| value_for(scene.request, part, field)),
            name,
            name_embedding: name_embedding.clone(),
            row_embedding: embed(&item.row)?,
            placed_embedding: (!item.row.words.is_empty()).then(|| session.label(&placed(item))).transpose()?,
            description_embedding: embed(&item.description)?,
        })
    }
}

/// A row of features for each item.
pub(super) fn rows(scene: &Scene<'_>, items: &[&Item<'_>], matches: &[Match]) -> Vec<Vec<f32>> {
    let scores: Vec<_> = items.iter().zip(matches).map(|(item, found)| scores(scene, item, found)).collect();
    let of_the_part = part_features(scene);
    let row = |(at, (item, found)): (usize, (&&Item<'_>, &Match))| {
        let mut row = scores[at].to_vec();
        for (column, score) in scores[at].iter().enumerate() {
            // Its lead over the best item with another label, and over its best namesake.
            let best = |is_rival: &dyn Fn(&Item<'_>) -> bool| {
                (0..items.len())
                    .filter(|other| *other != at && is_rival(items[*other]))
                    .map(|other| scores[other][column])
                    .reduce(f32::max)
            };
            row.push(score - best(&|other| other.name.spoken != item.name.spoken).unwrap_or_default());
            if column >= FIRST_CONTEXT_SCORE {
                row.push(best(&|other| other.twins == item.twins).map_or(0.0, |best| score - best));
            }
        }
        // Its lead, by the action alone, over the other controls of its row.
        let mates = (0..items.len()).filter(|other| *other != at && Rc::ptr_eq(&items[*other].row, &item.row));
        row.push(
            mates
                .map(|other| scores[other][ACTION_SCORE])
                .reduce(f32::max)
                .map_or(0.0, |best| scores[at][ACTION_SCORE] - best),
        );
        row.extend(wording_features(scene, item, found));
        row.extend(cue_features(scene, item, found));
        row.extend(row_features(scene, item));
        row.extend(state_features(scene, item, found));
        row.extend(kind_features(scene, item, found));
        row.extend(&of_the_part);
        row
    };
    items.iter().zip(matches).enumerate().map(row).collect()
}

const ACTION_SCORE: usize = 4;
/// The scores from this one on can tell namesakes apart.
const FIRST_CONTEXT_SCORE: usize = 9;

/// The measures of fit that are also compared between items.
fn scores(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> [f32; 16] {
    let (asked, embedding, name) = (scene.parts[scene.index].1, scene.embedding, &*found.name_embedding);
    let context: Vec<Overlap> = item.outer.iter().chain([&item.row]).map(|text| asked.overlap(text)).collect();
    let is_value =
        |at: usize| found.value.as_ref().is_some_and(|value| value.span.contains(&asked.words[at].span.start));
    let explained = |at: usize| {
        context
            .iter()
            .map(|overlap| overlap.asked[at].strength())
            .fold(topical(found.name.asked[at]).max(flag(is_value(at))), f32::max)
    };
    let around = || name.words.iter().chain(found.row_embedding.iter().flat_map(|row| &row.words));
    let said = found.name.shown_share(&item.name, scene.screen, topical);
    [
        embedding.meaning.cosine(&name.meaning),
        embedding.base.cosine(&name.base),
        embedding.menu.cosine(&name.meaning),
        scene.whole_embedding.meaning.cosine(&name.meaning),
        scene.action_embedding.meaning.cosine(&name.meaning),
        said,
        asked.share(|at| topical(found.name.asked[at])),
        nearness(&name.words, || embedding.words.iter()),
        nearness(&embedding.words, || name.words.iter()),
        asked.share(explained),
        embedding.meaning.cosine(&found.placed_embedding.as_deref().unwrap_or(name).meaning),
        embedding.base.cosine(&found.placed_embedding.as_deref().unwrap_or(name).base),
        asked.share(explained) * said,
        nearness(&embedding.words, around),
        found.row_embedding.as_ref().map_or(0.0, |row| embedding.base.cosine(&row.base)),
        found.row_embedding.as_ref().map_or(0.0, |row| scene.whole_embedding.meaning.cosine(&row.meaning)),
    ]
}

/// How near each of `words` is to the nearest of `others`, on average.
fn nearness<'a, I: Iterator<Item = &'a Direction>>(words: &[Direction], others: impl Fn() -> I) -> f32 {
    words.iter().map(|word| others().map(|other| word.cosine(other)).fold(0.0, f32::max)).sum::<f32>()
        / words.len().max(1) as f32
}

fn wording_features(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> Vec<f32> {
    let (screen, (part, asked), name) = (scene.screen, scene.parts[scene.index], &found.name);
    let shown = |place: usize| &screen.vocabulary[item.name.words[place]];
    let others: Vec<Overlap> =
        item.outer.iter().chain([&item.row, &item.description]).map(|text| asked.overlap(text)).collect();
    let view = screen.items.last().filter(|view| view.source == Source::View).map(|view| asked.overlap(&view.name));
    let is_value =
        |at: usize| found.value.as_ref().is_some_and(|value| value.span.contains(&asked.words[at].span.start));
    let is_left = |at: usize| {
        name.asked[at] == Relation::Unrelated
            && !is_value(at)
            && others.iter().all(|overlap| overlap.asked[at] < Relation::Synonym)
    };
    let is_in_view = |at: usize| view.as_ref().is_some_and(|view| view.asked[at] >= Relation::Near);
    let unsaid = |place: &usize| name.shown[*place] == Relation::Unrelated;
    let label_verb = (!name.shown.is_empty() && shown(0).is(Class::Verb)).then(|| name.shown[0]);
    let asked_verb = part.verb.map(|verb| (&part.words[verb], name.asked[verb]));
    let padded = |text: &str| format!(" {text} ");
    let spoken = padded(&part.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "));
    let whole = scene.whole.overlap(&item.name);
    let description = found.description_embedding.as_ref();
    vec![
        name.shown_share(&item.name, screen, |relation| flag(relation == Relation::Same)),
        name.shown_share(&item.name, screen, |relation| flag(relation >= Relation::Near)),
        name.shown_share(&item.name, screen, |relation| flag(relation == Relation::Opposite)),
        name.shown_share(&item.name, screen, |relation| flag(relation == Relation::Undoing)),
        whole.shown_share(&item.name, screen, topical),
        asked.share(|at| flag(name.asked[at] >= Relation::Near)),
        asked.sum(|at| name.asked[at].strength()).min(4.0),
        (0..name.shown.len())
            .filter(unsaid)
            .map(|place| shown_weight(item.name.words[place], screen))
            .sum::<f32>()
            .min(4.0),
        (0..name.shown.len())
            .filter(|place| name.shown[*place] >= Relation::Near)
            .map(|place| shown_weight(item.name.words[place], screen))
            .fold(0.0, f32::max),
        asked.sum(|at| flag(is_left(at) && !is_in_view(at) && asked.is_on_screen[at])).min(3.0),
        asked.sum(|at| flag(is_left(at) && !asked.is_on_screen[at])).min(4.0),
        asked.sum(|at| flag(is_left(at) && is_in_view(at))).min(2.0),
        asked.sum(|at| flag(is_left(at) && asked.words[at].is_number())).min(1.0),
        asked
            .sum(|at| {
                flag(
                    is_left(at)
                        && at > 0
                        && scene.request.goal[asked.words[at].span.clone()].starts_with(char::is_uppercase),
                )
            })
            .min(1.0),
        asked.sum(|at| flag(name.asked[at] == Relation::Same && asked.words[at].is_number())).min(1.0),
        asked.share(|at| others[others.len() - 1].asked[at].strength()),
        description.map_or(0.0, |description| scene.embedding.meaning.cosine(&description.meaning)),
        flag(!item.name.spoken.is_empty() && spoken.contains(&padded(&item.name.spoken))),
        flag(!item.name.spoken.is_empty() && spoken.ends_with(&padded(&item.name.spoken))),
        flag(spoken == padded(&item.name.spoken)),
        flag(label_verb.is_some()),
        label_verb.map_or(0.0, Relation::strength),
        flag(label_verb == Some(Relation::Unrelated)),
        asked_verb.map_or(0.0, |(_, relation)| relation.strength()),
        flag(asked_verb.is_some_and(|(verb, relation)| verb.weight == 1.0 && relation == Relation::Unrelated)),
        flag(asked_verb.is_some_and(|(_, relation)| matches!(relation, Relation::Opposite | Relation::Undoing))),
        flag((0..name.shown.len()).any(|place| unsaid(&place) && shown(place).is_any("all everything"))),
        flag(
            part.says("all both every everything")
                && !(0..name.shown.len()).any(|place| shown(place).is_any("all every everything")),
        ),
        (item.name.words.len() as f32).ln_1p(),
        flag(part.words.iter().any(|word| word.weight > 0.0 && word.text.len() > 2 && item.role.contains(&word.text))),
    ]
}

/// Whether the request's verb, or a word such as "box", suits this kind of control.
fn cue_features(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> Vec<f32> {
    let part = scene.parts[scene.index].0;
    let is_unshared = |at: &usize| found.name.asked[*at] < Relation::Near;
    let suits = |cues: &str, is_suited: bool| match (0..part.words.len())
        .filter(is_unshared)
        .any(|at| part.words[at].is_any(cues))
    {
        true => 2.0 * flag(is_suited) - 1.0,
        false => 0.0,
    };
    let control = item.control;
    let is_checkable = control.is_some_and(|control| control.checked.or(control.pressed).is_some());
    let is_subject = !item.name.words.is_empty() && item.name.words.iter().all(|word| item.row.words.contains(word));
    let has_unmet_verb =
        part.verb.is_some_and(|verb| part.words[verb].weight == 1.0 && found.name.asked[verb] == Relation::Unrelated);
    let whole = scene.whole.overlap(&item.name);
    let sets_a_value = part.says("to") && part.says("set change rename make");
    vec![
        suits("tick untick check uncheck checkbox box select deselect unselect", is_checkable),
        suits("turn enable disable toggle activate deactivate off on", is_checkable),
        suits("open go goto view visit page link navigate read", item.is_route || item.source == Source::View),
        suits("expand collapse fold unfold menu dropdown", control.is_some_and(|control| control.expanded.is_some())),
        suits("type enter write fill search find", control.is_some_and(|control| control.editable)),
        suits("tab", item.role == "tab"),
        flag(is_subject),
        flag(item.is_route && has_unmet_verb),
        flag(sets_a_value) * (2.0 * flag(found.value.is_some()) - 1.0),
        // The words of the request that other parts hold, and that this label explains.
        scene.whole.sum(|at| whole.asked[at].strength()).min(4.0),
        // A match on the last word, which is usually the head of the phrase, and on the first.
        found.name.shown.last().map_or(0.0, |relation| topical(*relation)),
        found.name.shown.first().map_or(0.0, |relation| topical(*relation)),
        (0..part.words.len()).rfind(|at| part.words[*at].weight == 1.0).map_or(0.0, |at| topical(found.name.asked[at])),
    ]
}

/// Whether the request singles this item out from its namesakes.
fn row_features(scene: &Scene<'_>, item: &Item<'_>) -> Vec<f32> {
    let (screen, (part, asked)) = (scene.screen, scene.parts[scene.index]);
    let twins = &screen.twins[item.twins];
    let mut features = vec![flag(twins.len() > 1), (twins.len() as f32).ln().min(3.0), flag(item.row.words.is_empty())];
    for asked in [asked, scene.whole] {
        let gain =
            |item: &Item<'_>| asked.gain(&item.row) + item.outer.iter().map(|text| 0.5 * asked.gain(text)).sum::<f32>();
        let rival = twins
            .iter()
            .map(|twin| &screen.items[*twin])
            .filter(|twin| twin.place != item.place)
            .map(gain)
            .reduce(f32::max);
        let lead = rival.map_or(0.0, |rival| gain(item) - rival);
        let (row, name) = (asked.overlap(&item.row), asked.overlap(&item.name));
        features.extend([
            lead.clamp(-2.0, 2.0),
            flag(lead > 0.3),
            flag(rival.is_some() && lead.abs() <= 0.3),
            asked.sum(|at| row.asked[at].strength() * flag(name.asked[at] < Relation::Near)).min(3.0),
            row.shown_share(&item.row, screen, Relation::strength),
        ]);
    }
    let ordinals = [
        ("first top 1st topmost", 0),
        ("second 2nd", 1),
        ("third 3rd", 2),
        ("fourth 4th", 3),
        ("last bottom", twins.len() - 1),
    ];
    let place = ordinals.iter().find(|(words, _)| twins.len() > 1 && part.says(words)).map(|(_, place)| *place);
    features.extend([
        flag(place == Some(item.place)),
        flag(place.is_some_and(|place| place != item.place)),
        flag(twins.len() > 1 && item.place == 0),
    ]);
    features
}

fn state_features(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> Vec<f32> {
    let (polarity, state) = (found.polarity, item.state());
    let sign = |agrees: bool| if agrees { 1.0 } else { -1.0 };
    let control = item.control;
    let twin_is_on =
        scene.screen.twins[item.twins].iter().take(50).any(|twin| scene.screen.items[*twin].state() != state);
    vec![
        flag(item.is_toggle()),
        state.map_or(0.0, sign),
        state.map_or(0.0, |state| sign(state == polarity.affirms)),
        state.map_or(0.0, |state| sign(state) * (2.0 * found.wants_on - 1.0)),
        flag(polarity.affirms),
        found.wants_on,
        flag(polarity.is_explicit),
        flag(polarity.toggles),
        flag(polarity.label_is_reversible && !polarity.affirms),
        flag(found.is_literal),
        flag(twin_is_on),
        flag(item.invocations > found.earlier_claims),
        flag(item.was_invoked_last),
        flag(control.is_some_and(|control| control.expanded.is_some())),
        flag(control.is_some_and(|control| control.current.or(control.selected) == Some(true))),
        flag(control.is_some_and(|control| control.disabled)),
        flag(found.value.is_some()),
        flag(found.value.as_ref().is_some_and(|value| value.is_marked)),
        flag(found.is_excluded),
    ]
}

fn kind_features(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> Vec<f32> {
    const ROLES: [&[&str]; 9] = [
        &["button"],
        &["link"],
        &["checkbox", "switch", "menuitemcheckbox"],
        &["radio", "menuitemradio", "option"],
        &["tab", "treeitem"],
        &["menuitem"],
        &["textbox", "spinbutton", "slider"],
        &["combobox", "listbox"],
        &["searchbox"],
    ];
    let is_called = |words| item.name.words.iter().take(2).any(|word| scene.screen.vocabulary[*word].is_any(words));
    let mut features: Vec<f32> = ROLES.iter().map(|roles| flag(roles.contains(&item.role))).collect();
    features.extend([
        flag(matches!(item.source, Source::Behind(_))),
        flag(item.source == Source::Past),
        flag(item.source == Source::View),
        flag(item.is_route),
        flag(item.control.is_some_and(|control| control.editable)),
        flag(item.control.is_some_and(|control| control.name.is_empty() || control.guessed)),
        flag(is_grave_name(item.label)),
        flag(is_grave_name(item.label) && !found.is_literal),
        flag(is_called("settings preferences options configuration admin administration account profile")),
        flag(is_called("search filter find")),
        flag(is_called("ok yes confirm save apply submit done continue")),
        flag(is_called("cancel close dismiss no back")),
        flag(is_called("more menu actions edit")),
    ]);
    features
}

fn part_features(scene: &Scene<'_>) -> Vec<f32> {
    let (request, (part, asked)) = (scene.request, scene.parts[scene.index]);
    let next_joint = scene.parts.get(scene.index + 1).map(|(next, _)| next.joint);
    vec![
        asked.sum(|_| 1.0).min(6.0),
        (part.words.len() as f32).ln_1p(),
        asked.share(|at| flag(asked.is_on_screen[at])),
        flag(part.verb.is_some()),
        flag(part.is_going()),
        flag(part.verb.is_some_and(|verb| is_grave_name(&part.words[verb].text))),
        flag(part.is_remark()),
        flag(part.mood == Mood::Negated),
        flag(part.mood == Mood::Exception),
        flag(part.mood == Mood::Question),
        flag(part.has(Class::On)),
        flag(part.has(Class::Off)),
        flag(part.says("turn enable disable tick untick uncheck toggle activate deactivate")),
        flag(part.says("change set edit update rename modify adjust")),
        flag(part.says("search find filter look")),
        flag(part.says("keep leave")),
        flag(part.says("it this that these them")),
        flag(part.says("again another more")),
        flag(scene.parts.len() > 1),
        flag(scene.index > 0),
        flag(part.joint == Joint::Pause),
        flag(next_joint == Some(Joint::Pause)),
        flag(next_joint.is_some()),
        flag(request.action == Action::Fill),
        flag(!request.history.is_empty()),
        flag(request.history.len() > scene.index),
        (request.controls.len() as f32).ln_1p().min(5.0),
    ]
}
