use std::{cell::RefCell, rc::Rc};

use futures::executor::block_on;
use usher_core::{Agent, Candidate, Decision, Memory, Reason, RunOptions, Start};

use crate::fake::{Fake, agent, done, link, node, run, select};

fn two_pages() -> Rc<Fake> {
    let page = |route: &str, own| (route.to_owned(), vec![link("Home", "/"), link("Settings", "/settings"), own]);
    Rc::new(Fake {
        pages: RefCell::new(vec![page("/", node("button", "Save")), page("/settings", node("switch", "Dark"))]),
        ..Fake::default()
    })
}

fn look_behind(name: &str) -> Decision {
    Decision { explore: Some(name.to_owned()), ..Decision::default() }
}

#[test]
fn the_map_outlives_the_page_and_travels_in_the_request() {
    let (first, _) = agent(&two_pages(), [select("Settings"), done()]);
    run(&first, RunOptions::default()).unwrap();
    let stored: Memory = serde_json::from_str(&serde_json::to_string(&*first.memory.borrow()).unwrap()).unwrap();

    let (second, asked) = agent(&two_pages(), [look_behind("Settings")]);
    let outcome = run(&Agent { memory: Rc::new(RefCell::new(stored)), ..second }, RunOptions::default()).unwrap();
    assert_eq!(asked.borrow()[0].controls[1].behind, ["Dark"]);
    assert!(outcome.actions.is_empty(), "a mapped place is not explored");
}

#[test]
fn only_navigation_is_explored() {
    for (target, visited) in [("Settings", 1), ("Save", 0)] {
        let fake = two_pages();
        let outcome =
            run(&agent(&fake, [look_behind(target), look_behind("Settings")]).0, RunOptions::default()).unwrap();
        assert_eq!((outcome.reason, fake.names().len()), (Reason::Abstained, visited));
    }
}

#[test]
fn a_pick_goes_on_with_the_run_and_is_remembered() {
    let fake = Fake::settings();
    let unsure = Decision {
        candidates: vec![Candidate { target: "Dark".to_owned(), probability: 0.4, fill: None }],
        ..Decision::default()
    };
    let (agent, asked) = agent(&fake, [unsure, done()]);
    let offer = run(&agent, RunOptions::default()).unwrap().offers.remove(0);
    let outcome = block_on(agent.run(Start::Pick(Box::new(offer)), RunOptions::default())).unwrap();
    assert_eq!((outcome.reason, fake.names()), (Reason::Completed, vec!["Dark".to_owned()]));
    assert_eq!(asked.borrow()[1].picks[0].control.name, "Dark");
    agent.memory.borrow_mut().forget_picks();
    assert!(agent.memory.borrow().picks().is_empty());
}
