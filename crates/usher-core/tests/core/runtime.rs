use std::rc::Rc;

use futures::executor::block_on;
use usher_core::{Effect, Executor, MAX_LOG_ENTRIES, Node, RunOptions, Runtime, Status};

use crate::fake::{Fake, agent, done, hook, node, run, select};

fn trusting(fake: &Rc<Fake>) -> Runtime {
    Runtime::new(Executor::new(fake.clone()))
}

fn answering(fake: &Rc<Fake>, answer: bool) -> Runtime {
    Runtime::new(Executor { confirm: Some(hook(move |_| answer)), ..Executor::new(fake.clone()) })
}

#[test]
fn a_command_is_sent_by_the_call_itself() {
    let fake = Fake::settings();
    let _unawaited = trusting(&fake).click("Dark");
    assert_eq!(fake.names(), ["Dark"]);
}

#[test]
fn the_log_is_bounded() {
    let runtime = trusting(&Fake::settings());
    for _ in 0..MAX_LOG_ENTRIES + 5 {
        block_on(runtime.click("Dark"));
    }
    assert_eq!(runtime.action_log().len(), MAX_LOG_ENTRIES);
}

#[test]
fn a_path_id_does_not_come_to_mean_the_next_row() {
    let row = |record| Node { id: "node:0".to_owned(), record, ..node("button", "Archive") };
    let fake = Fake::showing(vec![row(1)]);
    let runtime = trusting(&fake);
    runtime.inspect().unwrap();
    fake.change(|nodes| nodes[0] = row(2));
    assert_eq!((block_on(runtime.click("node:0")).status, fake.names().len()), (Status::Stale, 0));
}

#[test]
fn what_the_host_marked_needs_a_yes() {
    let fake = Fake::showing(vec![Node { effect: Effect::Guarded, ..node("button", "Go") }]);
    let asking = |answer| answering(&fake, answer);
    let statuses = [trusting(&fake), asking(false), asking(true)].map(|runtime| block_on(runtime.click("Go")).status);
    assert_eq!((statuses, fake.names().len()), ([Status::ConfirmationRequired, Status::Denied, Status::Completed], 1));
}

#[test]
fn a_run_replays_until_a_click_would_do_the_opposite() {
    let actions = run(&agent(&Fake::settings(), [select("Home"), select("Dark"), done()]).0, RunOptions::default())
        .unwrap()
        .actions;
    let runtime = trusting(&Fake::settings());
    assert!(block_on(runtime.replay(&actions)).completed);
    assert_eq!(block_on(runtime.replay(&actions)).stopped.map(|stop| stop.step), Some(1));
}

#[test]
fn a_recorded_confirmation_is_not_permission() {
    let confirmed = answering(&Fake::settings(), true);
    let entry = block_on(confirmed.click("Delete"));
    let fake = Fake::settings();
    assert_eq!((block_on(trusting(&fake).replay(&[entry])).completed, fake.names().len()), (false, 0));
}
