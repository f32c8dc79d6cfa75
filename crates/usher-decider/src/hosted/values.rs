//! What is entered in the field that a language model has chosen, and what it may say in answer to a question.

use usher_core::{Control, DecisionRequest, Fill};

use crate::language::{Mood, Relation, Word, exact_value, label_words, relate, split, value_for};

/// `stated` is the model's value. Whatever is not an option, the host's or exactly the user's is a text that it wrote.
pub(super) fn as_stated(request: &DecisionRequest, field: &Control, stated: &str) -> Option<Fill> {
    let stated = Some(stated.trim()).filter(|stated| !stated.is_empty())?;
    if !field.options.is_empty() {
        return field.options.iter().find(|option| option.eq_ignore_ascii_case(stated)).cloned().map(Fill::Option);
    }
    let named = request.value_names.iter().find(|name| *name == stated).cloned().map(Fill::Named);
    let quoted = || {
        let (start, goal) = (request.goal.rfind(stated)?, &request.goal);
        let (before, after) = (goal[..start].chars().next_back(), goal[start + stated.len()..].chars().next());
        let is_whole = !before.into_iter().chain(after).any(|neighbour| neighbour.is_ascii_alphanumeric());
        exact_value(goal, start..start + stated.len(), field).filter(|value| is_whole && !value.is_doubtful)
    };
    named.or_else(|| Some(quoted()?.fill)).or_else(|| request.can_write.then(|| Fill::Written(stated.to_owned())))
}

/// A reply must rest on something that the model was shown, and may state no figure that it was not.
pub(super) fn is_grounded(reply: &str, shown: &str, points_at: Option<&Control>, has_page_text: bool) -> bool {
    let figures = |text: &str| -> Vec<String> {
        let digits = text.split(|character: char| !character.is_ascii_digit() && !".,".contains(character));
        digits.map(|figure| figure.replace(['.', ','], "")).filter(|figure| !figure.is_empty()).collect()
    };
    let known = figures(shown);
    let is_visible = |control: &Control| !control.editable || reply.contains("{value}");
    points_at.map_or(has_page_text, is_visible) && figures(reply).iter().all(|figure| known.contains(figure))
}

/// For a model that gives no values, or that saw the goal only after the host had redacted it.
pub(super) fn by_the_rules(request: &DecisionRequest, field: &Control) -> Option<Fill> {
    let label = label_words(field.label());
    let is_field_word = |word: &Word| {
        request
            .controls
            .iter()
            .any(|control| control.editable && label_words(control.label()).iter().any(|shown| shown.stem == word.stem))
    };
    let parts = split(&request.goal, &|_, _| false, &is_field_word);
    let wanted = parts.iter().filter(|part| part.mood == Mood::Request);
    let mut values: Vec<(usize, Fill)> = wanted
        .filter_map(|part| {
            let mentions = part
                .words
                .iter()
                .filter(|word| word.weight > 0.0 && label.iter().any(|shown| relate(word, shown) >= Relation::Synonym));
            Some((mentions.count(), value_for(request, part, field).filter(|value| value.is_marked)?.fill))
        })
        .collect();
    values.sort_by_key(|(mentions, _)| std::cmp::Reverse(*mentions));
    match values.as_slice() {
        [best, second, ..] if best.0 == second.0 && best.1 != second.1 => None,
        _ => values.into_iter().next().map(|(_, fill)| fill),
    }
}
