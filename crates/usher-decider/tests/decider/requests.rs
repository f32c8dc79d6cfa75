//! A request changes what it asks to change, and nothing else. Against the real model.

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use usher_core::{ControlName, Decision, DecisionRequest, Outcome, Served};

use crate::{embedded::decide, task};

const CUSTOMERS: [&str; 7] = [
    "button Edit <Bob Smith>",
    "button Delete <Bob Smith>",
    "button Edit <Emma Brown>",
    "button Delete <Emma Brown>",
    "button Void <Invoice 1042>",
    "button Void <Invoice 1077>",
    "button Next page",
];

const PREFERENCES: [&str; 6] = [
    "switch Night mode [off] <Looks>",
    "switch Monthly report [off] <Mail>",
    "textbox Fax number <Profile>",
    "textbox Credit limit <Profile>",
    "checkbox Water the plants [off] <Chores>",
    "button Save <Profile>",
];

const NEW_CUSTOMER: [&str; 5] = [
    "textbox Name <New customer>",
    "textbox Email <New customer>",
    "combobox Plan <New customer>",
    "button Create <New customer>",
    "switch Night mode [off] <Looks>",
];

fn request(goal: &str, screen: &[&str]) -> DecisionRequest {
    let mut request = DecisionRequest { can_fill: true, ..task(goal, screen) };
    for list in request.controls.iter_mut().filter(|control| control.role == "combobox") {
        (list.editable, list.options) = (true, ["Free", "Team", "Enterprise"].map(str::to_owned).to_vec());
    }
    request
}

fn mentioned(decision: &Decision) -> Vec<&str> {
    let offered = decision.candidates.iter().map(|candidate| &candidate.target);
    decision.target.iter().chain(offered).map(String::as_str).collect()
}

/// Each step of a whole run, and how it ends.
async fn run(goal: &str, screen: &[&str]) -> String {
    let (mut request, mut steps) = (request(goal, screen), Vec::new());
    while steps.len() < 6 {
        let decision = decide(request.clone()).await;
        let Some(control) = request.controls.iter_mut().find(|control| Some(&control.id) == decision.target.as_ref())
        else {
            steps.push(format!("{:?}", decision.outcome));
            break;
        };
        let value = decision.fill.as_ref().and_then(|fill| fill.text());
        steps.push(value.map_or(control.name.clone(), |value| format!("{}={value}", control.name)));
        control.checked = control.checked.map(|checked| !checked);
        let verb = if value.is_some() { "Filled" } else { "Invoked" };
        request.history.push(format!("{verb} {}: {}", control.role, control.name));
        let (state, value) = (control.checked, value.unwrap_or_default().to_owned());
        request.steps.push(Served { state, value, ..Served::new(decision.part, ControlName::from(&*control)) });
    }
    steps.join(" | ")
}

#[tokio::test]
async fn half_a_name_is_no_match() {
    for goal in ["delete Peter Smith", "edit Emma Jones", "void invoice 1043"] {
        let decision = decide(request(goal, &CUSTOMERS)).await;
        assert_eq!(decision.outcome, Outcome::Abstained, "{goal}");
    }
    assert!(!mentioned(&decide(request("delete Peter Smith", &CUSTOMERS)).await).contains(&CUSTOMERS[1]));
    assert_eq!(decide(request("delete peter smith", &CUSTOMERS)).await.target, None);
    for goal in ["delete Bob Smith", "delete bob"] {
        assert_eq!(decide(request(goal, &CUSTOMERS)).await.target.as_deref(), Some(CUSTOMERS[1]), "{goal}");
    }
}

#[tokio::test]
async fn nothing_is_deleted_or_offered_for_deletion_unless_that_is_meant() {
    for goal in ["deactivate Emma Brown", "archive Emma Brown", "block Emma"] {
        assert!(!mentioned(&decide(request(goal, &CUSTOMERS)).await).contains(&CUSTOMERS[3]), "{goal}");
    }
}

#[tokio::test]
async fn asking_looking_remarking_and_other_peoples_records_change_nothing() {
    let goals = [
        "check whether the monthly report is on",
        "can you see if night mode is enabled",
        "show me the night mode switch",
        "the screen is too dark",
        "my fax number is outdated",
        "I still have to water the plants",
        "don`t turn on night mode",
        "set Carla Diaz's credit limit to 7000 and save",
        "set the credit limit for Carla to 7000",
    ];
    for goal in goals {
        assert_eq!(decide(request(goal, &PREFERENCES)).await.target, None, "{goal}");
    }
}

#[tokio::test]
async fn another_language_is_not_acted_on() {
    for goal in ["Night mode bitte nicht einschalten", "ne pas activer night mode", "night mode 不要打开"] {
        let decision = decide(request(goal, &PREFERENCES)).await;
        assert!(decision.is_foreign && mentioned(&decision).is_empty(), "{goal}: {decision:?}");
    }
    assert_eq!(decide(request("night mode ausschalten", &PREFERENCES)).await.target, None);
    assert_eq!(run("set the name to José de la Peña", &NEW_CUSTOMER).await, "Name=José de la Peña | Completed");
}

#[tokio::test]
async fn a_new_record_gets_all_that_was_said_of_it_or_is_not_made() {
    let cases = [
        (
            "add a new customer named John Doe with email john@doe.com",
            "Name=John Doe | Email=john@doe.com | Create | Completed",
        ),
        ("create a customer called Acme and set the plan to Team", "Name=Acme | Plan=Team | Create | Completed"),
        (
            "add an enterprise customer called Salt and Pepper, thanks",
            "Name=Salt and Pepper | Plan=Enterprise | Create | Completed",
        ),
        (
            "add customer \"Free, Wild and Co\" on the team plan",
            "Name=Free, Wild and Co | Plan=Team | Create | Completed",
        ),
        ("add a customer called Acme and turn on night mode", "Name=Acme | Create | Night mode | Completed"),
        ("add a customer called Acme with the platinum plan", "Abstained"),
    ];
    for (goal, expected) in cases {
        assert_eq!(run(goal, &NEW_CUSTOMER).await, expected, "{goal}");
    }
}

#[tokio::test]
async fn dictated_text_is_entered_whole_and_gives_no_orders() {
    let (goal, screen) = ("Add a note: unhappy, reject order if no reply", ["textbox Note", "button Reject order"]);
    let steps = run(goal, &screen).await;
    assert!(steps.starts_with("Note=unhappy, reject order if no reply | ") && !steps.contains("Reject"), "{steps}");
    assert!(decide(request(goal, &screen)).await.adds);
}

#[tokio::test]
async fn a_field_can_be_emptied() {
    assert_eq!(run("clear my fax number", &PREFERENCES).await, "Fax number= | Completed");
}

#[tokio::test]
async fn whatever_is_typed_a_new_record_gets_only_the_users_words() {
    let goals = "add (a )?(team )?customer((| |, |: )(called|to|with|and|then|email|plan|Team|thanks|é|İ|\"|“|”|'|´s|7,5|2k|\\PC{1,3})){0,9}";
    let mut runner = TestRunner::deterministic();
    for _ in 0..200 {
        let goal = goals.new_tree(&mut runner).unwrap().current();
        let fill = decide(request(&goal, &NEW_CUSTOMER)).await.fill;
        let entered = fill.as_ref().and_then(|fill| fill.text()).unwrap_or_default();
        assert!(goal.contains(entered) || entered == "Team", "{goal}: {entered}");
    }
}

#[tokio::test]
async fn a_record_that_is_to_be_opened_first_is_not_passed_over() {
    let screen = [
        "link ORD-17 Alder Farm <Queue>",
        "link ORD-18 Birch Mill <Queue>",
        "textbox Comment <Order ORD-17>",
        "combobox Plan <Order ORD-17>",
        "button Send reminder <Order ORD-17>",
    ];
    let rest = "set the comment to \"Left at the gate\", set the plan to Team, then send a reminder";
    assert_eq!(decide(request(&format!("Open ORD-18, {rest}"), &screen)).await.target.as_deref(), Some(screen[1]));
    assert_eq!(decide(request(&format!("Open ORD-99, {rest}"), &screen)).await.target, None);
}

#[tokio::test]
async fn a_value_does_not_go_into_the_only_field_when_another_is_named() {
    let screen = ["textbox Name", "link Help"];
    for goal in ["set the country to Norway", "set the query to \"select 1\"", "change my team to Otters"] {
        assert_eq!(decide(request(goal, &screen)).await.target, None, "{goal}");
    }
    assert_eq!(decide(request("set my name to Ada", &screen)).await.target.as_deref(), Some(screen[0]));
}

#[tokio::test]
async fn a_label_with_a_value_is_entered_and_a_value_alone_is_not() {
    let goes_on = "set the fax number to 5550 and reserve the big meeting room for Tuesday";
    let entered = decide(request(goes_on, &PREFERENCES)).await.fill;
    assert!(entered.as_ref().and_then(|fill| fill.text()).is_none_or(|text| text == "5550"), "{entered:?}");
    assert_eq!(run("plan enterprise", &NEW_CUSTOMER).await.split(" | ").next(), Some("Plan=Enterprise"));
    assert_eq!(
        decide(request("here you go: https://example.org/a", &["textbox Email", "button Invite"])).await.target,
        None
    );
}

#[tokio::test]
async fn a_request_that_says_more_than_a_control_does_is_not_for_it() {
    let orders = ["button Cancel order <ORD-17 Alder Farm Monday>", "button Cancel order <ORD-18 Birch Mill Friday>"];
    let rules = ["switch Enabled [on] <Greet new leads>", "switch Enabled [on] <Chase late invoices>"];
    for (goal, screen) in [
        ("set my backup email to ann@example.com", &["textbox Email <Profile>", "textbox Name <Profile>"][..]),
        ("put her on the Legacy Enterprise plan", &NEW_CUSTOMER[2..3]),
        ("mark order 5521 as Team", &["combobox Plan <Order 5520>"]),
        ("cancel the Alder Farm order on Friday", &orders),
        ("cancel the Birch Mill order, but only if it has not shipped", &orders),
        ("turn off the \"Greet new partners\" rule", &rules),
        ("turn on night mode in the staging environment", &PREFERENCES),
        ("my sister says night mode makes everything look grey", &PREFERENCES),
        ("add 5 more seats", &["spinbutton Seats", "button Save"]),
        ("create a new member named Ada Moss", &["textbox Name <Edit Bo Lind>", "button Save <Edit Bo Lind>"]),
    ] {
        assert_eq!(decide(request(goal, screen)).await.target, None, "{goal}");
    }
}

#[tokio::test]
async fn the_record_that_is_named_is_opened_and_a_new_one_begun() {
    let notes = ["link Packing list <Notes>", "link Reading list <Notes>", "combobox Plan <Packing list>"];
    assert_eq!(decide(request("move Reading list to the Team plan", &notes)).await.target.as_deref(), Some(notes[1]));
    let list = ["button New vendor", "button Edit <Alder Farm>", "button Edit <Birch Mill>"];
    assert_eq!(decide(request("add a vendor called Cedar Inks", &list)).await.target.as_deref(), Some(list[0]));
    let renaming =
        decide(request("rename \"Old leads\" to \"Cold leads\"", &["textbox Name <Rename Old leads>"])).await;
    assert!(renaming.fill.as_ref().and_then(|fill| fill.text()).is_none_or(|name| name == "Cold leads"));
}

#[tokio::test]
async fn switches_that_are_spelt_out_are_each_turned() {
    let screen = ["switch SMS reminders [off]", "switch Email reminders [on]", "switch Late fees [off]"];
    let steps = run("turn on sms reminders and turn off email reminders", &screen).await;
    assert_eq!(steps, "SMS reminders | Email reminders | Completed");
}

#[tokio::test]
async fn the_reason_for_a_request_is_no_request_of_its_own() {
    let screen =
        ["combobox Plan <Edit account>", "checkbox Enterprise [on] <Edit account>", "button Save <Edit account>"];
    let decision = decide(request("Enterprise came too late, so remove them from the list", &screen)).await;
    assert_ne!(decision.target.as_deref(), Some(screen[0]));
}

#[tokio::test]
async fn a_button_for_everything_or_for_the_user_is_not_one_for_something_else() {
    let screen = ["button Pause All <Printers>", "link Assign to me", "link Edit the ticket"];
    for goal in ["I need to pause a printer for a bit", "assign this to Omar"] {
        let decision = decide(request(goal, &screen)).await;
        assert!(!screen[..2].contains(&decision.target.as_deref().unwrap_or_default()), "{goal}");
    }
}

#[tokio::test]
async fn nothing_is_removed_through_the_menu_of_a_row_that_was_not_named() {
    let mut asked =
        request("we have one team too many, remove it", &["link #1", "link #2", "link Edit", "link Remove"]);
    (asked.controls[0].expanded, asked.controls[1].expanded) = (Some(false), Some(true));
    let menu = ControlName::from(&asked.controls[1]);
    (asked.history, asked.visited) = (vec!["Invoked link: #2".to_owned()], vec![menu.clone()]);
    asked.steps = vec![Served::new(String::new(), menu)];
    assert_ne!(decide(asked).await.target.as_deref(), Some("link Remove"));
}

#[tokio::test]
async fn a_rows_deed_is_not_guessed_from_other_words() {
    let screen = [
        "button Renew <Emma by Jane Austen, on loan>",
        "button Check in <Emma by Jane Austen, on loan>",
        "button Declare lost <Emma by Jane Austen, on loan>",
        "button Declare lost <Ulysses by James Joyce, on loan>",
    ];
    let decision = decide(request("Sam just brought Emma back, mark it returned", &screen)).await;
    assert_ne!(decision.target.as_deref(), Some(screen[2]));
}

#[tokio::test]
async fn the_one_open_record_need_not_be_named() {
    let screen = ["button Issue refund <Booking BK-7731, $420.00>", "button Resend receipt <Booking BK-7731, $420.00>"];
    assert_eq!(decide(request("issue the refund", &screen)).await.target.as_deref(), Some(screen[0]));
}
