//! What a page shows that could answer a question.

use super::{Answer, Reading};
use crate::{Fact, Frame, Node, QuestionKind, Surface, words::keywords};

const MAX_COLUMNS: usize = 20;
const MAX_CAPTIONS: usize = 40;
/// Anything longer is the page's prose, and stays in the browser.
const MAX_CAPTION_WORDS: usize = 4;

/// A possible answer, with the words that stand around it on the page.
pub(super) struct Shown {
    pub answer: Answer,
    pub around: Vec<String>,
}

pub(super) fn starts_with_a_digit(reading: &Reading) -> bool {
    matches!(reading, Reading::Value(value) if value.starts_with(|first: char| first.is_ascii_digit()))
}

/// The headings of the page's columns, and the terms before its figures.
pub(super) fn captions(surface: &dyn Surface) -> Vec<String> {
    let is_a_caption = |label: &String| {
        !label.is_empty() && label.split(' ').count() <= MAX_CAPTION_WORDS && !label.contains(char::is_numeric)
    };
    surface.text().captions.into_iter().filter(is_a_caption).take(MAX_CAPTIONS).collect()
}

pub(super) fn possible_answers(kind: QuestionKind, facts: &[Fact], frame: &Frame, surface: &dyn Surface) -> Vec<Shown> {
    // "Who pays?" says what each cell of its row is about.
    let of_row = |row: &[Fact]| -> Vec<Shown> {
        let labels = row.iter().take(MAX_COLUMNS).map(|fact| &fact.label).filter(|label| label.ends_with('?'));
        let around: Vec<String> = labels.chain([&row[0].row]).flat_map(|text| keywords(text)).collect();
        let answer = |Fact { label, row, value }| Answer { label, row, reading: Reading::Value(value), control: None };
        row.iter().map(|fact| Shown { answer: answer(fact.clone()), around: around.clone() }).collect()
    };
    let facts = facts.chunk_by(|one, next| one.row == next.row).flat_map(of_row);
    let of_node = |node: &Node| {
        let answer = of_control(kind, node, frame, surface).filter(|_| node.editable || node.is_on().is_some())?;
        let around = [&answer.row, &node.description, &node.hint].into_iter().flat_map(|text| keywords(text)).collect();
        Some(Shown { answer, around })
    };
    let of_radio = |radio: &Node| Some(Shown { answer: of_group(kind, radio, frame)?, around: Vec::new() });
    let controls = frame.interactive().filter_map(of_node).chain(frame.interactive().filter_map(of_radio));
    match kind {
        QuestionKind::Value => controls.chain(facts).collect(),
        QuestionKind::Count => facts.filter(|fact| starts_with_a_digit(&fact.answer.reading)).collect(),
        _ => controls.collect(),
    }
}

pub(super) fn of_control(kind: QuestionKind, node: &Node, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
    let place = || Reading::Place(frame.context.view.clone());
    let reading = match kind {
        QuestionKind::Meaning if !node.description.is_empty() => Reading::Meaning(node.description.clone()),
        QuestionKind::Meaning => surface.explanation(node).map_or_else(place, Reading::Meaning),
        QuestionKind::Place => place(),
        QuestionKind::Count => return None,
        QuestionKind::Value => node.is_on().map(Reading::On).or_else(|| surface.value(node).map(Reading::Value))?,
    };
    let has_namesakes = frame.interactive().filter(|other| other.label() == node.label()).count() > 1;
    let row = node.within.last().filter(|_| has_namesakes).cloned().unwrap_or_default();
    Some(Answer { label: node.label().to_owned(), row, reading, control: Some(node.handle.clone()) })
}

/// A group of radios holds the one that is checked.
fn of_group(kind: QuestionKind, radio: &Node, frame: &Frame) -> Option<Answer> {
    let label = radio.within.last().filter(|_| radio.is_radio() && radio.is_on() == Some(true))?.clone();
    let reading = match kind {
        QuestionKind::Value => Reading::Value(radio.label().to_owned()),
        _ => Reading::Place(frame.context.view.clone()),
    };
    Some(Answer { label, row: String::new(), reading, control: Some(radio.handle.clone()) })
}
