//! Finds the control that a message speaks of without ordering anything done to it: to answer from it, or to ask for its value.

use std::sync::Arc;

use itertools::Itertools;
use usher_core::{Candidate, Control, Decision, DecisionRequest, Question, QuestionKind, consequence::opens};

use super::Decider;
use crate::{
    DeciderError, Evaluation, Purpose, Usage,
    language::{field_called, is_route, says_its_label, speaks_of, takes_yes_or_no, ticks_a_row, words},
    leads::{abstain, control},
    routes::{lead, named_route},
};

/// An answer names the control that it is from and changes nothing, so it needs less than an action does.
const MIN_TO_SHOW: f64 = 0.4;
/// A control that shares no word with the question may only be the best of a screen that has no answer.
const MIN_TO_SHOW_UNNAMED: f64 = 0.65;
/// What the listener must give a label, on the user's own screen and on one that a look has led to.
const SURE_LABEL: f32 = 0.8;
const SURE_LABEL_AFTER_A_LOOK: f32 = 0.9;
const MAX_LABELS: usize = 80;

impl Decider {
    /// The one of `labels` that the goal is surely about.
    async fn label_meant<'a>(
        &self,
        request: &DecisionRequest,
        labels: impl Iterator<Item = &'a str>,
    ) -> Result<Option<&'a str>, DeciderError> {
        let labels: Vec<&str> = labels.filter(|label| !label.is_empty()).unique().take(MAX_LABELS).collect();
        let owned = labels.iter().map(|label| (*label).to_owned()).collect();
        let odds = self.evaluator.weigh_labels(Arc::new(request.clone()), owned).await?;
        let least = if request.visited.is_empty() { SURE_LABEL } else { SURE_LABEL_AFTER_A_LOOK };
        Ok(labels.into_iter().zip(odds).find(|(_, odds)| *odds >= least).map(|(label, _)| label))
    }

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
        if ask.is_none() && unsure.ask.is_none() {
            let fields: Vec<&Control> = request
                .controls
                .iter()
                .filter(|field| field.editable && !field.disabled && !field.is_search())
                .collect();
            let label = self.label_meant(request, fields.iter().copied().map(Control::label)).await?;
            let meant = fields.iter().filter(|field| Some(field.label()) == label).exactly_one();
            ask = meant.ok().map(|field| field.id.clone());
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
        has_a_listener: bool,
    ) -> Result<(Decision, Usage), DeciderError> {
        let holds_a_value = |field: &&Control| {
            (field.editable && !field.is_search()) || (field.checked.is_some() && !ticks_a_row(field))
        };
        let fields: Vec<&str> = request.controls.iter().filter(holds_a_value).map(Control::label).collect();
        let labels: Vec<&str> = request.captions.iter().map(String::as_str).chain(fields).collect();
        // "And the other one?" says nothing of a label.
        let keeps_its_label = question.follows_on && question.aspect.is_empty();
        let label = self.label_meant(request, labels.into_iter()).await?.filter(|_| !keeps_its_label);
        let may_be_a_fact = matches!(question.kind, QuestionKind::Value | QuestionKind::Count) && !keeps_its_label;
        let wants_captions = has_a_listener && may_be_a_fact;
        let question = Question { label: label.unwrap_or_default().to_owned(), wants_captions, ..question };
        let unsure = abstain(request, as_asked);
        if question.topic.is_empty() {
            // "That" may be what an opening remark has named.
            let named =
                request.controls.iter().filter(holds_a_value).filter(|field| says_its_label(&request.goal, field));
            let show =
                named.exactly_one().ok().filter(|field| request.is_eligible(field)).map(|field| field.id.clone());
            return Ok((
                Decision { question: Some(question), show, explore: None, ask: None, ..unsure },
                Usage::default(),
            ));
        }
        let found = self.weigh_for(&question.topic, request).await?;
        // "Policies" is only the way to the cancellation policy.
        let is_all_that_is_asked = |link: &Control| {
            says_its_label(&request.goal, link)
                && words(&question.topic).iter().filter(|word| word.weight == 1.0).count() <= words(link.label()).len()
        };
        let answers = |best: &&Candidate| {
            let fits = |shown: &Control| match question.kind {
                _ if ticks_a_row(shown) => false,
                QuestionKind::Value => {
                    shown.editable || (shown.checked.or(shown.pressed).is_some() && takes_yes_or_no(&request.goal))
                }
                QuestionKind::Count => false,
                _ => shown.behind.is_empty() && (!is_route(shown) || is_all_that_is_asked(shown)),
            };
            let is_likely = |shown: &Control| {
                // On a screen that a look has led to, a stray word of the question is no sign.
                let is_astray = !request.visited.is_empty() && !question.gist.is_empty();
                let is_said = |text: &str| speaks_of(if is_astray { &question.gist } else { &request.goal }, text, "");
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
