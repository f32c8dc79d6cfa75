use proptest::{prelude::*, test_runner::RngSeed};
use usher_core::{Command, Decision, Deed, Lesson, LessonStep, Node, Reason, Remark, Surface};

use crate::fake::{Fake, agent, asking, hook, node, say};

fn in_row(name: &str, row: &str) -> Node {
    let id = format!("{name} {row}");
    Node { within: vec![row.to_owned()], handle: id.clone(), id, ..node("button", name) }
}

fn rows() -> Vec<Node> {
    vec![
        in_row("Flag", "Ann Lee Leeds"),
        in_row("Flag", "Bob Smith York"),
        in_row("Flag", "Bob Moss Hull"),
        node("textbox", "Why"),
    ]
}

fn taught(request: &str, reason: &str) -> Lesson {
    let frame = Fake::showing(rows()).observe().unwrap();
    let steps = [(0, Deed::Press), (3, Deed::Enter(reason.to_owned()))];
    Lesson::learn(request, steps.map(|(at, deed)| LessonStep::new(&frame.nodes[at], &frame, deed)).into()).unwrap()
}

#[test]
fn a_lesson_is_replayed_with_the_new_requests_record_and_value_on_another_layout() {
    let lesson = taught("escalate Ann Lee because of late papers", "late papers");
    assert_eq!(lesson.request(), "escalate {0} because of {1}");
    let fake = Fake::showing(rows().into_iter().rev().collect());
    let mut agent = asking(
        agent(&fake, []).0,
        hook(|question: usher_core::Confirmation| question.target.within != ["Ann Lee Leeds"]),
    );
    agent.lessons = vec![serde_json::from_value(serde_json::to_value(lesson).unwrap()).unwrap()];

    assert_eq!(say(&agent, "please escalate bob moss because of a {1} flood").reason, Reason::Completed);
    assert_eq!(fake.performed.borrow()[1].1, Command::Fill("a {1} flood".to_owned()));
    assert_eq!(say(&agent, "escalate Ann Lee because of hail").reason, Reason::Denied);
    assert_eq!(say(&agent, "escalate Bob because of hail").remark, Some(Remark::Which));
    assert_eq!(say(&agent, "escalate Cy Dunn because of hail").remark, Some(Remark::NotFound("Cy Dunn".to_owned())));
    assert_eq!(fake.names().len(), 2);
}

#[test]
fn another_request_goes_to_the_decider() {
    let (mut agent, asked) = agent(&Fake::showing(rows()), [Decision::default()]);
    agent.lessons = vec![taught("escalate Ann Lee because of late papers", "late papers")];
    say(&agent, "don't escalate Bob Moss because of hail");
    assert_eq!(asked.borrow().len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_request_makes_a_lesson_panic(request in "(Ann|é|İ|\\{0?\\}?|the|x| |,){1,12}", value in "[xéİ{} ]{0,3}", goal in "(Bob|é|İ|\\{|the|x| ){0,8}x") {
        let mut agent = agent(&Fake::showing(rows()), [Decision::default()]).0;
        agent.lessons = vec![taught(&request, &value)];
        prop_assert_ne!(say(&agent, &goal).reason, Reason::Completed);
    }
}
