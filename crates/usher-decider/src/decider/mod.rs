//! Turns a model's probabilities into a decision.

mod finding;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures::future::try_join_all;
use usher_core::{
    Action, Candidate, Control, DEFAULT_THRESHOLD, Decision, DecisionRequest, Fill, InvalidRequest, MAX_CANDIDATES,
    MAX_TEXT_CHARS, MalformedDecision, Mode, Question, QuestionKind, Subject, Talk,
};

use self::finding::as_answered;
use crate::{
    DeciderError, Evaluation, Evaluator, Message, Purpose, Usage, conversation,
    correction::{evident_correction, likely_correction},
    jargon::Jargon,
    language::{
        about_a_record, adds, field_to_show, has_begun, is_half_of_its_row, is_route, keeping,
        move_doors_to_the_named_row, names_a_stranger, only_remarks, question, says_its_label, spelled_out_question,
        steers,
    },
    leads::{abstain, control, lacks_a_value, subject},
    routes::{is_the_title, named_route},
};

/// The least probability of a route that takes part in a split.
const MIN_SPLIT_SHARE: f64 = 0.1;

/// A model that knows itself to be slow, as in an unoptimised build, gets so many times the deadline.
const SLOW_MODELS_ALLOWANCE: u32 = 20;

/// Validates a request, asks an [`Evaluator`], and applies the threshold. Clones share the evaluator.
#[derive(Clone)]
#[must_use]
pub struct Decider {
    evaluator: Arc<dyn Evaluator>,
    threshold: f64,
    deadline: Duration,
    jargon: Arc<Jargon>,
}

impl Decider {
    /// A decider with a threshold of 0.7 and a deadline of 15 seconds.
    pub fn new(evaluator: Arc<dyn Evaluator>) -> Self {
        Self { evaluator, threshold: DEFAULT_THRESHOLD, deadline: Duration::from_secs(15), jargon: Arc::default() }
    }

    /// The probability that a choice or a "done" needs.
    pub fn threshold(self, threshold: f64) -> Self {
        Self { threshold, ..self }
    }

    /// How long a decision may take, waiting and retries included.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// Terms that your users say, each with what the page calls it, such as `("NCD", "No-claims discount")`.
    pub fn jargon(self, terms: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let terms = terms.into_iter().map(|(term, meaning)| (term.into(), meaning.into()));
        Self { jargon: Arc::new(Jargon(terms.collect())), ..self }
    }

    /// Decides. A malformed answer or a failure of the model is an error, never an abstention.
    pub async fn decide(&self, request: DecisionRequest) -> Result<Decision, DeciderError> {
        let start = Instant::now();
        request.validate()?;
        let mut decision = self.in_time(self.read(&request)).await?;
        decision.validate(&request)?;
        decision.elapsed_ms = start.elapsed().as_micros() as f64 / 1000.0;
        Ok(decision)
    }

    /// Whether its model is to be sent the page's text.
    pub fn reads_page_text(&self) -> bool {
        self.evaluator.reads_page_text()
    }

    /// Whether the model knows an action to be harmless.
    pub async fn is_harmless(&self, action: Subject) -> Result<bool, DeciderError> {
        let texts = action.place.iter().chain(&action.option).chain([&action.role, &action.name]);
        if action.place.len() > 2 || texts.into_iter().any(|text| text.chars().count() > MAX_TEXT_CHARS) {
            return Err(InvalidRequest::TooLong("subject").into());
        }
        self.in_time(self.evaluator.is_harmless(action)).await
    }

    async fn in_time<T>(&self, work: impl Future<Output = Result<T, DeciderError>>) -> Result<T, DeciderError> {
        let late =
            |_| self.evaluator.why_slow().map_or(DeciderError::Deadline, |why| DeciderError::Provider(why.to_owned()));
        let allowance = if self.evaluator.why_slow().is_some() { SLOW_MODELS_ALLOWANCE } else { 1 };
        tokio::time::timeout(self.deadline.saturating_mul(allowance), work).await.map_err(late)?
    }

    /// The judgement is of the action alone, so that no wording of a request can make it seem harmless.
    async fn harmless_choices(
        &self,
        request: &DecisionRequest,
        decision: &Decision,
    ) -> Result<Vec<String>, DeciderError> {
        let candidates = decision.candidates.iter().map(|candidate| (&candidate.target, &candidate.fill));
        let mut verdicts = Vec::new();
        for (target, fill) in
            candidates.chain(decision.target.iter().map(|target| (target, &decision.fill))).collect::<Vec<_>>()
        {
            let option = fill.as_ref().and_then(Fill::text);
            let control = request.controls.iter().find(|control| control.id == *target);
            let is_harmless = match control.and_then(|control| Subject::new(control, option, &request.context.view)) {
                Some(action) => self.evaluator.is_harmless(action).await?,
                None => false,
            };
            verdicts.push((target, is_harmless));
        }
        // A list may be offered with several options, and counts as harmless only if it is with each.
        let is_always_harmless = |target: &&String| !verdicts.contains(&(target, false));
        Ok(verdicts.iter().map(|(target, _)| *target).filter(is_always_harmless).cloned().collect())
    }

    async fn evaluate(&self, request: Arc<DecisionRequest>) -> Result<Evaluation, DeciderError> {
        let evaluation = self.evaluator.evaluate(request.clone()).await?.ranked();
        let probabilities = || evaluation.choices.iter().map(|choice| choice.probability).chain([evaluation.done]);
        if !probabilities().all(|probability| (0.0..=1.0).contains(&probability)) {
            return Err(MalformedDecision("a probability is not between 0 and 1").into());
        }
        if !evaluation
            .choices
            .iter()
            .all(|choice| control(&request, choice).is_some_and(|control| request.is_eligible(control)))
        {
            return Err(MalformedDecision("it names a control that was not offered").into());
        }
        Ok(evaluation)
    }

    async fn read(&self, request: &DecisionRequest) -> Result<Decision, DeciderError> {
        // A goal for which something has been changed is an order, and need not be heard again.
        let has_changed =
            request.steps.iter().any(|step| !step.part.is_empty() && (step.state.is_some() || !step.value.is_empty()));
        let message = if is_a_message(request) && !has_changed {
            self.evaluator.listen(request.goal.clone()).await?
        } else {
            None
        };
        let talk = conversation::turn(request, message.as_ref()).filter(|_| is_a_message(request));
        if talk.is_some() || !request.controls.iter().any(|control| request.is_eligible(control)) {
            return Ok(Decision { model: "none".to_owned(), talk, ..Decision::default() });
        }
        let mut reworded = request.clone();
        self.jargon.reword(&mut reworded);
        move_doors_to_the_named_row(&mut reworded);
        let described = reworded.controls.iter_mut().map(|control| &mut control.description);
        described.filter(|description| steers(description)).for_each(String::clear);
        let decision = self.judge(&Arc::new(reworded), message.as_ref()).await?;
        Ok(Decision { harmless: self.harmless_choices(request, &decision).await?, ..decision })
    }

    async fn judge(&self, request: &Arc<DecisionRequest>, message: Option<&Message>) -> Result<Decision, DeciderError> {
        let mut evaluation = self.evaluate(request.clone()).await?;
        let select = |choice: &Candidate| Decision {
            fill: choice.fill.clone(),
            ..Decision::selected(&choice.target, choice.probability)
        };
        let best = evaluation.choices.first().filter(|best| best.probability > evaluation.done);
        // What the map has behind a link may only be called like the field that is wanted.
        let is_a_detour = |best: &Candidate| {
            control(request, best).is_some_and(|link| !link.behind.is_empty())
                && named_route(request, &evaluation).is_some_and(|named| named.id != best.target)
        };
        // A search goes back from a dead end by itself, and then knows that it was one.
        let starts_over = |best: &Candidate| {
            let is_the_logo = |link: &Control| is_the_title(link, request) && !says_its_label(&request.goal, link);
            !request.visited.is_empty() && control(request, best).is_some_and(is_the_logo)
        };
        // A language model reads the message itself.
        let unaided = message.filter(|_| evaluation.purpose.is_none() && request.value_names.is_empty());
        let vague = unaided.and_then(|message| conversation::vaguely_named(request, message));
        let is_adrift = unaided.is_some_and(|message| conversation::is_adrift(request, message));
        // The listener may have missed a value in a remark, as in "I have moved to Oslo, so update my time zone".
        let is_data =
            |fill: &Fill| vague.as_ref().is_some_and(|field| conversation::is_given(&request.goal, field, fill));
        let is_named = |target: &Control, best: &Candidate| {
            says_its_label(&request.goal, target) || conversation::names_an_option(request, target, best.fill.as_ref())
        };
        let is_sure = |best: &&Candidate| {
            best.probability >= self.threshold
                && !lacks_a_value(request, best)
                && !is_a_detour(best)
                && !starts_over(best)
                && (!is_adrift || control(request, best).is_some_and(|target| is_named(target, best)))
                && (vague.is_none() || best.fill.as_ref().is_none_or(is_data))
        };
        let is_a_message = is_a_message(request);
        let read = if evaluation.purpose.is_some() { spelled_out_question } else { question };
        // "Any mention of Ann?" asks for a search.
        let is_a_search = best.filter(is_sure).and_then(|best| control(request, best)).is_some_and(Control::is_search);
        let question =
            message.filter(|_| !is_a_search).and_then(|message| conversation::question(&request.goal, message));
        let question = question.or_else(|| read(&request.goal).filter(|_| is_a_message && vague.is_none()));
        let shown =
            || Some(Question::new(QuestionKind::Value, field_to_show(request).filter(|_| is_a_message)?.label()));
        let question = question.or_else(shown).map(|question| about_a_record(&request.goal, question));
        let correction = unaided
            .filter(|_| question.is_none() && vague.is_none())
            .and_then(|message| evident_correction(request, message, &evaluation.choices));
        let decision = match (best.filter(is_sure), question) {
            (_, question) if matches!(evaluation.purpose, Some(Purpose::Question { .. })) => {
                as_answered(request, question, &evaluation)
            }
            _ if evaluation.purpose == Some(Purpose::Undo) => Decision {
                talk: (is_a_message && request.history.is_empty()).then(|| conversation::undo(&request.goal)),
                ..Decision::default()
            },
            (Some(best), question) if question.is_none() || control(request, best).is_some_and(is_route) => {
                let name = subject(request, &evaluation);
                let is_half_named = control(request, best).is_some_and(|target| is_half_of_its_row(name, target));
                let seek = if is_half_named { name.to_owned() } else { String::new() };
                Decision { question, seek, ..select(best) }
            }
            (_, question @ Some(_)) if evaluation.purpose.is_some() => as_answered(request, question, &evaluation),
            (_, Some(question)) if !evaluation.is_foreign => {
                let (decision, usage) = self.look_up(request, question, &evaluation, message.is_some()).await?;
                evaluation.usage = evaluation.usage.plus(usage);
                decision
            }
            _ if correction.is_some() => Decision { talk: correction.map(Talk::Enter), ..Decision::default() },
            _ if is_adrift => {
                let unsure = Decision { explore: None, seek: String::new(), ..abstain(request, &evaluation) };
                match unaided.and_then(|message| likely_correction(request, message)) {
                    Some(correction) => Decision { candidates: vec![correction], is_unclear: false, ..unsure },
                    None => unsure,
                }
            }
            _ if vague.is_some() => self.ask_for_a_value(request, &vague.unwrap_or_default(), &evaluation).await?,
            _ if best.is_none() && evaluation.done >= self.threshold => Decision::completed(evaluation.done),
            _ => {
                let (route, usage) = self.assess_routes(request, &evaluation).await?;
                evaluation.usage = evaluation.usage.plus(usage);
                let suitable =
                    |(route, suitability)| Decision { suitability_probability: Some(suitability), ..select(&route) };
                route.map_or_else(|| abstain(request, &evaluation), suitable)
            }
        };
        // A language model presses Save itself, and may be reading another language.
        let keeping = keeping(request).filter(|_| is_a_message && evaluation.purpose.is_none());
        let Evaluation {
            part,
            model,
            usage: Usage { input_tokens, output_tokens, cost },
            self_reported,
            is_foreign,
            llm_error,
            ..
        } = evaluation;
        let (cost_usd, cost_source) = (cost.map(|cost| cost.0), cost.map(|cost| cost.1).unwrap_or_default());
        // A remark is no part that could be left to do.
        let part = if has_begun(request) && only_remarks(&part, &request.goal) { String::new() } else { part };
        let adds = adds(if part.is_empty() { &request.goal } else { &part });
        let is_a_stranger =
            |id: &String| request.controls.iter().any(|field| field.id == *id && names_a_stranger(field, request));
        let ask = decision.ask.clone().filter(|id| !is_a_stranger(id));
        Ok(Decision {
            ask,
            part,
            adds,
            keeping,
            is_foreign,
            llm_error,
            model,
            input_tokens,
            output_tokens,
            cost_usd,
            cost_source,
            self_reported,
            ..decision
        })
    }

    /// Routes that each lead to the goal split its score. Each is then weighed once, without the others.
    async fn assess_routes(
        &self,
        request: &DecisionRequest,
        evaluation: &Evaluation,
    ) -> Result<(Option<(Candidate, f64)>, Usage), DeciderError> {
        let is_contender = |choice: &&Candidate| {
            choice.probability >= MIN_SPLIT_SHARE && control(request, choice).is_some_and(is_route)
        };
        let routes: Vec<&Candidate> = evaluation.choices.iter().take(MAX_CANDIDATES).take_while(is_contender).collect();
        // Namesakes belong to different records, and only the user knows which one is meant.
        let label = |route: &Candidate| control(request, route).map(Control::label);
        let has_namesakes = routes
            .iter()
            .enumerate()
            .any(|(index, route)| routes[..index].iter().any(|other| label(other) == label(route)));
        let is_split = routes.len() > 1 && routes.iter().map(|route| route.probability).sum::<f64>() >= self.threshold;
        if request.mode != Mode::Task || !is_split || has_namesakes || named_route(request, evaluation).is_some() {
            return Ok((None, Usage::default()));
        }
        let alone = |route: &&Candidate| {
            let mut request = request.clone();
            request
                .controls
                .retain(|control| control.id == route.target || routes.iter().all(|other| other.target != control.id));
            self.evaluate(Arc::new(request))
        };
        let assessments = try_join_all(routes.iter().map(alone)).await?;
        let usage = assessments.iter().fold(Usage::default(), |usage, assessment| usage.plus(assessment.usage));
        let suitable = routes.iter().zip(&assessments).find_map(|(route, assessment)| {
            let best = assessment
                .choices
                .first()
                .filter(|best| best.target == route.target && best.probability >= self.threshold)?;
            Some(((*route).clone(), best.probability))
        });
        Ok((suitable, usage))
    }
}

/// Whether the goal is what a user has said, and not one step of a planner's or a field to fill.
fn is_a_message(request: &DecisionRequest) -> bool {
    request.mode == Mode::Task && request.action == Action::Click
}
