//! Answers a question from what the page shows. The run may look around for that, and changes nothing.

use std::{cmp::Reverse, rc::Rc};

use super::{Answer, Halt, Reading, Reason, Remark, Run, count::best_count};
use crate::{
    Decision, Effect, Fact, Frame, Node, PageText, Question, QuestionKind, Surface,
    words::{is_akin, keywords, mentions},
};

const VALUE_PLACE: &str = "{value}";
const MAX_COLUMNS: usize = 20;

impl Run<'_> {
    pub(super) async fn look_up(
        &mut self,
        question: &Question,
        decision: &Decision,
        frame: &Frame,
    ) -> Result<Rc<Frame>, Halt> {
        let surface = &*self.agent.executor.surface;
        let shown = decision.show.as_deref().and_then(|handle| frame.by_handle(handle));
        // "Is it on?" names nothing.
        let it = self
            .topic
            .as_ref()
            .filter(|_| question.topic.is_empty() && !question.follows_on && decision.reply.is_empty());
        let shown = shown.or_else(|| it.and_then(|topic| topic.spot.find(frame).one()));
        let pointed = || shown.and_then(|node| of_control(question.kind, node, frame, surface));
        let worded = worded(&decision.reply, shown, surface);
        let last_asked = self.agent.conversation.borrow().last_asked.clone();
        let aspect = keywords(if question.follows_on { &last_asked } else { &question.aspect });
        let read = |topic: &String| {
            by_its_words(question.kind, &Sought { topic: keywords(topic), aspect: aspect.clone() }, frame, surface)
        };
        // "And how many are shipped?" is about the list that was counted last.
        let is_a_heading = |node: &Node| node.role == "heading" && node.name == last_asked;
        let goal = self.progress.goal().to_lowercase();
        let leaves_the_list_out = goal.starts_with("and ") || goal.contains("how many are ");
        let goes_on =
            question.kind == QuestionKind::Count && leaves_the_list_out && frame.nodes.iter().any(is_a_heading);
        let of_the_same_list = if goes_on { format!("{} {last_asked}", question.topic) } else { String::new() };
        let of_the_same_row =
            self.row_pointed_at(question).map(|row| format!("{} {row}", question.topic)).unwrap_or_default();
        let by_words = || {
            [&of_the_same_row, &question.topic, &question.gist, &of_the_same_list]
                .into_iter()
                .filter(|topic| !topic.is_empty())
                .find_map(read)
        };
        if let Some(answer) =
            worded.or_else(by_words).or_else(pointed).or_else(|| of_the_view(question, self.progress.goal(), frame))
        {
            self.agent.conversation.borrow_mut().note_answer(&answer);
            if let Some(node) = answer.control.as_deref().and_then(|handle| frame.by_handle(handle)) {
                self.speak_of(node, frame, false);
            }
            return Err(self.stop(Reason::Answered, Remark::Answer(answer)));
        }
        let route = decision.target.as_deref().and_then(|handle| frame.by_handle(handle));
        if let Some(route) = route.filter(|route| route.effect == Effect::Navigation && self.may_look_behind(route)) {
            return self.look_behind(route).await;
        }
        self.search(decision, frame).await?.ok_or_else(|| self.stop(Reason::Abstained, Remark::NoAnswer))
    }

    fn row_pointed_at(&self, question: &Question) -> Option<String> {
        let answered = Some(self.last_row.clone()).filter(|row| !row.is_empty());
        let changed = || self.topic.as_ref()?.spot.control.within.last().cloned();
        answered
            .or_else(changed)
            .filter(|_| (question.points_back || question.follows_on) && !question.topic.is_empty())
    }
}

/// The model has not seen what a field holds, so that is put in here.
fn worded(reply: &str, shown: Option<&Node>, surface: &dyn Surface) -> Option<Answer> {
    let text = match reply.contains(VALUE_PLACE) {
        true => reply.replace(VALUE_PLACE, &surface.value(shown?).filter(|value| !value.is_empty())?),
        false => Some(reply.to_owned()).filter(|reply| !reply.is_empty())?,
    };
    let (label, control) = shown.map(|node| (node.label().to_owned(), node.handle.clone())).unzip();
    Some(Answer { label: label.unwrap_or_default(), row: String::new(), reading: Reading::Worded(text), control })
}

/// The view "Locked pages" is itself the answer to "which pages are locked?".
fn of_the_view(question: &Question, goal: &str, frame: &Frame) -> Option<Answer> {
    let view = &frame.context.view;
    let is_it = mentions(goal, "which") && mentions(view, &question.topic) && mentions(&question.topic, view);
    is_it.then(|| Answer {
        label: view.clone(),
        row: String::new(),
        reading: Reading::Place(view.clone()),
        control: None,
    })
}

fn of_control(kind: QuestionKind, node: &Node, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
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

/// What the question names in the page's own words, which needs no model.
fn by_its_words(kind: QuestionKind, sought: &Sought, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
    let PageText { facts, listings } = surface.text();
    let first_column = facts
        .first()
        .filter(|first| first.row.starts_with(&first.value))
        .map(|first| first.label.clone())
        .unwrap_or_default();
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
        Some(Shown {
            around: [&answer.row, &node.description].into_iter().flat_map(|text| keywords(text)).collect(),
            answer,
        })
    };
    let controls = frame.interactive().filter_map(of_node);
    let groups = || {
        frame
            .interactive()
            .filter_map(|radio| of_group(kind, radio, frame))
            .map(|answer| Shown { answer, around: Vec::new() })
    };
    let shown: Vec<Shown> = match kind {
        QuestionKind::Value => controls.chain(groups()).chain(facts).collect(),
        QuestionKind::Count => {
            let figures: Vec<Shown> = facts.filter(|fact| starts_with_a_digit(&fact.answer.reading)).collect();
            return sought.best_fit(&figures).or_else(|| best_count(&sought.topic, &listings, &first_column, frame));
        }
        _ => controls.chain(groups()).collect(),
    };
    // On the view "Customers", no row says "customer".
    let view = keywords(&frame.context.view);
    let topic = sought.topic.iter().filter(|word| !view.contains(word)).cloned().collect();
    sought.best_fit(&shown).or_else(|| Sought { topic, aspect: sought.aspect.clone() }.best_fit(&shown))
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

/// What a question says of its answer.
struct Sought {
    topic: Vec<String>,
    aspect: Vec<String>,
}

/// A possible answer, with the words that stand around it on the page.
struct Shown {
    answer: Answer,
    around: Vec<String>,
}

fn starts_with_a_digit(reading: &Reading) -> bool {
    matches!(reading, Reading::Value(value) if value.starts_with(|first: char| first.is_ascii_digit()))
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|other| is_akin(other, word))
}

impl Sought {
    /// How badly it fits: by the words of its label that went unsaid, and then by those that were said.
    fn misfit(&self, Shown { answer, around }: &Shown) -> Option<(usize, Reverse<usize>)> {
        let label = keywords(&answer.label);
        let said = label.iter().filter(|word| has(&self.topic, word) || has(&self.aspect, word)).count();
        let is_covered = self.topic.iter().all(|word| has(&label, word) || around.contains(word) || word == "name");
        // "How much does Ann owe?" is not answered with "Ann".
        let is_an_echo = matches!(&answer.reading, Reading::Value(value)
            if (!self.aspect.is_empty() || answer.row.starts_with(value)) && mentions(&self.topic.join(" "), value));
        let is_no_name = has(&self.aspect, "who") && starts_with_a_digit(&answer.reading);
        (is_covered && !is_an_echo && !is_no_name && said > 0 && 2 * said >= label.len())
            .then(|| (label.len() - said, Reverse(said)))
    }

    /// The one answer that has all of the topic's words, and most of whose label the question says.
    fn best_fit(&self, shown: &[Shown]) -> Option<Answer> {
        let fitting = || shown.iter().filter_map(|shown| Some((self.misfit(shown)?, &shown.answer)));
        let (least, best) = fitting().min_by_key(|(misfit, _)| *misfit).filter(|_| !self.topic.is_empty())?;
        let mut best = best.clone();
        if best.control.is_none() {
            let label = keywords(&best.label);
            let mut unsaid: Vec<&String> = self.topic.iter().filter(|word| !has(&label, word)).collect();
            let names_the_row = |word: &&str| {
                let (own, before) = (keywords(word), unsaid.len());
                unsaid.retain(|said| !has(&own, said));
                unsaid.len() < before
            };
            best.row = best.row.split(' ').filter(names_the_row).collect::<Vec<_>>().join(" ");
        }
        let is_the_same = |other: &Answer| match best.reading {
            Reading::Place(_) => other.control == best.control,
            _ => other.reading == best.reading,
        };
        fitting().all(|(misfit, other)| misfit > least || is_the_same(other)).then_some(best)
    }
}
