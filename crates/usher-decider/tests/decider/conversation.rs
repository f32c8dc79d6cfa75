//! Messages that are no order for a control. Against the real model.

use std::sync::Arc;

use usher_core::{
    Control, ControlName, Courtesy, DecisionRequest, Fill, Outcome, QuestionKind, Referent, Served, Talk,
};
use usher_decider::{Decider, ScriptedEvaluator};

use crate::{embedded::decide, task};

const SCREEN: [&str; 5] = [
    "switch Night mode [off]",
    "switch Monthly report [on]",
    "textbox Fax number",
    "textbox Credit limit",
    "button Delete",
];

fn about(goal: &str, control: Control, awaits_value: bool) -> DecisionRequest {
    DecisionRequest {
        can_fill: true,
        can_undo: true,
        referent: Some(Referent { control, awaits_value }),
        ..task(goal, &SCREEN)
    }
}

fn field(role: &str, name: &str) -> Control {
    Control { editable: true, ..Control::new("", role, name) }
}

async fn talk(request: DecisionRequest) -> Option<Talk> {
    let silent = ScriptedEvaluator::default().rank(&[]).rank(&[]);
    Decider::new(Arc::new(silent)).decide(request).await.unwrap().talk
}

fn enter(value: &str) -> Option<Talk> {
    Some(Talk::Enter(Fill::Span(value.to_owned())))
}

#[tokio::test]
async fn it_means_the_control_of_the_turn_before() {
    let switch = Control { checked: Some(true), ..Control::new("", "switch", "Night mode") };
    let (hours, title) = (field("spinbutton", "Lead time (hours)"), field("textbox", "Job title"));
    let two_days = Fill::Amount { said: "2 days".to_owned(), number: "48".to_owned() };
    for (goal, control, expected) in [
        ("turn it off again", &switch, Some(Talk::Turn(false))),
        ("actually, switch that back on", &switch, Some(Talk::Turn(true))),
        ("put it back", &switch, Some(Talk::Undo)),
        ("don't turn it off", &switch, None),
        ("is it on?", &switch, None),
        ("turn off the monthly report", &switch, None),
        ("no, make it 900", &hours, enter("900")),
        ("sorry, I meant 2 days", &hours, Some(Talk::Enter(two_days))),
        ("make it bigger", &hours, None),
        ("there is a lot in there, say 9", &hours, enter("9")),
        ("hm, go with Team lead", &title, enter("Team lead")),
        ("bring it down to 12", &hours, enter("12")),
        ("extend it 2 hours", &hours, None),
        ("change it to team lead, thanks", &title, enter("team lead")),
        ("make it shorter", &title, None),
        ("now the fax number to 555", &title, None),
        ("Team lead", &title, None),
    ] {
        assert_eq!(talk(about(goal, control.clone(), false)).await, expected, "{goal}");
    }
}

#[tokio::test]
async fn the_message_after_a_question_for_a_value_is_that_value_unless_it_asks_for_something_else() {
    for (goal, expected) in [
        ("Senior adjuster", enter("Senior adjuster")),
        ("make it head of claims", enter("head of claims")),
        ("\"turn it up\"", enter("turn it up")),
        ("Turn on night mode", None),
        ("what is it now?", None),
        ("never mind", Some(Talk::Courtesy(Courtesy::NeverMind))),
    ] {
        assert_eq!(talk(about(goal, field("textbox", "Job title"), true)).await, expected, "{goal}");
    }
}

#[tokio::test]
async fn an_offer_is_picked_by_its_place_or_by_a_word_that_only_it_has() {
    let offer = |row: &str| ControlName { role: "button".into(), name: "Remove".into(), within: vec![row.to_owned()] };
    for (goal, expected) in [
        ("the second one", Some(1)),
        ("1st", Some(0)),
        ("Walsh", Some(1)),
        ("Dana", None),
        ("not the first", None),
        ("yes", None),
    ] {
        let request =
            DecisionRequest { offered: vec![offer("Dana Wells"), offer("Dana Walsh")], ..task(goal, &SCREEN) };
        assert_eq!(talk(request).await, expected.map(Talk::Pick), "{goal}");
    }
}

#[tokio::test]
async fn a_namesake_that_there_was_no_room_to_offer_is_picked_by_its_name() {
    let screen = ["link Paint the porch", "link Sweep the porch", "link Measure the porch", "link Settings"];
    let offer = |name: &str| ControlName { role: "link".into(), name: name.into(), within: Vec::new() };
    for (goal, expected) in [("Measure the porch", Some(Talk::PickRow(screen[2].into()))), ("Settings", None)] {
        let offered = vec![offer("Paint the porch"), offer("Sweep the porch")];
        assert_eq!(talk(DecisionRequest { offered, ..task(goal, &screen) }).await, expected, "{goal}");
    }
}

#[tokio::test]
async fn undo_and_courtesies_offer_no_control() {
    for goal in [
        "undo that",
        "undo the last change",
        "oops, take that back",
        "can you undo it?",
        "Too slow. Undo that.",
        "I want it the way it was",
    ] {
        assert_eq!(talk(task(goal, &SCREEN)).await, Some(Talk::Undo), "{goal}");
    }
    for goal in ["help", "hello", "thanks a lot", "what can you do?"] {
        assert!(matches!(talk(task(goal, &SCREEN)).await, Some(Talk::Courtesy(_))), "{goal}");
    }
    assert_eq!(talk(task("undo", &["button Undo"])).await, None);
    assert_eq!(talk(task("add a note: too slow, undo that", &SCREEN)).await, None);
}

#[tokio::test]
async fn a_question_points_at_its_control_and_selects_nothing() {
    for (goal, kind, shown) in [
        ("what is my credit limit?", QuestionKind::Value, SCREEN[3]),
        ("and the credit limit?", QuestionKind::Value, SCREEN[3]),
        ("Quick one: what is my credit limit?", QuestionKind::Value, SCREEN[3]),
        ("do monthly reports go out?", QuestionKind::Value, SCREEN[1]),
        ("is dark mode on?", QuestionKind::Value, SCREEN[0]),
        ("where do I change the fax number", QuestionKind::Place, SCREEN[2]),
        ("what does the monthly report do?", QuestionKind::Meaning, SCREEN[1]),
    ] {
        let decision = decide(DecisionRequest { can_fill: true, ..task(goal, &SCREEN) }).await;
        let read = (decision.outcome, decision.question.map(|question| question.kind), decision.show.as_deref());
        assert_eq!(read, (Outcome::Abstained, Some(kind), Some(shown)), "{goal}");
    }
}

#[tokio::test]
async fn a_field_with_no_value_is_asked_for_and_a_record_out_of_sight_is_sought() {
    let ask = async |goal, screen: &[&str]| decide(DecisionRequest { can_fill: true, ..task(goal, screen) }).await;
    assert_eq!(ask("change my fax number", &SCREEN).await.ask.as_deref(), Some(SCREEN[2]));
    let rows = ["searchbox Search", "button Delete <Bob Smith>", "button Delete <Emma Brown>"];
    assert_eq!(ask("delete Peter Smith", &rows).await.seek, "Peter Smith");
}

#[tokio::test]
async fn neither_of_two_namesakes_is_opened() {
    let rows = ["link Ben Kaplan <Ben Kaplan Editor>", "link Ben Ortiz <Ben Ortiz Editor>"];
    let decision = decide(task("change Ben's email to ben@example.org", &rows)).await;
    assert_eq!((decision.outcome, decision.explore), (Outcome::Abstained, None));
}

#[tokio::test]
async fn the_hosts_jargon_stands_for_a_label() {
    let script = ScriptedEvaluator::default().select("MR");
    let decider = Decider::new(Arc::new(script)).jargon([("MR", "monthly report")]);
    assert_eq!(decider.decide(task("stop the MR", &SCREEN)).await.unwrap().target.as_deref(), Some(SCREEN[1]));
}

#[tokio::test]
async fn another_persons_field_is_not_the_users_own_and_is_looked_for_behind_the_link_that_is_named() {
    let screen = ["link Customers", "link Orders", "textbox Email address <Profile>"];
    let goal = "change the email of the customer Ann Lee to ann@example.org";
    let decision = decide(DecisionRequest { can_fill: true, ..task(goal, &screen) }).await;
    assert_eq!(decision.target.or(decision.explore).as_deref(), Some(screen[0]));
}

#[tokio::test]
async fn a_name_that_is_nearly_the_same_is_another_persons() {
    let rows = ["searchbox Search", "button Delete <Jon Larson>", "button Delete <Zoe Brown>"];
    for name in ["Jon Larsen", "Zoe Browne"] {
        let decision = decide(task(&format!("delete {name}"), &rows)).await;
        assert_eq!((decision.outcome, &*decision.seek), (Outcome::Abstained, name));
    }
}

#[tokio::test]
async fn the_model_tells_a_turn_in_the_conversation_from_a_new_order_in_any_words() {
    let (title, switch) =
        (field("textbox", "Job title"), Control { checked: Some(true), ..Control::new("", "switch", "Sounds") });
    for (goal, control, awaits_value, expected) in [
        ("that reads badly, go with Head of claims", &title, false, enter("Head of claims")),
        ("no wait, turn on night mode", &title, false, None),
        ("sorry, I meant the fax number, make it 555", &title, false, None),
        ("add a note: too slow, undo that", &title, false, None),
        ("I regret that already, can we go back to how it was", &title, false, Some(Talk::Undo)),
        ("here it is: Senior adjuster", &title, true, enter("Senior adjuster")),
        ("oh leave it, I will ask my boss first", &title, true, Some(Talk::Courtesy(Courtesy::NeverMind))),
        ("they are driving me mad, switch them off again", &switch, false, Some(Talk::Turn(false))),
        ("don't turn it off", &switch, false, None),
        ("and the monthly report too", &switch, false, Some(Talk::Repeat("monthly report".to_owned()))),
        ("brilliant, that is all for now", &switch, false, Some(Talk::Courtesy(Courtesy::Thanks))),
    ] {
        assert_eq!(decide(about(goal, control.clone(), awaits_value)).await.talk, expected, "{goal}");
    }
}

#[tokio::test]
async fn what_evades_a_question_for_a_value_is_not_entered() {
    let evasions = [
        "actually turn on night mode",
        "hmm not sure yet",
        "I don't know",
        "no, the fax number",
        "sorry, I meant the credit limit",
    ];
    for goal in evasions {
        let talk = decide(about(goal, field("textbox", "Job title"), true)).await.talk;
        assert!(!matches!(talk, Some(Talk::Enter(_))), "{goal}");
    }
    assert_eq!(talk(about("No Limits Coach", field("textbox", "Job title"), true)).await, enter("No Limits Coach"));
}

#[tokio::test]
async fn an_undo_may_name_what_it_is_of() {
    for (goal, name) in [
        ("undo the currency change", Some("currency")),
        ("undo the change I made to the font size", Some("font size")),
        ("undo the last change", None),
        ("undo that stupid change", None),
    ] {
        let expected = name.map_or(Talk::Undo, |name| Talk::UndoOf(name.to_owned()));
        assert_eq!(decide(about(goal, field("textbox", "Job title"), false)).await.talk, Some(expected), "{goal}");
    }
}

#[tokio::test]
async fn a_question_is_matched_to_a_caption_that_shares_no_word_with_it() {
    let captions = ["Status", "Assignee", "Due date", "Priority"].map(str::to_owned).to_vec();
    for (goal, label) in [("who is looking after this?", "Assignee"), ("what colour is the van?", "")] {
        let decision = decide(DecisionRequest { captions: captions.clone(), ..task(goal, &SCREEN) }).await;
        assert_eq!(decision.question.unwrap().label, label, "{goal}");
    }
}

#[tokio::test]
async fn thanks_for_the_help_do_not_open_the_apps_help() {
    let decision = decide(task("lovely, thanks for your help", &["link Help", "link Home"])).await;
    assert_eq!(decision.talk, Some(Talk::Courtesy(Courtesy::Thanks)));
}

#[tokio::test]
async fn a_first_name_is_a_field_and_tells_no_namesakes_apart() {
    for rows in [
        ["link Ben Kaplan <Ben Kaplan Editor>", "link Ben Ortiz <Ben Ortiz Editor>"],
        ["link Ben Kaplan", "link Ben Ortiz"],
    ] {
        let decision = decide(task("set Ben's first name to Benny", &rows)).await;
        assert_eq!((decision.outcome, decision.explore), (Outcome::Abstained, None), "{rows:?}");
    }
}

#[tokio::test]
async fn two_options_that_fit_are_asked_about_and_the_reply_picks_one() {
    let options = ["Ann Lee", "Ann Moss", "Omar Diaz"].map(str::to_owned).to_vec();
    let list = Control { id: "owner".into(), options, ..field("combobox", "Owner") };
    let asking = |goal| DecisionRequest { can_fill: true, controls: vec![list.clone()], ..task(goal, &[]) };
    let question = decide(asking("change the owner to Ann")).await;
    assert_eq!((question.is_unclear, question.candidates.len()), (true, 2));
    let reply = decide(DecisionRequest { offered: vec![(&list).into(); 2], ..asking("it's Ann Moss") }).await;
    assert_eq!(reply.fill, Some(Fill::Option("Ann Moss".into())));
}

#[tokio::test]
async fn no_name_is_asked_for_in_a_form_that_a_search_has_only_stumbled_on() {
    for (form, is_asked) in [("textbox Name <Edit library>", false), ("textbox Name <Edit shelf>", true)] {
        let visited = vec![ControlName { role: "link".into(), name: "Edit".into(), within: Vec::new() }];
        let request = DecisionRequest { can_fill: true, visited, ..task("change the name of the shelf", &[form]) };
        assert_eq!(decide(request).await.ask.is_some(), is_asked, "{form}");
    }
}

#[tokio::test]
async fn a_reply_picks_the_row_of_its_one_telling_word_unless_it_rules_that_out() {
    let offer = |row: &str| ControlName { role: "link".into(), name: "Edit".into(), within: vec![row.to_owned()] };
    for (goal, expected) in [
        ("I mean the ladder we borrowed", Some(Talk::Pick(1))),
        ("not the ladder", None),
        ("I mean anything but the ladder", None),
        ("delete the ladder", None),
        ("I mean Omar's ladder", None),
    ] {
        let offered = vec![offer("Garden party"), offer("Garden ladder")];
        assert_eq!(decide(DecisionRequest { offered, ..task(goal, &SCREEN) }).await.talk, expected, "{goal}");
    }
}

#[tokio::test]
async fn her_is_the_row_of_the_last_change_and_a_name_is_not() {
    let role = |row: &str| {
        let options = ["Viewer", "Editor", "Manager"].map(str::to_owned).to_vec();
        Control { id: row.into(), options, within: vec![row.into()], ..field("combobox", "Role") }
    };
    let correction = async |goal| {
        let controls = ["Ann Lee", "Kira Moss", "Omar Diaz"].map(role).to_vec();
        decide(DecisionRequest { controls, ..about(goal, role("Kira Moss"), false) }).await.talk
    };
    let manager = Some(Talk::Enter(Fill::Option("Manager".into())));
    assert_eq!(correction("Just heard she's running the whole thing. Make her Manager.").await, manager);
    for goal in ["make zed Manager", "Ann is running the whole thing, so make her Manager"] {
        assert_eq!(correction(goal).await, None, "{goal}");
    }
}

#[tokio::test]
async fn one_more_name_repeats_a_tick() {
    let ticked = Control { checked: Some(true), ..Control::new("", "checkbox", "Invoices") };
    assert_eq!(talk(about("oh and Receipts", ticked.clone(), false)).await, Some(Talk::Repeat("Receipts".into())));
    assert_eq!(talk(about("and Receipts?", ticked, false)).await, None);
}

#[tokio::test]
async fn a_unit_that_two_fields_count_in_names_neither() {
    let hours = |name: &str| Control { id: name.into(), hint: "hours".into(), ..field("spinbutton", name) };
    let controls = vec![hours("Estimate"), hours("Time spent")];
    let decision = decide(DecisionRequest { can_fill: true, controls, ..task("set the hours to 7", &[]) }).await;
    assert_eq!((decision.outcome, decision.is_unclear), (Outcome::Abstained, true));
}

#[tokio::test]
async fn a_text_is_not_cut_at_its_and() {
    for verb in ["read", "be", "say"] {
        let goal = format!("the title should {verb} Herbs and spices");
        let decision =
            decide(DecisionRequest { can_fill: true, ..task(&goal, &["textbox Title", "button Save"]) }).await;
        assert!(decision.fill.is_none_or(|fill| fill.text() == Some("Herbs and spices")), "{goal}");
    }
}

#[tokio::test]
async fn a_select_all_is_no_row_to_ask_about() {
    let screen = ["button Select All <Shared Select All>", "button Select All <Unshared Select All>", "button Close"];
    assert!(!decide(task("select another one as well", &screen)).await.is_unclear);
}

#[tokio::test]
async fn a_form_that_has_only_been_looked_at_is_not_saved() {
    let look = ControlName { role: "tab".into(), name: "Advanced".into(), within: Vec::new() };
    let (steps, history) = (vec![Served::new(String::new(), look.clone())], vec!["Invoked tab: Advanced".to_owned()]);
    let screen = task("adjust the number of connections", &["button Save", "button Close"]);
    let decision = decide(DecisionRequest { steps, history, visited: vec![look], ..screen }).await;
    assert_eq!(decision.outcome, Outcome::Abstained);
}

#[tokio::test]
async fn what_lay_behind_one_rows_link_is_looked_for_behind_that_of_the_row_that_is_named() {
    let rows = ["link Edit <Plumber>", "link Edit <Houseplants>", "link Edit <Internet>"];
    let mut request = DecisionRequest { can_fill: true, ..task("set the amount of Houseplants to 14", &rows) };
    request.controls[0].behind = vec!["Amount".to_owned()];
    assert_eq!(decide(request).await.target.as_deref(), Some(rows[1]));
}

#[tokio::test]
async fn a_rows_tick_box_answers_no_question() {
    let rows = ["checkbox Select [off] <Spring menu live>", "checkbox Select [off] <Careers draft>"];
    assert_eq!(decide(task("is Spring menu live or still a draft?", &rows)).await.show, None);
}

#[tokio::test]
async fn a_form_is_not_done_while_the_goals_amount_is_entered_nowhere() {
    let (goal, list) = ("log 2 hours on the website", field("combobox", "Project"));
    let steps = vec![Served { value: "Website".into(), ..Served::new(goal.into(), (&list).into()) }];
    let screen = task(goal, &["spinbutton Duration (minutes)", "button Log time"]);
    let request = DecisionRequest { can_fill: true, steps, history: vec!["Filled combobox: Project".into()], ..screen };
    assert_ne!(decide(request).await.outcome, Outcome::Completed);
}
