use proptest::{prelude::*, test_runner::RngSeed};
use usher_core::{Conversation, Courtesy, Decision, Fill, Question, QuestionKind, Reading, Reason, Remark, Talk};

use crate::fake::{Fake, agent, asking, done, hook, node, say, select};

fn talk(talk: Talk) -> Decision {
    Decision { talk: Some(talk), ..Decision::default() }
}

fn fill(value: &str) -> Decision {
    Decision { fill: Some(Fill::Span(value.to_owned())), ..select("Name") }
}

#[test]
fn an_undo_leaves_what_was_changed_since_and_names_what_lasts() {
    let fake = Fake::settings();
    let answers = [select("Dark"), fill("Ada"), select("Delete"), done(), talk(Talk::Undo), talk(Talk::Undo)];
    let agent = asking(agent(&fake, answers).0, hook(|_| true));
    say(&agent, "turn on dark, call me Ada and delete it");
    fake.values.borrow_mut().insert("Name".to_owned(), "Grace".to_owned());

    let outcome = say(&agent, "undo");
    let Some(Remark::Undone(undone)) = outcome.remark else { panic!("{outcome:?}") };
    assert_eq!([undone.restored, undone.changed_since, undone.lasting], [["Dark"], ["Name"], ["Delete"]]);
    assert_eq!((outcome.reason, fake.values.borrow()["Name"].as_str()), (Reason::Abstained, "Grace"));
    assert_eq!(say(&agent, "undo").remark, Some(Remark::NothingToUndo));
}

#[test]
fn a_question_is_read_from_the_page_and_operates_nothing_whatever_the_decider_says() {
    let fake = Fake::settings();
    fake.values.borrow_mut().insert("Name".to_owned(), "Grace".to_owned());
    let asks = |topic: &str| Some(Question::new(QuestionKind::Value, topic));
    let answers = [
        Decision { question: asks("name"), ..Decision::default() },
        Decision { question: asks("night"), ..select("Dark") },
    ];
    let (agent, asked) = agent(&fake, answers);
    let Some(Remark::Answer(answer)) = say(&agent, "what is my name?").remark else { panic!() };
    assert_eq!(answer.reading, Reading::Value("Grace".to_owned()));
    assert_eq!((say(&agent, "is it night?").remark, fake.names().len()), (Some(Remark::NoAnswer), 0));
    assert!(!serde_json::to_string(&*asked.borrow()).unwrap().contains("Grace"));
}

#[test]
fn a_question_for_a_value_stands_for_one_message() {
    let asks = Decision { ask: Some("Name".to_owned()), ..Decision::default() };
    let (agent, asked) = agent(&Fake::settings(), [asks, talk(Talk::Courtesy(Courtesy::Thanks)), Decision::default()]);
    assert_eq!(say(&agent, "change my name").remark, Some(Remark::NeedsValue("Name".to_owned())));
    say(&agent, "thanks");
    say(&agent, "Ada");
    let awaited: Vec<_> =
        asked.borrow().iter().map(|request| request.referent.as_ref().map(|it| it.awaits_value)).collect();
    assert_eq!(awaited, [None, Some(true), Some(false)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Default::default() })]

    #[test]
    fn undoing_every_turn_restores_the_page_even_through_storage(turns in prop::collection::vec(prop::collection::vec(0..5_usize, 1..4), 1..5)) {
        // A run does not enter the same value twice in a row.
        let turns: Vec<Vec<usize>> = turns.into_iter().map(|mut turn| { turn.dedup(); turn }).collect();
        const STEPS: [&str; 5] = ["A", "B", "C", "Ada", "Bo"];
        let fake = Fake::showing(vec![node("switch", "A"), node("switch", "B"), node("switch", "C"), node("textbox", "Name")]);
        let before = fake.pages.borrow().clone();
        let step = |at: &usize| if *at < 3 { select(STEPS[*at]) } else { fill(STEPS[*at]) };
        let answers = turns.iter().flat_map(|turn| turn.iter().map(step).chain([done()])).chain(vec![talk(Talk::Undo); turns.len()]);
        let agent = asking(agent(&fake, answers).0, hook(|_| true));
        for goal in std::iter::repeat_n("Ada or Bo", turns.len()).chain(std::iter::repeat_n("undo", turns.len())) {
            prop_assert_eq!(say(&agent, goal).reason, Reason::Completed);
            let stored = serde_json::to_string(&*agent.conversation.borrow()).unwrap();
            agent.conversation.replace(serde_json::from_str::<Conversation>(&stored).unwrap());
        }
        prop_assert_eq!((&*fake.pages.borrow(), fake.values.borrow().get("Name").cloned().unwrap_or_default()), (&before, String::new()));
    }
}

#[test]
fn an_undo_that_names_a_change_puts_back_no_other() {
    let (fake, undo_of) = (Fake::settings(), |name: &str| talk(Talk::UndoOf(name.to_owned())));
    let answers = [select("Dark"), done(), fill("Ada"), done(), undo_of("currency"), undo_of("dark")];
    let agent = asking(agent(&fake, answers).0, hook(|_| true));
    say(&agent, "turn on dark");
    say(&agent, "call me Ada");
    assert_eq!(say(&agent, "undo the currency").remark, Some(Remark::NotFound("currency".to_owned())));
    let Some(Remark::Undone(undone)) = say(&agent, "undo the dark change").remark else { panic!() };
    assert_eq!((undone.restored, fake.values.borrow()["Name"].as_str()), (vec!["Dark".to_owned()], "Ada"));
}

#[test]
fn an_undo_finds_a_change_by_the_words_that_asked_for_it() {
    let fake = Fake::settings();
    let night = Decision { part: "use the night theme".to_owned(), ..select("Dark") };
    let (agent, _) = agent(&fake, [night, done(), talk(Talk::UndoOf("night theme".to_owned()))]);
    let agent = asking(agent, hook(|_| true));
    say(&agent, "use the night theme");
    let Some(Remark::Undone(undone)) = say(&agent, "undo the night theme").remark else { panic!() };
    assert_eq!(undone.restored, ["Dark"]);
}
