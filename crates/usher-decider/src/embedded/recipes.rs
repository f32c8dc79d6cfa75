//! Parts that take several steps, and whose wording leaves no doubt which.

use usher_core::{Action, Candidate, Control, DecisionRequest, Fill, Mode};

use crate::language::{Mood, Part, Word, label_words, named_value, split};

/// `None` if no recipe fits the part. Otherwise its next step, or `Some(None)` when all have been taken.
pub(super) fn next_step(request: &DecisionRequest, text: &str) -> Option<Option<Candidate>> {
    let part = split(text, &|_, _| true, &|_| false).into_iter().next().filter(|part| part.mood == Mood::Request)?;
    form_filling(request, &part).or_else(|| creating(request, &part, text)).or_else(|| moving(request, &part))
}

/// The one control that fits.
fn only(request: &DecisionRequest, fits: impl Fn(&Control) -> bool) -> Option<&Control> {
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

/// "Add a project called Atlas": name it in the one form that adds projects, and submit that form.
fn creating(request: &DecisionRequest, part: &Part, text: &str) -> Option<Option<Candidate>> {
    let naming = part.words.iter().position(|word| word.is_any("called named titled"))?;
    let mut asked = part.words[..naming].iter().filter(|word| !word.is_any("please a an new another"));
    asked.next().filter(|verb| verb.is_any("add create make"))?;
    let thing: Vec<&Word> = asked.collect();
    let said = text[part.words[naming].span.end..].trim().trim_end_matches(['.', '!']);
    let quoted = said.strip_prefix(['"', '“', '\'']).and_then(|rest| rest.strip_suffix(['"', '”', '\'']));
    // Unquoted, "Atlas with high priority" may hold a second wish.
    let says_more =
        part.words[naming + 1..].iter().any(|word| word.is_any("with and then in for due as at on to by under please"));
    let name = quoted.or((!says_more).then_some(said)).filter(|name| !name.is_empty() && !name.contains(['"', '“']))?;
    if thing.is_empty() || !request.can_fill || request.action != Action::Click || request.mode != Mode::Task {
        return None;
    }

    let is_thing = |word: &Word| thing.iter().any(|wanted| wanted.stem == word.stem);
    let reads = |control: &Control, words: &str| {
        let label = label_words(control.label());
        !control.disabled
            && label.iter().any(|word| word.is_any(words))
            && label.iter().all(|word| word.is_any(words) || word.is_any("new") || word.weight == 0.0 || is_thing(word))
    };
    let field = only(request, |control| control.role == "textbox" && control.editable && reads(control, "name title"))?;
    let button = only(request, |control| {
        control.role == "button" && control.within == field.within && reads(control, "add create")
    })?;
    let form =
        [field.label(), button.label(), field.within.last().map_or("", String::as_str)].map(label_words).concat();
    if !thing.iter().all(|wanted| form.iter().any(|word| word.stem == wanted.stem)) {
        return None;
    }
    let is_taken =
        |control: &Control| request.steps.iter().any(|step| step.part == text && step.control.names(control));
    let steps = [(field, Some(Fill::Span(name.to_owned()))), (button, None)];
    Some(steps.into_iter().find(|(control, _)| !is_taken(control)).map(|(control, fill)| Candidate {
        target: control.id.clone(),
        probability: 1.0,
        fill,
    }))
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
