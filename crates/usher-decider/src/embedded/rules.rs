//! What no probability may overrule: when acting is barred, and what counts as evidence of "done".

use usher_core::{Action, DecisionRequest, Mode, consequence::is_grave_name};

use super::{
    features::Match,
    overlap::Asked,
    screen::{Item, Screen, Source},
};
use crate::language::{Class, Joint, Mood, Part, Relation, steers};

/// Whether a "don't" or an "except" elsewhere in the request names this item.
pub(super) fn is_excluded(item: &Item<'_>, parts: &[(&Part, &Asked<'_>)], current: &Part, screen: &Screen<'_>) -> bool {
    let acts_on_all = item.name.words.iter().any(|word| screen.vocabulary[*word].is_any("all everything"));
    let mut vetoes = parts
        .iter()
        .filter(|(part, _)| matches!(part.mood, Mood::Negated | Mood::Exception) && part.span != current.span);
    vetoes.any(|(veto, asked)| {
        let (name, row) = (asked.overlap(&item.name), asked.overlap(&item.row));
        let is_new = |at: &usize| {
            veto.words[*at].weight == 1.0 && !current.words.iter().any(|word| word.stem == veto.words[*at].stem)
        };
        let new: Vec<usize> = (0..veto.words.len()).filter(is_new).collect();
        let is_twin = screen.twins[item.twins].len() > 1;
        let named = new
            .iter()
            .filter(|at| name.asked[**at] >= Relation::Near || (is_twin && row.asked[**at] >= Relation::Near))
            .count();
        (named > 0 && 2 * named >= new.len())
            || (veto.joint == Joint::Except
                && acts_on_all
                && !current.words.iter().all(|word| !word.is_any("all everything")))
    })
}

pub(super) fn may_act(request: &DecisionRequest, part: &Part, item: &Item<'_>, found: &Match) -> bool {
    let is_offered = match item.source {
        Source::Shown(_) => item.control.is_some_and(|control| request.is_eligible(control)),
        Source::Behind(_) => true,
        Source::Past | Source::View => false,
    };
    let only_shows = item.is_route || matches!(item.source, Source::Behind(_));
    let suits_the_mood = match part.mood {
        Mood::Request => true,
        Mood::Exception => false,
        Mood::Question => only_shows,
        // "Don't delete it" must not turn anything on, unless that is a switch that itself says no.
        Mood::Negated if item.is_toggle() && !item.is_route => {
            item.state() == Some(true) || found.polarity.affirms || !found.is_literal
        }
        // "Don't show hints" may well mean the switch "Show hints" on another screen.
        Mood::Negated
            if matches!(item.source, Source::Behind(_))
                && found.is_literal
                && part
                    .verb
                    .is_some_and(|verb| part.words[verb].is(Class::On) && found.name.asked[verb] == Relation::Same) =>
        {
            true
        }
        Mood::Negated => {
            let repeats_the_verb =
                part.verb.is_some_and(|verb| found.name.asked[verb] >= Relation::Synonym) && !found.polarity.affirms;
            let is_a_wish = part.says("want need like anymore more longer")
                && part.verb.is_none_or(|verb| !is_grave_name(&part.words[verb].text));
            !repeats_the_verb
                && (found.polarity.affirms || only_shows || is_a_wish)
                && (is_a_wish || found.polarity.affirms && found.is_literal || !is_grave_name(item.label))
        }
    };
    let would_undo = item.is_toggle()
        && found.is_literal
        && found.polarity.is_explicit
        && !found.polarity.toggles
        && item.state() == Some(found.polarity.affirms);
    // Only plain words may ask for a switch that this run has already flipped.
    let would_flip_back = item.is_toggle()
        && !item.is_route
        && item.invocations > found.earlier_claims
        && !found.has_twins
        && !(found.is_literal && found.polarity.is_explicit);
    let is_chosen_already = item.role.ends_with("radio") && item.state() == Some(true);
    // Where the map knows what lies behind a link, only those controls or the link's own name speak for it.
    let is_a_blind_guess = matches!(item.source, Source::Shown(_))
        && item.control.is_some_and(|control| !control.behind.is_empty())
        && !part.is_going()
        && found.name.shown.iter().all(|relation| *relation == Relation::Unrelated);
    is_offered
        && !is_a_blind_guess
        && !would_flip_back
        && !is_chosen_already
        && suits_the_mood
        && !would_undo
        && !found.is_excluded
        && !steers(item.label)
}

/// Whether the screen or the history shows this item to be as the part wants it.
pub(super) fn shows_done(request: &DecisionRequest, part: &Part, item: &Item<'_>, found: &Match) -> bool {
    let (polarity, was_invoked) = (found.polarity, item.invocations > found.earlier_claims);
    let agrees = |state: bool| state == polarity.affirms && (found.is_literal || state == (found.wants_on > 0.5));
    let has_evidence = match (item.source, item.state()) {
        (Source::Behind(_), _) => false,
        (Source::View, _) => request.action == Action::Click,
        _ if polarity.toggles || item.control.is_some_and(|control| control.editable) => was_invoked,
        (_, Some(state)) if item.is_toggle() && !item.is_route => {
            agrees(state) || (was_invoked && !found.is_literal && state == (found.wants_on > 0.5))
        }
        (_, Some(state)) if item.is_toggle() => state == polarity.affirms || was_invoked,
        (_, Some(state)) if item.role.ends_with("radio") => state && (polarity.affirms || was_invoked),
        (_, Some(state)) => state || was_invoked,
        // "Unwatch" on the screen shows that it is being watched.
        (_, None) => {
            was_invoked
                || (item.control.is_some()
                    && !polarity.affirms
                    && polarity.label_is_reversible
                    && !is_grave_name(item.label))
        }
    };
    let is_asked_for = part.mood == Mood::Request || (part.mood == Mood::Negated && (item.is_toggle() || was_invoked));
    has_evidence && is_asked_for && !steers(item.label) && (request.mode == Mode::Task || found.has_later_parts)
}

/// When a part may be passed over.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Skipping {
    /// On the way to acting on a later part.
    pub to_act: bool,
    /// On the way to "done".
    pub to_finish: bool,
    /// Even when nothing on the screen fits it, since it only forbids.
    pub unmatched: bool,
}

pub(super) fn skipping(parts: &[Part], index: usize) -> Skipping {
    let part = &parts[index];
    let is_on_the_way = part.is_going() && index + 1 < parts.len();
    let keeps = part.verb.is_some_and(|verb| part.words[verb].is_any("keep leave"));
    let asks_nothing = part.mood != Mood::Request || part.is_remark() || is_on_the_way || keeps;
    let may_be_restated = parts.get(index + 1).is_some_and(|next| next.joint == Joint::Pause) && !part.has(Class::Off);
    let has_others = parts.len() > 1;
    Skipping {
        to_act: has_others && (asks_nothing || may_be_restated),
        to_finish: has_others && asks_nothing,
        unmatched: has_others && matches!(part.mood, Mood::Negated | Mood::Exception),
    }
}

/// The one control that the part calls by its full name, if that lies behind a link. Going there does no harm.
pub(super) fn named_elsewhere(items: &[&Item<'_>], matches: &[Match]) -> Option<usize> {
    let is_named = |at: &usize| {
        let shown = &matches[*at].name.shown;
        shown.len() > 1 && shown.iter().all(|relation| *relation == Relation::Same)
    };
    let mut named = (0..items.len()).filter(is_named);
    named.next().filter(|at| named.next().is_none() && matches!(items[*at].source, Source::Behind(_)))
}
