//! Finds the control that a message speaks of without ordering anything done to it: to answer from it, or to ask for its value.

use std::sync::Arc;

use usher_core::{Candidate, Control, Decision, DecisionRequest, Question, QuestionKind, consequence::opens};

use super::Decider;
use crate::{
    DeciderError, Evaluation, Purpose, Usage,
    language::{field_called, is_route, says_its_label, speaks_of, takes_yes_or_no, words},
    leads::{abstain, control},
    routes::{lead, named_route},
};

/// An answer names the control that it is from and changes nothing, so it needs less than an action does.
const MIN_TO_SHOW: f64 = 0.4;
/// A control that shares no word with the question may only be the best of a screen that has no answer.
const MIN_TO_SHOW_UNNAMED: f64 = 0.65;

impl Decider {
    /// Finds the field that `name` means, by its words or else by the model.
    pub(super) async fn ask_for_a_value(
        &self,
        request: &DecisionRequest,
        name: &str,
        as_asked: &Evaluation,
    ) -> Result<Decision, DeciderError> {
        let unsure = abstain(request, as_asked);
        let mut ask = field_called(request, name).map(|field| field.id.clone());
        if ask.is_none() && unsure.ask.is_none() && !name.is_empty() {
            let found = self.weigh_for(name, request).await?;
            let is_a_field =
                |best: &&Candidate| control(request, best).is_some_and(|field| field.editable && !field.is_search());
            ask = found
                .choices
                .first()
                .filter(|best| best.probability >= MIN_TO_SHOW)
                .filter(is_a_field)
                .map(|best| best.target.clone());
        }
        // The fields on this screen may be another record's.
        Ok(Decision { ask: unsure.ask.clone().or(ask.filter(|_| unsure.seek.is_empty())), ..unsure })
    }

    /// What the model makes of a bare name, on the same screen without its states.
    async fn weigh_for(&self, name: &str, request: &DecisionRequest) -> Result<Evaluation, DeciderError> {
        let stateless = |control: &Control| Control {
            checked: control.checked.map(|_| false),
            pressed: None,
            current: None,
            ..control.clone()
        };
        let plain = DecisionRequest::new(name, request.controls.iter().map(stateless).collect());
        let (context, asker) = (request.context.clone(), request.asker.clone());
        self.evaluate(Arc::new(DecisionRequest { context, asker, ..plain })).await
    }

    /// Finds the control that a question is about.
    pub(super) async fn look_up(
        &self,
        request: &DecisionRequest,
        question: Question,
        as_asked: &Evaluation,
    ) -> Result<(Decision, Usage), DeciderError> {
        let unsure = abstain(request, as_asked);
        if question.topic.is_empty() {
            return Ok((Decision { question: Some(question), explore: None, ask: None, ..unsure }, Usage::default()));
        }
        let found = self.weigh_for(&question.topic, request).await?;
        // "Policies" is only the way to the cancellation policy.
        let is_all_that_is_asked = |link: &Control| {
            says_its_label(&request.goal, link)
                && words(&question.topic).iter().filter(|word| word.weight == 1.0).count() <= words(link.label()).len()
        };
        let answers = |best: &&Candidate| {
            let fits = |shown: &Control| match question.kind {
                QuestionKind::Value => {
                    shown.editable || (shown.checked.or(shown.pressed).is_some() && takes_yes_or_no(&request.goal))
                }
                QuestionKind::Count => false,
                _ => shown.behind.is_empty() && (!is_route(shown) || is_all_that_is_asked(shown)),
            };
            let is_likely = |shown: &Control| {
                let is_said = |text: &str| speaks_of(&request.goal, text, "");
                let is_named = is_said(shown.label()) || shown.within.last().is_some_and(|place| is_said(place));
                best.probability >= if is_named { MIN_TO_SHOW } else { MIN_TO_SHOW_UNNAMED }
            };
            control(request, best).is_some_and(|shown| fits(shown) && is_likely(shown))
        };
        let show = found.choices.first().filter(answers).map(|best| best.target.clone());
        let explore = named_route(request, as_asked).map(|route| route.id.clone());
        // The loop goes on looking only if this screen has no answer, so what it could operate here counts for nothing.
        let leads_on =
            |choice: &&Candidate| control(request, choice).is_some_and(|way| is_route(way) || opens(way.label()));
        let choices = found.choices.iter().chain(&as_asked.choices).filter(leads_on).cloned().collect();
        let explore =
            explore.or_else(|| lead(request, &Evaluation { choices, done: 0.0, ..as_asked.clone() }.ranked()));
        Ok((Decision { question: Some(question), show, explore, ask: None, ..unsure }, found.usage))
    }
}

/// A question that the model has read itself. `in_english` is what the rules make of it, if anything.
pub(super) fn as_answered(
    request: &DecisionRequest,
    in_english: Option<Question>,
    evaluation: &Evaluation,
) -> Decision {
    let reply = match &evaluation.purpose {
        Some(Purpose::Question { reply }) => reply.clone(),
        _ => String::new(),
    };
    let best = evaluation.choices.first().filter(|best| best.probability >= MIN_TO_SHOW);
    let is_on_the_way = |best: &&Candidate| reply.is_empty() && control(request, best).is_some_and(is_route);
    Decision {
        question: in_english.or(Some(Question::new(QuestionKind::Value, ""))),
        show: best.filter(|best| !is_on_the_way(best)).map(|best| best.target.clone()),
        ask: None,
        reply,
        ..abstain(request, evaluation)
    }
}
