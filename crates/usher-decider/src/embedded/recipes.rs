//! Parts that take several steps, and whose wording leaves no doubt which.

use usher_core::{Action, Candidate, Control, DecisionRequest, Fill, Mode};

use super::{analysis::PartReading, creating};
use crate::language::{Mood, Part, Word, label_words, named_value, split};

/// What a recipe makes of a part.
pub(super) enum Next {
    /// Its next step, and the words that this serves.
    Take(Candidate, String),
    /// Every step has been taken for the words of the goal up to here.
    Done { end: usize },
    /// Some of what it asks for would be lost, so none of it is done.
    Refuse,
}

pub(super) enum Plan<'a> {
    /// They serve the words of the goal up to `end`.
    Steps {
        steps: Vec<(&'a Control, Option<Fill>)>,
        end: usize,
    },
    Unclear,
}

/// `None` if no recipe fits the part.
pub(super) fn next_step(request: &DecisionRequest, reading: &PartReading) -> Option<Next> {
    let part = split(&reading.text, &|_, _| true, &|_| false).into_iter().next();
    let part = part.filter(|part| part.mood == Mood::Request)?;
    let may_fill = request.can_fill && request.action == Action::Click && request.mode == Mode::Task;
    let plan = || creating::plan(request, reading.span.start).or_else(|| clearing(request, &part, reading.span.end));
    match form_filling(request, &part).or_else(|| moving(request, &part)) {
        Some(Some(choice)) => Some(Next::Take(choice, reading.text.clone())),
        Some(None) => Some(Next::Done { end: reading.span.end }),
        None => may_fill.then(plan)?.map(|plan| follow(request, plan, reading.span.start)),
    }
}

fn follow(request: &DecisionRequest, plan: Plan<'_>, start: usize) -> Next {
    let Plan::Steps { steps, end } = plan else { return Next::Refuse };
    let served = request.goal[start..end].trim_end();
    let is_taken = |control: &Control| {
        request
            .steps
            .iter()
            .any(|step| !step.part.is_empty() && served.starts_with(&step.part) && step.control.names(control))
    };
    match steps.into_iter().find(|(control, _)| !is_taken(control)) {
        Some((control, _)) if control.disabled => Next::Refuse,
        Some((control, fill)) => {
            Next::Take(Candidate { target: control.id.clone(), probability: 1.0, fill }, served.to_owned())
        }
        None => Next::Done { end },
    }
}

/// The one control that fits.
pub(super) fn only(request: &DecisionRequest, fits: impl Fn(&Control) -> bool) -> Option<&Control> {
    let mut fitting = request.controls.iter().filter(|control| fits(control));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// "Show settings in chat": go to that view, and press the button that moves it there.
fn moving(request: &DecisionRequest, part: &Part) -> Option<Option<Candidate>> {
    fn stems(words: &[Word]) -> Vec<String> {
        words
            .iter()
            .filter(|word| word.weight > 0.0 && !word.is_any("page view screen"))
            .map(|word| word.stem.clone())
            .collect()
    }
    /// What is to be shown, and where.
    fn read(words: &[Word]) -> Option<(Vec<String>, Vec<String>)> {
        let (_, rest) = words.split_first().filter(|(verb, _)| verb.is_any("show open"))?;
        let link = rest.iter().rposition(|word| word.is_any("in into"))?;
        Some((stems(&rest[..link]), stems(&rest[link + 1..]))).filter(|(_, place)| !place.is_empty())
    }
    let (view, place) =
        read(&part.words[part.verb?..]).filter(|_| request.action == Action::Click && request.mode == Mode::Task)?;
    let is_called = |name: &str, wanted: &[String]| stems(&label_words(name)) == wanted;
    let mover = only(request, |control| {
        control.role == "button"
            && !control.disabled
            && read(&label_words(control.label())) == Some((Vec::new(), place.clone()))
    });
    let next = match (is_called(&request.context.location, &place), mover) {
        (false, None) => return None,
        _ if !view.is_empty() && !is_called(&request.context.view, &view) => {
            only(request, |control| control.role == "link" && !control.disabled && is_called(control.label(), &view))?
        }
        (true, _) => return Some(None),
        (false, Some(mover)) => mover,
    };
    let is_new = !request.steps.iter().any(|step| step.control.names(next));
    is_new.then(|| Some(Candidate { target: next.id.clone(), probability: 1.0, fill: None }))
}

/// "Clear my job title": empty the one field that is called so, unless a button is.
fn clearing<'a>(request: &'a DecisionRequest, part: &Part, end: usize) -> Option<Plan<'a>> {
    let verb = part.verb.filter(|verb| part.words[*verb].is_any("clear empty erase remove wipe delete"))?;
    let named: Vec<&Word> = part.words[verb + 1..].iter().filter(|word| word.weight == 1.0).collect();
    let is_called_so = |control: &Control| {
        let label = label_words(control.label());
        !named.is_empty() && named.iter().all(|word| label.iter().any(|shown| shown.stem == word.stem))
    };
    let field = only(request, is_called_so).filter(|field| field.editable && field.options.is_empty())?;
    // "Delete the project" is not about the field "Project name".
    let is_named_in_full = label_words(field.label()).iter().filter(|word| word.weight == 1.0).count() == named.len();
    let only_empties = part.words[verb].is_any("clear empty");
    let is_text = matches!(field.role.as_str(), "textbox" | "searchbox");
    (is_text && (only_empties || (is_named_in_full && part.says("my"))))
        .then(|| Plan::Steps { steps: vec![(field, Some(Fill::Span(String::new())))], end })
}

/// "Fill in my details": each field that one of the host's values is named for.
fn form_filling(request: &DecisionRequest, part: &Part) -> Option<Option<Candidate>> {
    let is_general = part.words.iter().all(|word| {
        word.weight < 1.0
            || word.is_any("complete form details information info fields values data everything all contact")
    });
    if !(is_general
        && (part.says("fill complete") || (part.says("enter") && part.says("details information info values data")))
        && request.can_fill
        && request.action == Action::Click)
        || request.value_names.is_empty()
    {
        return None;
    }
    let is_filled = |field: &Control| request.steps.iter().any(|step| step.control.names(field));
    let mut fields = request
        .controls
        .iter()
        .filter(|field| !field.disabled)
        .filter_map(|field| Some((field, named_value(request, field)?.fill)));
    if let Some((field, fill)) = fields.clone().find(|(field, _)| !is_filled(field)) {
        let is_unique = fields.all(|(other, same)| other.id == field.id || same != fill);
        return is_unique.then(|| Some(Candidate { target: field.id.clone(), probability: 1.0, fill: Some(fill) }));
    }
    let filled = request.history.iter().filter(|entry| entry.starts_with("Filled ")).count();
    (filled >= request.value_names.len()).then_some(None)
}
