//! Turns a model's probabilities into a decision.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures::future::try_join_all;
use usher_core::{
    Candidate, Control, DEFAULT_THRESHOLD, Decision, DecisionRequest, Fill, InvalidRequest, MAX_CANDIDATES,
    MAX_TEXT_CHARS, MalformedDecision, Mode, Outcome, Subject,
};

use crate::{
    DeciderError, Evaluation, Evaluator, Usage,
    language::{adds, is_route, starts_with_action},
};

/// When the best choice is less likely than this, the request is taken to be impossible and nothing is offered.
const MIN_BEST_OFFER: f64 = 0.002;
/// The least share of the best choice's probability that another needs in order to be offered.
const MIN_OFFER_SHARE: f64 = 0.001;
/// A route this likely is worth a look, since looking changes nothing.
const MIN_TO_EXPLORE: f64 = 0.05;
/// The least probability of a route that takes part in a split.
const MIN_SPLIT_SHARE: f64 = 0.1;

/// Validates a request, asks an [`Evaluator`], and applies the threshold. Clones share the evaluator.
#[derive(Clone)]
#[must_use]
pub struct Decider {
    evaluator: Arc<dyn Evaluator>,
    threshold: f64,
    deadline: Duration,
}

impl Decider {
    /// A decider with a threshold of 0.7 and a deadline of 15 seconds.
    pub fn new(evaluator: Arc<dyn Evaluator>) -> Self {
        Self { evaluator, threshold: DEFAULT_THRESHOLD, deadline: Duration::from_secs(15) }
    }

    /// The probability that a choice or a "done" needs.
    pub fn threshold(self, threshold: f64) -> Self {
        Self { threshold, ..self }
    }

    /// How long a decision may take, waiting and retries included.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// Decides. A malformed answer or a failure of the model is an error, never an abstention.
    pub async fn decide(&self, request: DecisionRequest) -> Result<Decision, DeciderError> {
        let start = Instant::now();
        request.validate()?;
        let request = Arc::new(request);
        let mut decision = if request.controls.iter().any(|control| request.is_eligible(control)) {
            self.in_time(async {
                let decision = self.judge(&request).await?;
                Ok(Decision { harmless: self.harmless_choices(&request, &decision).await?, ..decision })
            })
            .await?
        } else {
            Decision { model: "none".to_owned(), ..Decision::default() }
        };
        decision.validate(&request)?;
        decision.elapsed_ms = start.elapsed().as_micros() as f64 / 1000.0;
        Ok(decision)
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
        tokio::time::timeout(self.deadline, work).await.map_err(late)?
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

    async fn judge(&self, request: &Arc<DecisionRequest>) -> Result<Decision, DeciderError> {
        let mut evaluation = self.evaluate(request.clone()).await?;
        let select = |choice: &Candidate| Decision {
            fill: choice.fill.clone(),
            ..Decision::selected(&choice.target, choice.probability)
        };
        let best = evaluation.choices.first().filter(|best| best.probability > evaluation.done);
        let decision = match best {
            Some(best) if best.probability >= self.threshold => select(best),
            None if evaluation.done >= self.threshold => Decision::completed(evaluation.done),
            _ => {
                let (route, usage) = self.assess_routes(request, &evaluation).await?;
                evaluation.usage = evaluation.usage.plus(usage);
                let suitable =
                    |(route, suitability)| Decision { suitability_probability: Some(suitability), ..select(&route) };
                route.map_or_else(|| abstain(request, &evaluation), suitable)
            }
        };
        let Evaluation {
            part,
            model,
            usage: Usage { input_tokens, output_tokens, cost },
            self_reported,
            is_foreign,
            ..
        } = evaluation;
        let (cost_usd, cost_source) = (cost.map(|cost| cost.0), cost.map(|cost| cost.1).unwrap_or_default());
        let adds = adds(if part.is_empty() { &request.goal } else { &part });
        Ok(Decision {
            part,
            adds,
            is_foreign,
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
        if request.mode != Mode::Task || !is_split || has_namesakes {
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

fn control<'a>(request: &'a DecisionRequest, choice: &Candidate) -> Option<&'a Control> {
    request.controls.iter().find(|control| control.id == choice.target)
}

fn abstain(request: &DecisionRequest, evaluation: &Evaluation) -> Decision {
    let best = evaluation.choices.first().map_or(0.0, |best| best.probability);
    let is_worth_offering =
        |choice: &&Candidate| best >= MIN_BEST_OFFER && choice.probability >= best * MIN_OFFER_SHARE;
    let is_unexplored = |choice: &&Candidate| {
        let is_new = |control: &Control| !request.steps.iter().any(|step| step.control.names(control));
        choice.probability >= MIN_TO_EXPLORE.max(evaluation.done)
            && control(request, choice).is_some_and(|control| {
                is_route(control) && !starts_with_action(control) && control.behind.is_empty() && is_new(control)
            })
    };
    Decision {
        outcome: Outcome::Abstained,
        probability: evaluation.best_probability(),
        candidates: evaluation.choices.iter().take(MAX_CANDIDATES).filter(is_worth_offering).cloned().collect(),
        explore: evaluation.choices.first().filter(is_unexplored).map(|route| route.target.clone()),
        ..Decision::default()
    }
}
