use std::{cell::RefCell, rc::Rc};

use futures::{FutureExt, executor::block_on};
use proptest::prelude::*;
use usher_core::{
    ActionError, Authority, CancelToken, Command, Condition, ConfirmPolicy, Confirmation, Decision, Effect, Executor,
    Intent, Leave, LogEntry, Node, Permit, Reason, RunOptions, Settling, Via,
};

use crate::fake::{Fake, agent, asking, done, hook, node, run, select};

fn execute(executor: &Executor, target: &Node, command: Command, leave: Leave) -> Result<(), ActionError> {
    let (intent, authority) = (Intent::new(target.clone(), command), Authority { via: Via::Chat, leave });
    block_on(async { executor.execute(intent, authority, &CancelToken::default()).await?.settling.await })
}

#[test]
fn a_write_that_nobody_vouches_for_waits_for_a_yes() {
    let fake = Fake::showing(vec![node("button", "Void invoice")]);
    let outcome = run(&agent(&fake, [Decision::selected("Void invoice", 1.0)]).0, RunOptions::default()).unwrap();
    assert_eq!((outcome.reason, fake.names().len()), (Reason::ConfirmationRequired, 0));
}

#[test]
fn a_models_word_lifts_only_a_doubt() {
    for (effect, is_judged_harmless, runs) in [
        (Effect::Navigation, false, true),
        (Effect::Safe, false, true),
        (Effect::Write, false, false),
        (Effect::Write, true, true),
        (Effect::Consequential, true, false),
        (Effect::Guarded, true, false),
    ] {
        let target = Node { effect, ..node("button", "Go") };
        let executor = Executor {
            judge: Some(hook(move |_| is_judged_harmless)),
            ..Executor::new(Fake::showing(vec![target.clone()]))
        };
        let result = execute(&executor, &target, Command::Click, Leave::Harmless { judged_harmless: None });
        assert_eq!(result.is_ok(), runs, "{effect:?}");
    }
}

#[test]
fn a_key_is_not_harmless_because_its_field_is() {
    let field = Node { effect: Effect::Safe, ..node("textbox", "Note") };
    let executor = Executor { judge: Some(hook(|_| true)), ..Executor::new(Fake::showing(vec![field.clone()])) };
    let runs = |key: &&str| {
        execute(&executor, &field, Command::Key((*key).to_owned()), Leave::Harmless { judged_harmless: None }).is_ok()
    };
    let keys = [
        "a",
        "Shift+A",
        "Backspace",
        "Tab",
        "Enter",
        "Control+Enter",
        "Meta+s",
        "Alt+Tab",
        "F5",
        "Control+Shift+Delete",
    ];
    assert_eq!(keys.into_iter().filter(runs).collect::<Vec<_>>(), ["a", "Shift+A", "Backspace", "Tab"]);
}

type Trace = Rc<RefCell<Vec<String>>>;

struct Recording(Trace, Vec<Condition>);

impl Permit for Recording {
    fn preconditions(&self) -> &[Condition] {
        &self.1
    }

    fn begin(&mut self) {}

    fn follow(self: Box<Self>, entry: &LogEntry, settling: Settling) -> Settling {
        self.0.borrow_mut().push(format!("invoked {}", entry.target_id));
        settling
    }

    fn void(self: Box<Self>, cause: &ActionError) {
        self.0.borrow_mut().push(format!("void: {cause}"));
    }
}

#[test]
fn the_overseer_hears_of_every_action_whatever_its_leave() {
    let (fake, trace) = (Fake::settings(), Trace::default());
    let target = node("textbox", "Name");
    let overseeing = |verdict: Result<Vec<Condition>, ActionError>| {
        let trace = trace.clone();
        let overseer = hook(move |_| Ok(Some(Box::new(Recording(trace.clone(), verdict.clone()?)) as Box<dyn Permit>)));
        Executor { overseer: Some(overseer), ..Executor::new(fake.clone()) }
    };
    let leaves = || [Leave::Anything, Leave::Unmarked, Leave::Harmless { judged_harmless: Some(true) }];
    for leave in leaves() {
        let refusing = overseeing(Err(ActionError::AwaitingApproval));
        assert_eq!(execute(&refusing, &target, Command::Click, leave), Err(ActionError::AwaitingApproval));
    }
    execute(&overseeing(Ok(vec![Condition::absent("Dark")])), &target, Command::Click, Leave::Anything).unwrap_err();
    assert!(fake.names().is_empty());
    execute(&overseeing(Ok(Vec::new())), &target, Command::Click, Leave::Anything).unwrap();
    assert_eq!(*trace.borrow(), ["void: the control is stale: a precondition no longer holds", "invoked Name"]);
}

#[test]
fn a_yes_is_asked_before_the_overseer_records_anything() {
    let fake = Fake::settings();
    let overseer = Rc::new(|_| async { panic!("the user has said no") }.boxed_local());
    let mut agent = asking(agent(&fake, [select("Delete"), done()]).0, hook(|_| false));
    agent.executor.overseer = Some(overseer);
    assert_eq!(run(&agent, RunOptions::default()).unwrap().reason, Reason::Denied);
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Judged by what the user sees: each yes, and what then happens to the page.
    #[test]
    fn whatever_a_decider_says_a_no_is_final_and_nothing_is_deleted_without_a_yes(
        answers in prop::collection::vec((prop::sample::select(vec!["Dark", "Delete", "Name", "Home"]), any::<bool>()), 17),
        replies in prop::collection::vec(any::<bool>(), 17),
        policy in prop::sample::select(vec![ConfirmPolicy::Consequential, ConfirmPolicy::EveryWrite]),
    ) {
        let (fake, asked) = (Fake::settings(), Rc::new(RefCell::new(Vec::new())));
        let (page, questions) = (fake.clone(), asked.clone());
        let confirm = hook(move |question: Confirmation| {
            let reply = replies[questions.borrow().len()];
            questions.borrow_mut().push((page.names().len(), question.target.name, reply));
            reply
        });
        let decisions = answers.into_iter().map(|(name, vouches)| if vouches { select(name) } else { Decision::selected(name, 1.0) });
        let mut agent = asking(agent(&fake, decisions).0, confirm);
        agent.executor.policy = policy;
        run(&agent, RunOptions::default().max_steps(16)).unwrap();

        let (done, asked) = (fake.names(), asked.borrow());
        for (step, name, reply) in asked.iter() {
            prop_assert_eq!(done.get(*step), reply.then_some(name));
        }
        for (step, _) in done.iter().enumerate().filter(|(_, name)| *name == "Delete") {
            prop_assert!(asked.contains(&(step, "Delete".to_owned(), true)));
        }
    }
}
