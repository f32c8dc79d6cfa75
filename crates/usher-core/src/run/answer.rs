//! Answers a question from what the page shows. The run may look around for that, and changes nothing.

use std::rc::Rc;

use super::{
    Answer, Halt, Reading, Reason, Remark, Run,
    count::best_count,
    shown::{captions, of_control, possible_answers},
    sought::{Sought, under_a_label},
};
use crate::{
    Decision, Effect, Frame, Node, PageText, Question, QuestionKind, Surface,
    conversation::Topic,
    words::{keywords, mentions},
};

const VALUE_PLACE: &str = "{value}";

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
        let is_out_of_sight = shown.is_none() && question.aspect.is_empty() && question.points_back;
        if let Some(spot) = it.filter(|topic| is_out_of_sight && !topic.is_only_shown).map(|topic| topic.spot.clone()) {
            return self.approach(&spot, frame).await?.ok_or_else(|| self.stop(Reason::Abstained, Remark::NoAnswer));
        }
        let pointed = || shown.and_then(|node| of_control(question.kind, node, frame, surface));
        let worded = worded(&decision.reply, shown, surface);
        let last_asked = self.agent.conversation.borrow().last_asked.clone();
        let aspect =
            keywords(if question.follows_on && question.aspect.is_empty() { &last_asked } else { &question.aspect });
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
        let in_its_words = worded.or_else(by_words);
        let may_be_captioned = question.wants_captions && !self.progress.sends_captions;
        if in_its_words.is_none() && may_be_captioned && !captions(surface).is_empty() {
            self.progress.sends_captions = true;
            return Ok(self.observe()?);
        }
        let is_about_it = it.is_some() && question.aspect.is_empty();
        let by_its_label = || self.by_its_label(question, frame).filter(|_| decision.seek.is_empty() && !is_about_it);
        let of_the_view = || of_the_view(question, self.progress.goal(), frame);
        if let Some(answer) = in_its_words.or_else(by_its_label).or_else(pointed).or_else(of_the_view) {
            self.agent.conversation.borrow_mut().note_answer(&answer);
            if let Some(node) = answer.control.as_deref().and_then(|handle| frame.by_handle(handle)) {
                self.speak_of(node, frame, false);
            } else if matches!(answer.reading, Reading::Value(_)) {
                // The row's name may become a part of a goal, so it must be the user's own words.
                let is_named = answer.row.is_empty() || mentions(self.progress.goal(), &answer.row);
                self.agent.conversation.borrow_mut().topic =
                    is_named.then(|| Topic::of_a_text(&answer.label, &answer.row, frame));
            }
            return Err(self.stop(Reason::Answered, Remark::Answer(answer)));
        }
        let route = decision.target.as_deref().and_then(|handle| frame.by_handle(handle));
        if let Some(route) = route.filter(|route| route.effect == Effect::Navigation && self.may_look_behind(route)) {
            return self.look_behind(route).await;
        }
        self.search(decision, frame).await?.ok_or_else(|| self.stop(Reason::Abstained, Remark::NoAnswer))
    }

    /// What stands under the label that a model has picked.
    fn by_its_label(&self, question: &Question, frame: &Frame) -> Option<Answer> {
        let (surface, goal) = (&*self.agent.executor.surface, self.progress.goal());
        let mut shown = possible_answers(question.kind, &surface.text().facts, frame, surface);
        shown.retain(|shown| shown.answer.label == question.label && !question.label.is_empty());
        let row = self.row_pointed_at(question).unwrap_or_default();
        let topic = keywords(&format!("{} {row}", question.topic));
        let answer = under_a_label(&shown, &topic, goal, &frame.context.view)?;
        // A screen that a look has led to may be any record's.
        let is_tied = question.kind != QuestionKind::Place
            && (!answer.row.is_empty() || keywords(&answer.label).iter().any(|word| mentions(goal, word)));
        (self.progress.search.visited.is_empty() || (is_tied && !question.points_back)).then_some(answer)
    }

    fn row_pointed_at(&self, question: &Question) -> Option<String> {
        let answered = Some(self.last_row.clone()).filter(|row| !row.is_empty());
        let changed = || self.topic.as_ref()?.spot.control.within.last().cloned();
        answered.or_else(changed).filter(|_| {
            (question.points_back || question.follows_on) && !(question.topic.is_empty() && question.aspect.is_empty())
        })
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

/// What the question names in the page's own words, which needs no model.
fn by_its_words(kind: QuestionKind, sought: &Sought, frame: &Frame, surface: &dyn Surface) -> Option<Answer> {
    let PageText { facts, listings, .. } = surface.text();
    let shown = possible_answers(kind, &facts, frame, surface);
    if kind == QuestionKind::Count {
        let first_column = facts.first().filter(|first| first.row.starts_with(&first.value));
        let first_column = first_column.map_or("", |first| &first.label);
        return sought.best_fit(&shown).or_else(|| best_count(&sought.topic, &listings, first_column, frame));
    }
    // On the view "Customers", no row says "customer".
    let view = keywords(&frame.context.view);
    let topic = sought.topic.iter().filter(|word| !view.contains(word)).cloned().collect();
    sought.best_fit(&shown).or_else(|| Sought { topic, aspect: sought.aspect.clone() }.best_fit(&shown))
}
