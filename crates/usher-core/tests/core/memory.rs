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

    let (second, asked) = agent(&two_pages(), [Decision::default()]);
    run(&Agent { memory: Rc::new(RefCell::new(stored)), ..second }, RunOptions::default()).unwrap();
    assert_eq!(asked.borrow()[0].controls[1].behind, ["Dark"]);
}

#[test]
fn only_navigation_is_explored() {
    for (target, visited) in [("Settings", 1), ("Save", 0)] {
        let fake = two_pages();
        let outcome = run(&agent(&fake, [look_behind(target), look_behind(target)]).0, RunOptions::default()).unwrap();
        assert_eq!((outcome.reason, fake.names().len()), (Reason::Abstained, visited));
    }
}

#[test]
fn a_pick_goes_on_with_the_run_and_is_remembered() {
    let fake = Fake::settings();
    let unsure = Decision {
        candidates: vec![Candidate { target: "Dark".to_owned(), probability: 0.4, fill: None }],
        harmless: vec!["Dark".to_owned()],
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

#[test]
fn the_map_tells_queries_apart_without_keeping_them() {
    let page =
        |route: &str, own| (route.to_owned(), vec![link("Mine", "/?token=a1"), link("Team", "/?token=b2#x9"), own]);
    let pages =
        vec![page("/?token=a1", node("button", "Mail ada@example.com")), page("/?token=b2#x9", node("switch", "Dark"))];
    let (agent, asked) =
        agent(&Rc::new(Fake { pages: RefCell::new(pages), ..Fake::default() }), [select("Team"), done()]);
    run(&agent, RunOptions::default()).unwrap();
    assert_eq!(asked.borrow()[1].controls[0].behind, ["Mail …"]);
    let stored = serde_json::to_string(&*agent.memory.borrow()).unwrap();
    assert!(["token", "x9", "ada@"].iter().all(|private| !stored.contains(private)), "{stored}");
}

#[test]
fn a_map_of_the_first_format_still_knows_what_lies_behind_a_query_and_a_tab() {
    let stored = serde_json::json!({"picks": [], "places": [
        {"key": "/list?page=2", "signs": [{"name": "More", "to": "/list?page=2#tab:More"}]},
        {"key": "/list?page=2#tab:More", "signs": [{"name": "Archive"}]},
    ]});
    let memory = serde_json::from_value::<Memory>(stored).unwrap().migrated();
    assert_eq!(memory.clone().migrated(), memory);
    let (agent, asked) = agent(&Fake::showing(vec![link("Next", "/list?page=2")]), [done()]);
    run(&Agent { memory: Rc::new(RefCell::new(memory)), ..agent }, RunOptions::default()).unwrap();
    assert_eq!(asked.borrow()[0].controls[0].behind, ["More", "Archive"]);
}

#[test]
fn a_record_that_the_search_has_left_behind_is_no_longer_told_of() {
    let fake = Fake::showing(["Ann", "Groups", "Users", "Sort"].map(|name| link(name, "/")).into());
    let answers =
        [select("Ann"), look_behind("Groups"), look_behind("Users"), look_behind("Sort"), Decision::default()];
    let (agent, asked) = agent(&fake, answers);
    run(&agent, RunOptions::default()).unwrap();
    let told = |at: usize| asked.borrow()[at].steps.iter().map(|step| step.control.name.clone()).collect::<Vec<_>>();
    assert_eq!(told(3), ["Ann", "Groups", "Users"]);
    assert_eq!(told(4), ["Users", "Sort"]);
}

#[test]
fn a_search_does_not_follow_a_link_back_to_where_it_has_looked() {
    let page = |route: &str| (route.to_owned(), vec![link("Home", "/"), link("Team", "/team"), link("Plan", "/plan")]);
    let fake = Rc::new(Fake { pages: RefCell::new(["/", "/team", "/plan"].map(page).into()), ..Fake::default() });
    let (agent, _) = agent(&fake, [look_behind("Team"), look_behind("Home"), look_behind("Plan"), Decision::default()]);
    let actions = run(&agent, RunOptions::default()).unwrap().actions;
    assert_eq!(
        actions.iter().filter_map(|action| Some(action.target.as_ref()?.label())).collect::<Vec<_>>(),
        ["Team", "Plan"]
    );
}
