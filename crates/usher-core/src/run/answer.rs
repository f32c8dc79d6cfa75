//! Answers a question from what the page shows. The run may look around for that, and changes nothing.

use std::rc::Rc;

use super::{Answer, Halt, Reading, Reason, Remark, Run};
use crate::{
    Decision, Effect, Fact, Frame, Listing, Node, Question, QuestionKind, Surface,
    words::{is_any, keywords},
};

const VALUE_PLACE: &str = "{value}";
const TICKED: &str = "done finished completed complete checked ticked closed selected";
const UNTICKED: &str = "open left remaining unfinished pending outstanding unchecked unticked";

impl Run<'_> {
    pub(super) async fn look_up(
        &mut self,
        question: &Question,
        decision: &Decision,
        frame: &Frame,
    ) -> Result<Rc<Frame>, Halt> {
        let surface = &*self.agent.executor.surface;
        let shown = decision.show.as_deref().and_then(|handle| frame.by_handle(handle));
        let pointed = || shown.and_then(|node| of_control(question.kind, node, frame, surface));
        let worded = worded(&decision.reply, shown, surface);
        if let Some(answer) = worded.or_else(|| by_its_words(question, frame, surface)).or_else(pointed) {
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

fn of_control(kind: QuestionKind, node: &Node, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
    let reading = match kind {
        QuestionKind::Meaning if !node.description.is_empty() => Reading::Meaning(node.description.clone()),
        QuestionKind::Meaning | QuestionKind::Place => Reading::Place(frame.context.view.clone()),
        QuestionKind::Count => return None,
        QuestionKind::Value => node.is_on().map(Reading::On).or_else(|| surface.value(node).map(Reading::Value))?,
    };
    let has_namesakes = frame.interactive().filter(|other| other.label() == node.label()).count() > 1;
    let row = node.within.last().filter(|_| has_namesakes).cloned().unwrap_or_default();
    Some(Answer { label: node.label().to_owned(), row, reading, control: Some(node.handle.clone()) })
}

/// What the question names in the page's own words, which needs no model.
fn by_its_words(Question { kind, topic }: &Question, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
    let (topic, text) = (keywords(topic), surface.text());
    let of_fact = |Fact { label, row, value }| Answer { label, row, reading: Reading::Value(value), control: None };
    let facts = text.facts.into_iter();
    match kind {
        QuestionKind::Value => {
            let controls = frame.interactive().filter_map(|node| of_control(*kind, node, frame, surface));
            let answers: Vec<Answer> =
                controls.chain(frame.interactive().filter_map(of_group)).chain(facts.map(of_fact)).collect();
            // On the view "Customers", no row says "customer".
            let view = keywords(&frame.context.view);
            let within_the_view: Vec<String> = topic.iter().filter(|word| !view.contains(word)).cloned().collect();
            best_fit(&topic, answers.iter().cloned()).or_else(|| best_fit(&within_the_view, answers.into_iter()))
        }
        QuestionKind::Count => {
            let figures = facts.filter(|fact| fact.value.starts_with(|first: char| first.is_ascii_digit()));
            let count = || best_count(&topic, &text.listings);
            best_fit(&topic, figures.map(of_fact)).or_else(count)
        }
        _ => None,
    }
}

/// A group of radios holds the one that is checked.
fn of_group(radio: &Node) -> Option<Answer> {
    let label = radio.within.last().filter(|_| radio.is_radio() && radio.is_on() == Some(true))?.clone();
    let reading = Reading::Value(radio.label().to_owned());
    Some(Answer { label, row: String::new(), reading, control: Some(radio.handle.clone()) })
}

/// The one answer that has all of the topic's words, and most of whose label the topic says.
fn best_fit(topic: &[String], answers: impl Iterator<Item = Answer>) -> Option<Answer> {
    let fit = |mut answer: Answer| {
        let (label, row) = (keywords(&answer.label), keywords(&answer.row));
        let said = label.iter().filter(|word| topic.contains(word)).count();
        if answer.control.is_none() {
            let names_the_row =
                |word: &&str| keywords(word).iter().any(|word| topic.contains(word) && !label.contains(word));
            answer.row = answer.row.split(' ').filter(names_the_row).collect::<Vec<_>>().join(" ");
        }
        let is_covered = topic.iter().all(|word| label.contains(word) || row.contains(word));
        (is_covered && said > 0 && 2 * said >= label.len()).then(|| (label.len() - said, answer))
    };
    let fitting: Vec<(usize, Answer)> = answers.filter_map(fit).collect();
    let (least, best) = fitting.iter().min_by_key(|(unsaid, _)| *unsaid)?;
    fitting.iter().all(|(unsaid, other)| unsaid > least || other.reading == best.reading).then(|| best.clone())
}

fn best_count(topic: &[String], listings: &[Listing]) -> Option<Answer> {
    let mut counts = listings.iter().filter_map(|listing| Some((listing, count(topic, listing)?)));
    let (listing, count) = counts.next().filter(|_| counts.next().is_none())?;
    Some(Answer { label: listing.name.clone(), row: String::new(), reading: Reading::Count(count), control: None })
}

/// Each word of the topic must name the list, a state of its checkboxes, or something in one of its rows.
fn count(topic: &[String], Listing { name, rows }: &Listing) -> Option<usize> {
    let name = keywords(name);
    let mut fitting: Vec<_> = rows.iter().collect();
    for word in topic.iter().filter(|word| !name.contains(word)) {
        let state = [(TICKED, true), (UNTICKED, false)].into_iter().find(|(listed, _)| is_any(word, listed));
        let says_it = |text: &str| keywords(text).contains(word);
        match state {
            _ if rows.iter().any(|row| says_it(&row.text)) => fitting.retain(|row| says_it(&row.text)),
            Some((_, is_ticked)) if rows.iter().all(|row| row.checked.is_some()) => {
                fitting.retain(|row| row.checked == Some(is_ticked));
            }
            _ => return None,
        }
    }
    topic.iter().any(|word| name.contains(word)).then_some(fitting.len())
}
