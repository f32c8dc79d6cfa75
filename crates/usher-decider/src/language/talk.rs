//! The plain wordings of a courtesy, an undo or a follow-up on "it", for a decider whose model does not listen.

use std::ops::Range;

use usher_core::{Control, Courtesy, DecisionRequest, Fill, Referent, Talk};

use super::{
    Class, Word, exact_value, forbids, grounds::is_among, narrowed, option_named, past_remarks, question, quotations,
    without_courtesies, words,
};

/// What may open a correction.
pub(super) const HEDGES: &str = "no nope nah oops whoops sorry actually wait hm hmm um oh ah ok okay now and then but please hang hold rather \
    on second thought thoughts lets can could you";
/// What an undo may say without naming anything.
const UNDOING: &str = "last change changes previous step action edit latest mistake my bad wrong didnt mean meant back way how before \
    all both everything whole mind changed never made value too again one want go thing update setting did asked rename";
const OF_THE_LAST_TURN: &str = "it that this those them what whatever you because since";
/// After these, only "to" marks a new value: "extend it 2 days" gives a step.
const MOVING: &str = "shorten extend reduce increase decrease bring adjust";
const PRONOUNS: &str = "it that this them those";

/// Whether the message has one of the `keys`, and otherwise only small words and those that are `allowed`.
pub(super) fn only_says(said: &[Word], keys: &str, allowed: &str) -> bool {
    let is_harmless =
        |word: &Word| word.is(Class::Stop) || [keys, allowed, HEDGES].iter().any(|listed| word.is_any(listed));
    said.iter().any(|word| word.is_any(keys)) && said.iter().all(is_harmless)
}

pub(crate) fn talk(request: &DecisionRequest) -> Option<Talk> {
    let said = words(&request.goal);
    let names_a_control = request.controls.iter().map(Control::label).any(|label| {
        let shown = words(label);
        shown.first().is_some_and(|first| said.iter().any(|word| word.weight > 0.0 && word.text == first.text))
            && shown.len() <= 2
    });
    let asks_to_undo = || past_remarks(&request.goal).any(|rest| undoes(&words(rest)));
    (asks_to_undo() && (request.can_undo || !names_a_control))
        .then_some(Talk::Undo)
        .or_else(|| {
            past_remarks(&request.goal).find_map(|rest| follow_up(rest, &words(rest), request.referent.as_ref()?))
        })
        .or_else(|| {
            courtesy(&said)
                .filter(|_| !names_a_control || said.iter().any(|word| word.is_any("you")))
                .map(Talk::Courtesy)
        })
        .or_else(|| reply(&request.goal, &said, request.referent.as_ref()?).map(Talk::Enter))
}

/// The words of an undo that say what is to be put back, as "currency" does in "undo the currency change".
pub(crate) fn undone_thing(goal: &str) -> Option<&str> {
    let said = words(goal);
    let verb = said.iter().position(|word| word.is_any("undo revert reverse rollback"))?;
    let end =
        goal[said[verb].span.end..].find([',', '.', '!', '?', ';']).map_or(goal.len(), |at| said[verb].span.end + at);
    let object = said[verb + 1..].iter().take_while(|word| word.span.end <= end && !word.is_any(OF_THE_LAST_TURN));
    let mut named = object
        .filter(|word| (word.weight == 1.0 || word.is_any("first")) && !word.is_any(UNDOING) && !word.is_any(HEDGES));
    let first = named.next()?;
    Some(&goal[first.span.start..named.last().unwrap_or(first).span.end])
}

/// "And Single to 95", after a field of the row "Double" was set.
pub(crate) fn in_another_row(request: &DecisionRequest) -> Option<Talk> {
    let (goal, field) = (&request.goal, &request.referent.as_ref().filter(|it| !it.awaits_value)?.control);
    let said = words(goal);
    let start = said.iter().position(|word| !word.is_any(HEDGES) && !word.is_any("also the"))?;
    let to = said.iter().position(|word| word.is_any("to")).filter(|to| *to > start)?;
    let (name, value) = (&said[start..to], without_courtesies(goal, &said[to + 1..]));
    let names = |text: &str| name.iter().all(|word| word.weight == 1.0 && is_among(word, &words(text)));
    let is_a_row = request.controls.iter().any(|control| control.within.last().is_some_and(|row| names(row)));
    let is_a_label = request.controls.iter().any(|control| names(control.label()));
    let text = |run: &[Word]| Some(goal[run.first()?.span.start..run.last()?.span.end].to_owned());
    let fits =
        field.editable && !field.within.is_empty() && is_a_row && !is_a_label && !goal.contains('?') && !forbids(goal);
    fits.then_some(Talk::RepeatWith { name: text(name)?, value: text(value)? })
}

/// "Oh and Music", after a box of a list was ticked.
pub(crate) fn one_more(request: &DecisionRequest) -> Option<Talk> {
    let (goal, last) = (&request.goal, &request.referent.as_ref()?.control);
    let said = words(goal);
    let start = said.iter().position(|word| !word.is_any("oh ah ok okay and also plus the"))?;
    let name = without_courtesies(goal, &said[start..]);
    let fits = last.checked.is_some()
        && said[..start].iter().any(|word| word.is_any("and also plus"))
        && name.iter().all(|word| word.is_proper(goal) && !word.is_number())
        && !goal.contains('?');
    fits.then_some(Talk::Repeat(goal[name.first()?.span.start..name.last()?.span.end].to_owned()))
}

/// Whether a message that follows a question for a value is about something else, or says that the user has none.
pub(crate) fn evades(goal: &str, value: &str) -> bool {
    let (said, given) = (words(goal), words(value));
    let is_data = given.iter().all(|word| word.is_proper(value) || (word.weight == 0.0 && word.span.start > 0))
        || !quotations(goal).is_empty()
        || value.contains(['@', '/']);
    let hedges =
        said.first().is_some_and(|word| word.is_any("no nope nah oops whoops sorry actually wait hmm um oh hang hold"));
    let doubts = given.iter().any(|word| word.is(Class::Negation) || word.is_any("dunno idk unsure"))
        && given.iter().any(|word| word.is_any("i im know sure idea yet now remember dunno idk unsure"));
    !is_data && (doubts || (hedges && given.len() > 1))
}

fn undoes(said: &[Word]) -> bool {
    let takes_back = only_says(said, "back", &format!("{UNDOING} put change set take roll switch turn"))
        && said.iter().any(|word| word.is_any("put change set take roll switch turn value"))
        && !said.last().is_some_and(|word| word.is_any("on off"));
    takes_back
        || (only_says(said, "way", UNDOING) && said.iter().any(|word| word.is_any("was were")))
        || (only_says(said, "undo revert reverse rollback scratch", UNDOING) && !said[0].is_any("what how can"))
        || only_says(said, "undo", UNDOING) && said.iter().any(|word| word.is_any("you"))
}

fn courtesy(said: &[Word]) -> Option<Courtesy> {
    let has = |any_of| said.iter().any(|word| word.is_any(any_of));
    let asks_what_it_is = has("what who how")
        && has("you i this")
        && said.iter().all(|word| word.is(Class::Stop) || word.is_any("ask say work use able help"));
    match () {
        () if only_says(said, "help", "need stuck lost") || asks_what_it_is => Some(Courtesy::Help),
        () if only_says(
            said,
            "thanks thank thx cheers great perfect nice awesome lovely bye ok okay",
            "much very lot many good all u",
        ) =>
        {
            Some(Courtesy::Thanks)
        }
        () if only_says(said, "hello hi hey morning afternoon evening howdy", "good usher") => Some(Courtesy::Greeting),
        () if only_says(
            said,
            "mind nevermind nvm forget cancel neither none nothing no nope leave",
            "never worry dont alone",
        ) =>
        {
            Some(Courtesy::NeverMind)
        }
        () => None,
    }
}

fn follow_up(goal: &str, said: &[Word], Referent { control, awaits_value }: &Referent) -> Option<Talk> {
    // "No Limits Gym" is all value.
    if *awaits_value && !goal.contains(',') && goal.split_whitespace().all(|word| word.starts_with(char::is_uppercase))
    {
        return None;
    }
    let start = said.iter().position(|word| !word.is_any(HEDGES) || (word.is_any("on") && said.len() < 4))?;
    let (has_hedge, said) = (start > 0, without_courtesies(goal, &said[start..]));
    if control.checked.or(control.pressed).is_some() {
        let allowed = "turn switch put set make keep leave want back need";
        let (on, off) = ("on enable activate tick check reenable", "off disable deactivate untick uncheck");
        let wish = [(on, true), (off, false)].into_iter().find(|(keys, _)| only_says(said, keys, allowed))?;
        let can_be = wish.1 || !control.role.ends_with("radio");
        return (can_be && !said[0].is(Class::Question) && !said.iter().any(|word| word.is_any("if")))
            .then_some(Talk::Turn(wish.1));
    }
    let is = |at: usize, any_of| said.get(at).is_some_and(|word| word.is_any(any_of));
    let (from, is_marked) = match () {
        () if is(0, MOVING) && is(1, PRONOUNS) => (said.iter().take(4).position(|word| word.is_any("to"))? + 1, false),
        () if is(0, "make set change put switch raise lower bump update") && is(1, PRONOUNS) => {
            let from = 2 + usize::from(is(2, "back up down"));
            (from + usize::from(is(from, "to as at into")), is(from, "to as into"))
        }
        () if is(0, "call name rename") && is(1, PRONOUNS) => (2 + usize::from(is(2, "to")), true),
        () if is(0, "i") && is(1, "meant mean said") => (2, true),
        () if is(0, "it that") && is(1, "should") && is(2, "be say") => (3, true),
        () if is(0, "go") && is(1, "with") && (has_hedge || *awaits_value) => (2, false),
        () if is(0, "say try") && said.len() == 2 && control.role == "spinbutton" => (1, false),
        () if is(0, "use try") && (has_hedge || goal.contains("instead")) => (1, false),
        () if (has_hedge || goal.contains("instead")) && !said[0].is(Class::Verb) && !said[0].is(Class::Stop) => {
            (0, false)
        }
        () => return None,
    };
    let fill = value(goal, said.get(from..)?, control)?;
    // "Make it shorter" gives no text to enter.
    let is_data =
        fill.text().is_some_and(|text| !text.starts_with(char::is_lowercase) || text.contains(['@', '/', '.']));
    let names_another = from == 0 && said.len() > 3;
    ((is_marked || is_data || !quotations(goal).is_empty()) && !names_another).then_some(Talk::Enter(fill))
}

/// The value that Usher has asked for. A question, or an order with a verb in lower case, is a new request.
fn reply(goal: &str, said: &[Word], Referent { control, awaits_value }: &Referent) -> Option<Fill> {
    // "The new number is …"
    let has_a_subject = said.first().is_some_and(|first| first.is_any("the my our her his their here"));
    let lead = match said.iter().take(5).position(|word| word.is_any("is")) {
        Some(is) if has_a_subject => is + 1,
        _ => said.iter().take_while(|word| word.is_any("it its is should be to use put make please ok okay")).count(),
    };
    let is_quoted = quotations(goal).first().is_some_and(|quote| quote.start == 0);
    let is_introduced = lead > 1 && said[lead - 1].is_any("it be is");
    let starts_an_order = |word: &Word| {
        word.is_any(
            "turn switch set change open go show hide enable disable delete remove add create undo mark dont do",
        )
    };
    let is_an_order = said.len() > lead + 1
        && !is_introduced
        && (starts_an_order(&said[lead]) || (said[lead].is(Class::Verb) && !said[lead].is_proper(goal)));
    let is_a_value = is_quoted || (!is_an_order && question(goal).is_none());
    // "Make Up Artist" may be all value, but "Use WEB" is hardly.
    let rest = if is_quoted || (said.first()?.is_proper(goal) && lead == 1 && said.len() > 2) {
        said
    } else {
        said.get(lead..)?
    };
    (*awaits_value && is_a_value).then(|| value(goal, without_courtesies(goal, rest), control))?
}

/// The value that these words of the goal give a field.
pub(crate) fn value_in(goal: &str, span: Range<usize>, field: &Control) -> Option<Fill> {
    let mut said = words(goal);
    said.retain(|word| word.span.start < span.end && span.start < word.span.end);
    value(goal, &said, field)
}

fn value(goal: &str, said: &[Word], field: &Control) -> Option<Fill> {
    let span = said.first()?.span.start..said.last()?.span.end;
    match field.options.is_empty() {
        _ if !field.editable => None,
        true => {
            exact_value(goal, span, field).filter(|value| !value.is_doubtful).map(|value| narrowed(value.fill, field))
        }
        false => {
            let verbatim = field.options.iter().find(|option| option.eq_ignore_ascii_case(&goal[span.clone()]));
            verbatim.cloned().map(Fill::Option).or_else(|| option_named(said, field))
        }
    }
}
