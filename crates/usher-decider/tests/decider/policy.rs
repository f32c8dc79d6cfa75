use std::{sync::Arc, time::Duration};

use futures::future::BoxFuture;
use usher_core::{Decision, DecisionRequest, Mode, Outcome};
use usher_decider::{Cascade, Decider, DeciderError, Evaluation, Evaluator, ScriptedEvaluator};

use crate::task;

const SCREEN: [&str; 5] = ["link Account", "link Settings", "button Save", "button Print", "button Share"];

async fn decide(script: &ScriptedEvaluator, request: DecisionRequest) -> Result<Decision, DeciderError> {
    Decider::new(Arc::new(script.clone())).decide(request).await
}

#[tokio::test]
async fn an_unsure_answer_offers_the_best_three() {
    let script = ScriptedEvaluator::default().rank(&[("Account", 0.05), ("Print", 0.2), ("Save", 0.6), ("Share", 0.1)]);
    let decision = decide(&script, task("do it", &SCREEN)).await.unwrap();
    let offered: Vec<&str> = decision.candidates.iter().map(|candidate| candidate.target.as_str()).collect();
    assert_eq!((decision.outcome, offered), (Outcome::Abstained, vec!["button Save", "button Print", "button Share"]));
}

#[tokio::test]
async fn routes_that_split_the_score_are_each_assessed_once() {
    let script = ScriptedEvaluator::default()
        .rank(&[("Account", 0.5), ("Settings", 0.4)])
        .rank(&[("Account", 0.6)])
        .rank(&[("Settings", 0.95)]);
    let decision = decide(&script, task("change my password", &SCREEN)).await.unwrap();
    assert_eq!(
        (decision.target.as_deref(), decision.probability, decision.suitability_probability),
        (Some("link Settings"), 0.4, Some(0.95))
    );
    assert_eq!(script.requests().len(), 3);
}

#[tokio::test]
async fn a_split_between_writes_is_left_to_the_user() {
    let script = ScriptedEvaluator::default().rank(&[("Save", 0.5), ("Share", 0.45)]);
    assert_eq!(decide(&script, task("do it", &SCREEN)).await.unwrap().outcome, Outcome::Abstained);
}

#[tokio::test]
async fn nothing_eligible_means_no_model_call() {
    let script = ScriptedEvaluator::default();
    assert_eq!(
        (decide(&script, task("do it", &[])).await.unwrap().outcome, script.requests().len()),
        (Outcome::Abstained, 0)
    );
}

#[tokio::test]
async fn failures_and_impossible_answers_are_errors() {
    let script = ScriptedEvaluator::default().fail("down").rank(&[("Save", 1.2)]).done();
    assert_eq!(decide(&script, task("do it", &SCREEN)).await, Err(DeciderError::Provider("down".to_owned())));
    assert!(matches!(decide(&script, task("do it", &SCREEN)).await, Err(DeciderError::Malformed(_))));
    assert!(matches!(
        decide(&script, DecisionRequest { mode: Mode::Step, ..task("do it", &SCREEN) }).await,
        Err(DeciderError::Malformed(_))
    ));
}

#[tokio::test]
async fn a_cascade_asks_the_second_model_only_when_the_first_is_unsure() {
    let (first, second) = (
        ScriptedEvaluator::default().select("Save").rank(&[("Save", 0.5)]),
        ScriptedEvaluator::default().select("Print"),
    );
    let decider = Decider::new(Arc::new(Cascade::new(Arc::new(first), Arc::new(second.clone()), 0.7)));
    for (target, calls) in [("button Save", 0), ("button Print", 1)] {
        let decision = decider.decide(task("do it", &SCREEN)).await.unwrap();
        assert_eq!((decision.target.as_deref(), second.requests().len()), (Some(target), calls));
    }
}

#[tokio::test]
async fn a_model_that_knows_why_it_is_late_says_so() {
    struct Stuck;
    impl Evaluator for Stuck {
        fn evaluate(&self, _: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
            Box::pin(std::future::pending())
        }

        fn why_slow(&self) -> Option<&'static str> {
            Some("optimise it")
        }
    }
    let cascade = Cascade::new(Arc::new(Stuck), Arc::new(ScriptedEvaluator::default()), 0.7);
    let decision = Decider::new(Arc::new(cascade)).deadline(Duration::ZERO).decide(task("do it", &SCREEN)).await;
    assert!(decision.unwrap_err().to_string().contains("optimise it"));
}

#[tokio::test]
async fn a_model_that_knows_itself_to_be_slow_may_pass_the_deadline() {
    const DEADLINE: Duration = Duration::from_millis(200);
    struct Unoptimised;
    impl Evaluator for Unoptimised {
        fn evaluate(&self, _: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
            Box::pin(async {
                tokio::time::sleep(2 * DEADLINE).await;
                Ok(Evaluation::default())
            })
        }

        fn why_slow(&self) -> Option<&'static str> {
            Some("optimise it")
        }
    }
    assert!(Decider::new(Arc::new(Unoptimised)).deadline(DEADLINE).decide(task("do it", &SCREEN)).await.is_ok());
}
