use std::{cell::RefCell, rc::Rc};

use futures::{FutureExt, future::pending};
use usher_core::{
    Action, Agent, CancelToken, Command, Confirmation, Decision, Fill, Hook, Mode, Reason, RunError, RunEvent,
    RunOptions,
};

use crate::fake::{Fake, agent, asking, done, hook, node, run, select};

fn reason(agent: &Agent) -> Reason {
    run(agent, RunOptions::default()).unwrap().reason
}

#[test]
fn acts_until_the_decider_says_done() {
    let fake = Fake::settings();
    let (agent, asked) = agent(&fake, [select("Dark"), done()]);
    let outcome = run(&agent, RunOptions::default()).unwrap();
    assert_eq!((outcome.reason, fake.names()), (Reason::Completed, vec!["Dark".to_owned()]));
    assert_eq!(outcome.actions[0].observed().unwrap().changed.len(), 1);
    let last = &asked.borrow()[1];
    assert_eq!(
        (last.mode, &last.history[..], last.controls[0].checked),
        (Mode::Task, &["Invoked switch: Dark".to_owned()][..], Some(true))
    );
}

#[test]
fn below_the_threshold_nothing_happens() {
    for answer in [Decision::selected("Dark", 0.69), Decision::completed(0.69), Decision::default()] {
        let fake = Fake::settings();
        assert_eq!((reason(&agent(&fake, [answer]).0), fake.names().len()), (Reason::Abstained, 0));
    }
}

#[test]
fn the_model_is_not_called_at_the_cap_or_with_nothing_eligible() {
    let (capped, asked) = agent(&Fake::settings(), vec![select("Home"); 20]);
    assert_eq!((reason(&capped), asked.borrow().len()), (Reason::Limit, 12));
    let (fieldless, asked) = agent(&Fake::showing(vec![node("switch", "Dark")]), []);
    assert_eq!(
        (run(&fieldless, RunOptions::default().value("x")).unwrap().reason, asked.borrow().len()),
        (Reason::Abstained, 0)
    );
}

#[test]
fn the_cap_is_from_1_to_16() {
    for (cap, is_allowed) in [(0, false), (1, true), (16, true), (17, false)] {
        let result = run(&agent(&Fake::settings(), [done()]).0, RunOptions::default().max_steps(cap));
        assert_eq!(result.is_ok(), is_allowed, "{cap}");
    }
}

#[test]
fn a_failure_or_a_malformed_answer_is_an_error() {
    assert!(matches!(run(&agent(&Fake::settings(), []).0, RunOptions::default()), Err(RunError::Decider(_))));
    let invented = Decision { fill: Some(Fill::Span("Grace".to_owned())), ..select("Name") };
    for answer in [select("Nobody"), Decision::selected("Dark", 1.5), Decision::selected("Dark", f64::NAN), invented] {
        assert!(matches!(
            run(&agent(&Fake::settings(), [answer]).0, RunOptions::default()),
            Err(RunError::Malformed(_))
        ));
    }
}

#[test]
fn a_change_during_the_decision_makes_a_target_or_a_done_stale() {
    for answer in [select("Dark"), done()] {
        let fake = Fake::settings();
        let page = fake.clone();
        let decide = hook(move |_| {
            page.change(|nodes| nodes[0].state.checked = Some(true));
            Ok(answer.clone())
        });
        assert_eq!((reason(&Agent { decide, ..agent(&fake, []).0 }), fake.names().len()), (Reason::Stale, 0));
    }
}

#[test]
fn a_confirmation_is_for_the_target_that_was_shown() {
    let fake = Fake::settings();
    let page = fake.clone();
    let confirm = hook(move |_| {
        page.change(|nodes| nodes[1].handle = "another record".to_owned());
        true
    });
    assert_eq!((reason(&asking(agent(&fake, [select("Delete")]).0, confirm)), fake.names().len()), (Reason::Stale, 0));
}

#[test]
fn cancellation_ends_every_wait() {
    fn cancelling<In, Out: 'static>(token: &CancelToken) -> Hook<In, Out> {
        let token = token.clone();
        Rc::new(move |_| {
            token.cancel();
            pending().boxed_local()
        })
    }
    for wait in ["start", "decide", "present", "confirm", "settle"] {
        let fake = Rc::new(Fake { never_settles: true, pages: Fake::settings().pages.clone(), ..Fake::default() });
        let (token, mut agent) = (CancelToken::default(), asking(agent(&fake, [select("Delete")]).0, hook(|_| true)));
        let on_invocation = token.clone();
        match wait {
            "start" => token.cancel(),
            "decide" => agent.decide = cancelling(&token),
            "present" => agent.executor.show = Some(cancelling(&token)),
            "confirm" => agent.executor.confirm = Some(cancelling(&token)),
            _ => {
                agent.listener = Rc::new(move |event| {
                    matches!(event, RunEvent::Invoked(..)).then(|| on_invocation.cancel()).unwrap_or_default()
                })
            }
        }
        let outcome = run(&agent, RunOptions::default().cancel_on(token)).unwrap();
        let invoked = usize::from(wait == "settle");
        assert_eq!(
            (outcome.reason, outcome.actions.len(), fake.names().len()),
            (Reason::Cancelled, invoked, invoked),
            "{wait}"
        );
    }
}

#[test]
fn values_are_entered_and_never_sent() {
    let named = Decision { fill: Some(Fill::Named("name".to_owned())), ..select("Name") };
    let cases = [
        (RunOptions::default().value(""), select("Name"), "", Action::Fill),
        (RunOptions::default().value("Grace"), select("Name"), "Grace", Action::Fill),
        (RunOptions::default().named_value("name", "Grace"), named, "Grace", Action::Click),
    ];
    for (options, answer, value, action) in cases {
        let fake = Fake::settings();
        let (agent, asked) = agent(&fake, [answer, done()]);
        run(&agent, options).unwrap();
        assert_eq!(
            (&fake.performed.borrow()[0].1, asked.borrow()[0].action),
            (&Command::Fill(value.to_owned()), action)
        );
        assert!(!serde_json::to_string(&*asked.borrow()).unwrap().contains("Grace"));
    }
}

#[test]
fn a_stored_run_holds_none_of_the_hosts_values() {
    let named = Decision { fill: Some(Fill::Named("name".to_owned())), ..select("Name") };
    let fake = Fake::showing(vec![node("textbox", "Name"), node("button", "Greet Grace")]);
    let stored = Rc::new(RefCell::new(Vec::new()));
    let kept = stored.clone();
    let listener = Rc::new(move |event: RunEvent<'_>| {
        if let RunEvent::Invoked(_, progress) = event {
            kept.borrow_mut().push(serde_json::to_string(&progress.for_storage()).unwrap());
        }
    });
    let answers = [named, select("Greet Grace"), done(), select("Name"), done()];
    let agent = Agent { listener, ..agent(&fake, answers).0 };
    run(&agent, RunOptions::default().named_value("name", "Grace")).unwrap();
    run(&agent, RunOptions::default().value("Grace")).unwrap();
    assert!(
        matches!(&stored.borrow()[..], [_, second, of_a_fill] if second.contains("Greet …") && of_a_fill == "null")
    );
    assert!(!stored.borrow().concat().contains("Grace"));
}

#[test]
fn a_look_that_leads_back_to_the_same_screen_is_no_success() {
    let look = Decision { explore: Some("Home".to_owned()), ..Decision::default() };
    assert_eq!(reason(&agent(&Fake::settings(), [look, done()]).0), Reason::Abstained);
}

#[test]
fn a_delete_that_waits_for_a_second_press_is_not_done() {
    let fake = Fake::settings();
    let agrees_once = hook(|question: Confirmation| question.target.name == "Delete");
    let mut agent = asking(agent(&fake, [select("Delete"), done()]).0, agrees_once);
    let page = fake.clone();
    agent.listener = Rc::new(move |event| {
        if matches!(event, RunEvent::Invoked(..)) {
            page.change(|nodes| nodes[1].name = "Are you sure?".to_owned());
        }
    });
    let outcome = run(&agent, RunOptions::default()).unwrap();
    assert_eq!((outcome.reason, fake.names()), (Reason::Denied, vec!["Delete".to_owned()]));
}
