//! Whether a value has the right words, and is going into the field that it was meant for.

use std::ops::Range;

use usher_core::{Control, DecisionRequest, Fill, Served};

use super::{
    Part, Word, grounds::verb, label_words, mentions::fills, names_of, parts_of, quotations, speaks_of, words,
};

/// Whether the value stands only in the reason for a request that does not speak of this field: "Ann has left, so remove her".
pub(crate) fn comes_from_a_reason(field: &Control, fill: Option<&Fill>, goal: &str) -> bool {
    let Some(value) = fill.and_then(Fill::text).filter(|_| !field.is_search()) else { return false };
    let parts = parts_of(goal);
    let has_it = |part: &Part| part.is_a_reason && part.span.contains(&goal.rfind(value).unwrap_or(usize::MAX));
    parts.iter().any(has_it) && !names_of(field).any(|name| speaks_of(goal, name, value))
}

/// The parts of a title such as "Poetry > New book".
pub(crate) fn crumbs(title: &str) -> impl Iterator<Item = &str> {
    title.split(['>', '›', '»', '/']).map(str::trim)
}

/// Where the words that say where a new record goes begin: "to the Poetry shelf", in a form that is on that shelf.
pub(crate) fn destination_in(value: &[Word], field: &Control) -> Option<usize> {
    let at = value.iter().rposition(|word| word.is_any("to in into under")).filter(|at| *at > 0)?;
    let is_said_next = |place: &str| {
        let (place, mut said) =
            (label_words(place), value[at + 1..].iter().skip_while(|word| word.is_any("the my our")));
        !place.is_empty() && place.iter().all(|word| said.next().is_some_and(|next| next.text == word.text))
    };
    field.within.iter().flat_map(|title| crumbs(title)).any(is_said_next).then_some(at)
}

/// The new name alone, where a value is the old one in "rename Travel to Trips", or runs from it over the "to".
pub(crate) fn past_the_old_name(goal: &str, value: Range<usize>) -> Range<usize> {
    let said = words(goal);
    let renames = verb(&said).is_some_and(|verb| verb.is_any("rename"));
    let is_quoted = |word: &Word| quotations(goal).iter().any(|quote| quote.contains(&word.span.start));
    match said.windows(2).find(|pair| pair[0].is_any("to") && !is_quoted(&pair[0])) {
        Some([to, next]) if renames && value.contains(&to.span.start) && value.contains(&next.span.start) => {
            next.span.start..value.end
        }
        Some([to, next]) if renames && value.end <= to.span.start && parts_of(goal).len() == 1 => {
            next.span.start..said.last().unwrap_or(next).span.end
        }
        _ => value,
    }
}

/// Whether it would type into a field that the goal does not speak of, after looking around or for a goal that is only a value.
pub(crate) fn fills_a_stranger(field: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let Some(Fill::Span(value)) = fill else { return false };
    // The row's name in "Shelf, Ground cumin" says nothing of which field it is.
    let own_name = field.within.last().and_then(|row| field.label().strip_suffix(row)?.strip_suffix(", "));
    let is_bare =
        words(&request.goal.replacen(value, "", 1)).iter().all(|word| word.weight == 0.0 || word.is_any("go"));
    (is_bare || !request.visited.is_empty())
        && !speaks_of(&request.goal, own_name.unwrap_or(field.label()), value)
        && !field.is_search()
}

/// Whether the value is only the name of the field's own record, as in "change the warden for Anchor Quay" or
/// "change the name of the shelf".
pub(crate) fn is_the_records_name(field: &Control, fill: &Fill, goal: &str) -> bool {
    let Some(Fill::Span(value)) = Some(fill).filter(|_| !field.is_search()) else { return false };
    if value.starts_with("for the ") || value.starts_with("of the ") {
        return !goal.contains(" to ") && quotations(goal).is_empty();
    }
    let before = words(goal.rsplit_once(value.as_str()).map_or("", |(before, _)| before));
    match &before[..] {
        [.., of, article] if of.is_any("for of") && article.is_any("the this my our") => {
            !before.iter().any(|word| word.is_any("to as called named"))
        }
        [.., of] => of.is_any("for of") && field.within.iter().any(|place| place.contains(value)),
        [] => false,
    }
}

/// Whether a value that the run has entered would go into a second field, which the goal does not speak of.
pub(crate) fn spends_a_value_again(field: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let (Some(Fill::Span(value)) | Some(Fill::Amount { said: value, .. })) = fill else { return false };
    let is_the_only_amount = || {
        words(&request.goal).iter().filter(|word| word.is_number()).count() <= 1
            && matches!(fill, Some(Fill::Amount { .. }))
    };
    let has_spent_it = |step: &Served| {
        !step.control.role.contains("search")
            && (step.value == *value || (step.value.is_empty() && is_the_only_amount()))
    };
    request.goal.matches(value).count() == 1
        && fills(request).any(has_spent_it)
        && !speaks_of(&request.goal, field.label(), value)
        && !label_words(field.label()).iter().any(|word| word.is_any("confirm repeat again"))
}

/// Whether a text would go into a field that the goal does not name, though it names another beside it.
pub(crate) fn passes_over_a_field(field: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let Some(Fill::Span(value)) = fill.filter(|_| !field.is_search()) else { return false };
    let is_named = |field: &Control| speaks_of(&request.goal, field.label(), value);
    let is_open = |other: &&Control| {
        let is_filled = request.steps.iter().any(|step| step.control.names(other));
        other.editable && other.options.is_empty() && !other.is_search() && other.within == field.within && !is_filled
    };
    let is_an_open_list =
        |other: &&Control| other.role == "combobox" && other.expanded == Some(true) && field.expanded.is_none();
    !is_named(field) && request.controls.iter().filter(|other| is_open(other) || is_an_open_list(other)).any(is_named)
}

/// Whether a field for a phone number would be given words too, as in "Ireland 851234567". The app may drop them unseen.
pub(crate) fn is_more_than_a_number(field: &Control, fill: Option<&Fill>) -> bool {
    let Some(Fill::Span(value)) = fill.filter(|_| !field.is_search()) else { return false };
    let is_for_one = label_words(field.label())
        .iter()
        .rfind(|word| !word.is_any("number no"))
        .is_some_and(|last| last.is_any("phone telephone mobile fax"));
    is_for_one
        && value.contains(char::is_numeric)
        && words(value).iter().any(|word| !word.is_number() && !word.is_any("ext x"))
}

/// Whether a text stops at an "and" that starts no other part, as "Salt" does in "the title should be Salt and pepper".
pub(crate) fn stops_short(part: &str, fill: Option<&Fill>) -> bool {
    let Some(Fill::Span(value)) = fill.filter(|_| quotations(part).is_empty()) else { return false };
    !value.contains(|mark: char| mark.is_ascii_digit() || mark == '@') && part.contains(&format!(" {value} and "))
}

/// Whether a value runs on into the words for another field or for its place, as "Atlas with the key ATL" does.
pub(crate) fn runs_on(field: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let Some(Fill::Span(value)) = fill else { return false };
    let (quotes, start) = (quotations(&request.goal), request.goal.find(value).unwrap_or_default());
    if !quotes.is_empty() {
        let is_inside = |at: usize| start < at && at < start + value.len();
        return quotes.iter().any(|quote| is_inside(quote.end) && quote.contains(&start));
    }
    let said = words(value);
    let after = said.iter().skip_while(|word| !word.is_any("with")).find(|word| word.weight > 0.0);
    let is_its_field = |other: &Control| {
        other.editable
            && other.id != field.id
            && after.is_some_and(|after| label_words(other.label()).iter().any(|word| word.stem == after.stem))
    };
    // "Add Ann to the Reviewers" says where she goes, whether or not the page shows that name.
    let is_all_but_the_verb = words(&request.goal[..start]).last().is_some_and(|verb| verb.is_any("add assign invite"));
    let says_where =
        is_all_but_the_verb && said.windows(2).skip(1).any(|pair| pair[0].is_any("to") && pair[1].is_any("the"));
    says_where || request.controls.iter().any(is_its_field) || destination_in(&said, field).is_some()
}

#[cfg(test)]
mod tests {
    use super::{
        super::grounds::tests::{after_a_look, control},
        *,
    };

    #[test]
    fn a_field_that_was_stumbled_on_must_be_spoken_of() {
        let is_strange = |goal, label, value: &str| {
            let field = control("textbox", label);
            fills_a_stranger(&field, Some(&Fill::Span(value.into())), &after_a_look(goal, "More", vec![field.clone()]))
        };
        assert!(is_strange("Set the postage to 4", "Quantity", "4"));
        assert!(!is_strange("Set the postage to 4", "Postage (EUR)", "4"));
        assert!(!is_strange("Add a shelf called Poetry", "Name", "Poetry"));
    }

    #[test]
    fn one_amount_goes_into_no_second_field_unless_that_is_named() {
        let is_spent = |goal| {
            let mut request = after_a_look(goal, "Notice (hours)", Vec::new());
            request.history.push("Filled spinbutton: Notice (hours)".into());
            let amount = Fill::Amount { said: "2 days".into(), number: "48".into() };
            spends_a_value_again(&control("spinbutton", "Grace (hours)"), Some(&amount), &request)
        };
        assert!(is_spent("Require 2 days of notice"));
        assert!(!is_spent("Make the notice and the grace 2 days"));
    }

    #[test]
    fn a_value_stops_before_another_fields_words() {
        let runs = |value: &str| {
            let name = Control { within: vec!["Research > New project".into()], ..control("textbox", "Name") };
            let fields = vec![name, control("textbox", "Project key")];
            let request = DecisionRequest::new(format!("Add a project called {value}"), fields);
            runs_on(&request.controls[0], Some(&Fill::Span(value.into())), &request)
        };
        assert!(runs("Atlas with the key ATL"));
        assert!(runs("Atlas to the Research group"));
        assert!(!runs("Lunch with the board"));
        assert!(!runs("Trip to the coast"));
    }
}
