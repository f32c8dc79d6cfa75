//! What a message means, given its kind and what the turns before it left standing.

use std::ops::Range;

use usher_core::{Control, ControlName, Courtesy, DecisionRequest, Fill, Question, QuestionKind, Referent, Talk};

use crate::{
    Kind, Message,
    language::{
        Class, Word, aspect_of, chosen_by_a_word, chosen_by_name, chosen_by_place, evades, forbids, holds_back,
        in_another_row, one_more, rules_one_out, says_its_label, singles_out, spelled_out_question, supposes, talk,
        undone_thing, value_in, words,
    },
};

pub(crate) const QUESTIONS: [Kind; 5] = [Kind::What, Kind::HowMany, Kind::Where, Kind::Meaning, Kind::WhatElse];
const COURTESIES: [Kind; 5] = [Kind::NeverMind, Kind::NotYet, Kind::Greeting, Kind::Thanks, Kind::Help];
pub(crate) const VALUES: [Kind; 2] = [Kind::Reply, Kind::Correction];
const FOLLOW_UPS: [Kind; 4] = [Kind::Correction, Kind::On, Kind::Off, Kind::Likewise];
/// A remark that is taken for a correction would overwrite a field.
const SURE_CORRECTION: f32 = 0.94;
/// Where nothing was asked, a short order is likelier than "never mind".
const SURE_WITH_NOTHING_TO_DROP: f32 = 0.94;
pub(crate) const MAY_CORRECT: f32 = 0.3;
/// Enough for a number or an option that Usher has asked for.
const LIKELY_REPLY: f32 = 0.5;
/// A message that is wrongly taken to stall only leaves the question standing.
const LIKELY_STALL: f32 = 0.5;
/// "One sec" must not be saved as the value that was asked for.
const MAY_GIVE_NO_VALUE: f32 = 0.3;
/// The words of a value must be this sure, since they are entered as they are.
const SURE_VALUE: f32 = 0.6;

/// What the goal says about the conversation. Without a model's reading, or where that is unsure, rules decide.
pub(crate) fn turn(request: &DecisionRequest, message: Option<&Message>) -> Option<Talk> {
    let by_rule = || {
        let is_overruled = |talk: &Talk| match (talk, &request.referent) {
            (Talk::Enter(fill), Some(Referent { control, awaits_value: false })) => {
                // "Call it X" may be an order, but not after "no, wait".
                let takes_it_back =
                    words(&request.goal).first().is_some_and(|first| first.is_any("no nope oops sorry actually wait"))
                        && request.goal.contains(" it ");
                let may_be_an_order = !matches!(fill, Fill::Option(_)) && !takes_it_back;
                names_another_field(request, control)
                    || message.is_some_and(|message| may_be_an_order && message.is(Kind::Order))
            }
            (Talk::Enter(Fill::Span(value)), Some(Referent { control, awaits_value: true })) => {
                let is_lower_case = value.starts_with(char::is_lowercase);
                // The model has heard a value within it, and is unsure where that begins.
                let is_a_sentence = |message: &Message| {
                    message
                        .span()
                        .and_then(|span| request.goal.get(span))
                        .is_some_and(|heard| heard.len() < value.len() && !heard.starts_with(char::is_lowercase))
                };
                is_lower_case
                    && value.contains(' ')
                    && (names_another_field(request, control)
                        || message.is_some_and(|message| message.is(Kind::Order) || is_a_sentence(message)))
            }
            _ => false,
        };
        talk(request)
            .filter(|talk| !is_overruled(talk) && message.is_none_or(|message| message.one_of(&QUESTIONS).is_none()))
    };
    let by_name = || chosen_by_name(request, &request.goal).filter(|_| !request.goal.contains('?'));
    let heard = || {
        chosen_by_place(request)
            .or_else(by_name)
            .or_else(|| in_another_row(request))
            .or_else(|| by_its_kind(request, message?))
            .or_else(|| one_more(request))
    };
    let awaits_value = request.referent.as_ref().is_some_and(|it| it.awaits_value);
    // The model sees no capitals.
    let said = words(&request.goal);
    let is_a_name = said.len() > 1 && said.iter().all(|word| word.is_proper(&request.goal) && !word.is_common());
    let may_give_none = !is_a_name && message.is_some_and(|message| message.odds_of(&COURTESIES) >= MAY_GIVE_NO_VALUE);
    match request.history.is_empty().then(|| heard().or_else(by_rule))?? {
        Talk::Undo => Some(undo(&request.goal)),
        Talk::Enter(Fill::Span(value)) if awaits_value && (may_give_none || evades(&request.goal, &value)) => None,
        talk => Some(talk),
    }
}

pub(crate) fn undo(goal: &str) -> Talk {
    undone_thing(goal).map_or(Talk::Undo, |name| Talk::UndoOf(name.to_owned()))
}

pub(crate) fn names_another_field(request: &DecisionRequest, referent: &Control) -> bool {
    let is_another = |other: &&Control| {
        (other.editable || other.checked.is_some()) && !other.is_search() && !ControlName::from(referent).names(other)
    };
    request.controls.iter().filter(is_another).any(|other| says_its_label(&request.goal, other))
}

fn by_its_kind(request: &DecisionRequest, message: &Message) -> Option<Talk> {
    // Where the app has an "Undo", a "Cancel" or a "Help" of its own, only a plain wording is taken for the chat's.
    let app_has = |verbs: &str| {
        request.controls.iter().any(|control| words(control.label()).first().is_some_and(|word| word.is_any(verbs)))
    };
    if message.is(Kind::Undo) {
        return (!app_has("undo revert restore rollback reverse") && !holds_back(&request.goal)).then_some(Talk::Undo);
    }
    let has_asked = !request.offered.is_empty() || request.referent.as_ref().is_some_and(|it| it.awaits_value);
    let is_the_apps = |kind: &Kind| match kind {
        Kind::NeverMind | Kind::NotYet => {
            let is_sure = message.odds_of(&[*kind]) >= SURE_WITH_NOTHING_TO_DROP;
            !has_asked && (!is_sure || app_has("cancel close discard dismiss"))
        }
        Kind::Thanks => false,
        _ => request.controls.iter().any(|control| says_its_label(&request.goal, control)),
    };
    let stalls = (has_asked && message.odds_of(&[Kind::NotYet]) >= LIKELY_STALL).then_some(Kind::NotYet);
    if let Some(kind) = message.one_of(&COURTESIES).or(stalls).filter(|kind| !is_the_apps(kind)) {
        return Some(Talk::Courtesy(match kind {
            Kind::Greeting => Courtesy::Greeting,
            Kind::Thanks => Courtesy::Thanks,
            Kind::Help => Courtesy::Help,
            Kind::NotYet => Courtesy::NotYet,
            _ => Courtesy::NeverMind,
        }));
    }
    let answers = message.one_of(&VALUES).is_some();
    let may_answer =
        message.odds_of(&VALUES) >= MAY_CORRECT || words(&request.goal).iter().any(|word| word.is_any("mean meant"));
    let chosen = chosen_by_name(request, &message.marked(&request.goal)).filter(|_| answers);
    let chosen =
        chosen.or_else(|| chosen_by_a_word(request).filter(|_| may_answer)).filter(|_| !rules_one_out(&request.goal));
    chosen.or_else(|| follow_up(request, message, request.referent.as_ref()?))
}

fn follow_up(request: &DecisionRequest, message: &Message, referent: &Referent) -> Option<Talk> {
    let Referent { control, awaits_value } = referent;
    let is_a_switch = control.checked.or(control.pressed).is_some();
    // A number or an option is hard to mistake for anything else.
    let is_checked = control.role == "spinbutton"
        || (!control.options.is_empty() && message.odds_of(&[Kind::Correction]) >= MAY_CORRECT);
    let gives_a_value = message.odds_of(&[Kind::Correction]) >= SURE_CORRECTION
        || (*awaits_value
            && (message.one_of(&VALUES).is_some() || (is_checked && message.odds_of(&VALUES) >= LIKELY_REPLY)))
        || (is_checked && message.odds_of(&VALUES) >= SURE_CORRECTION);
    match () {
        () if message.is(Kind::Likewise) => {
            Some(Talk::Repeat(request.goal.get(message.span()?)?.to_owned())).filter(|_| !forbids(&request.goal))
        }
        () if names_another_field(request, control) || holds_back(&request.goal) => None,
        () if is_a_switch && message.is(Kind::On) => Some(Talk::Turn(true)),
        () if is_a_switch && message.is(Kind::Off) && !control.role.ends_with("radio") => Some(Talk::Turn(false)),
        () if gives_a_value => {
            let is_sure = message.marks.len() == 1 && message.sureness >= SURE_VALUE;
            let fill = value_in(&request.goal, widened(&request.goal, message.span()?), control)?;
            // An option is checked against its list.
            (is_sure || matches!(fill, Fill::Option(_))).then_some(Talk::Enter(fill))
        }
        () => None,
    }
}

fn telling_text(goal: &str) -> String {
    words(goal)
        .iter()
        .filter(|word| word.weight == 1.0 && !word.is(Class::Question))
        .map(|word| &goal[word.span.clone()])
        .collect::<Vec<_>>()
        .join(" ")
}

/// The model sees no capitals, and may take "adjuster" for all of "Senior adjuster".
pub(crate) fn widened(goal: &str, mut span: Range<usize>) -> Range<usize> {
    let said = words(goal);
    let is_of_a_name = |word: &&Word| word.is_proper(goal) && !word.is_common();
    // A sentence starts with a capital anyway, but a name has nothing else.
    let is_all_name = said.iter().all(|word| word.is_proper(goal));
    for word in said.iter().rev().filter(is_of_a_name).filter(|word| word.span.start > 0 || is_all_name) {
        if goal.get(word.span.end..span.start) == Some(" ")
            && !goal[..word.span.start].trim_end().ends_with(['.', '!', '?'])
        {
            span.start = word.span.start;
        }
    }
    for word in said.iter().filter(is_of_a_name) {
        if goal.get(span.end..word.span.start) == Some(" ") {
            span.end = word.span.end;
        }
    }
    span
}

/// The words for the field, if the goal asks to change one and gives no value.
pub(crate) fn vaguely_named(request: &DecisionRequest, message: &Message) -> Option<String> {
    let has_changed_nothing = request.steps.iter().all(|step| step.value.is_empty() && step.state.is_none());
    (message.is(Kind::Vague) && request.can_fill && has_changed_nothing).then(|| message.marked(&request.goal))
}

/// Whether the goal has a name or a number of `fill`, apart from the words for its `field`.
pub(crate) fn is_given(goal: &str, field: &str, fill: &Fill) -> bool {
    let (value, field) = (words(fill.text().unwrap_or_default()), words(field));
    let has = |words: &[Word], word: &Word| words.iter().any(|other| other.text == word.text);
    let is_data = |word: &Word| word.is_number() || (matches!(fill, Fill::Option(_)) && word.is_proper(goal));
    words(goal).iter().skip(1).any(|word| is_data(word) && has(&value, word) && !has(&field, word))
}

/// Whether it follows up on the last turn in a way that could not be made out, so that it is no order of its own.
pub(crate) fn is_adrift(request: &DecisionRequest, message: &Message) -> bool {
    // With nothing asked, a value in a sentence may be a correction. By itself it may be a record to open.
    let is_framed = message.span().is_some_and(|value| value.start > 0) && request.offered.is_empty();
    let odds = message.odds_of(if is_framed { &VALUES } else { &[Kind::Correction] });
    let may_correct = request.referent.is_some() && odds >= MAY_CORRECT;
    let answers_an_offer = !request.offered.is_empty() && message.is(Kind::Reply);
    request.history.is_empty() && (may_correct || answers_an_offer || message.one_of(&FOLLOW_UPS).is_some())
}

/// Whether the message picks one option of a list that was offered, and says no more.
pub(crate) fn names_an_option(request: &DecisionRequest, list: &Control, fill: Option<&Fill>) -> bool {
    let Some(Fill::Option(option)) = fill else { return false };
    request.offered.iter().any(|offer| offer.names(list)) && singles_out(&request.goal, option, list)
}

pub(crate) fn question(goal: &str, message: &Message) -> Option<Question> {
    let heard = message.one_of(&QUESTIONS).filter(|kind| *kind == Kind::Where || !supposes(goal))?;
    let kind = match heard {
        Kind::HowMany => QuestionKind::Count,
        Kind::Where => QuestionKind::Place,
        Kind::Meaning => QuestionKind::Meaning,
        _ => QuestionKind::Value,
    };
    let marked = match message.marked(goal) {
        none if none.is_empty() && heard == Kind::WhatElse => telling_text(goal),
        marked => marked,
    };
    let (topic, aspect) = aspect_of(goal, &marked);
    // The model may leave out a word that matters, as "highest" does in "the highest priority".
    let is_one_sentence = !goal.trim_end_matches(['?', '.', '!', ' ']).contains([',', '.', '!', '?', ':']);
    let in_full = spelled_out_question(goal).filter(|plain| is_one_sentence && !plain.topic.is_empty());
    Some(match in_full {
        Some(plain) => Question { gist: topic, ..plain },
        None => Question { aspect, follows_on: heard == Kind::WhatElse, ..Question::new(kind, topic) },
    })
}
