use futures::executor::block_on;
use usher_core::{ConfirmPolicy, Effect, MAX_LOG_ENTRIES, Node, RunOptions, Runtime, Status};

use crate::fake::{Fake, agent, done, hook, node, run, select};

#[test]
fn the_log_is_bounded() {
    let runtime = Runtime::new(Fake::settings());
    for _ in 0..MAX_LOG_ENTRIES + 5 {
        block_on(runtime.click("Dark"));
    }
    assert_eq!(runtime.action_log().len(), MAX_LOG_ENTRIES);
}

#[test]
fn a_path_id_does_not_come_to_mean_the_next_row() {
    let row = |record| Node { id: "node:0".to_owned(), record, ..node("button", "Archive") };
    let fake = Fake::showing(vec![row(1)]);
    let runtime = Runtime::new(fake.clone());
    runtime.inspect().unwrap();
    fake.change(|nodes| nodes[0] = row(2));
    assert_eq!((block_on(runtime.click("node:0")).status, fake.names().len()), (Status::Stale, 0));
}

#[test]
fn what_the_host_marked_needs_a_yes() {
    let fake = Fake::showing(vec![Node { effect: Effect::Guarded, ..node("button", "Go") }]);
    let asking = |answer| Runtime::new(fake.clone()).confirming(hook(move |_| answer), ConfirmPolicy::default());
    let statuses =
        [Runtime::new(fake.clone()), asking(false), asking(true)].map(|runtime| block_on(runtime.click("Go")).status);
    assert_eq!((statuses, fake.names().len()), ([Status::ConfirmationRequired, Status::Denied, Status::Completed], 1));
}

#[test]
fn a_run_replays_until_a_click_would_do_the_opposite() {
    let actions = run(&agent(&Fake::settings(), [select("Home"), select("Dark"), done()]).0, RunOptions::default())
        .unwrap()
        .actions;
    let runtime = Runtime::new(Fake::settings());
    assert!(block_on(runtime.replay(&actions)).completed);
    assert_eq!(block_on(runtime.replay(&actions)).stopped.map(|stop| stop.step), Some(1));
}

#[test]
fn a_recorded_confirmation_is_not_permission() {
    let confirmed = Runtime::new(Fake::settings()).confirming(hook(|_| true), ConfirmPolicy::default());
    let entry = block_on(confirmed.click("Delete"));
    let fake = Fake::settings();
    assert_eq!((block_on(Runtime::new(fake.clone()).replay(&[entry])).completed, fake.names().len()), (false, 0));
}
