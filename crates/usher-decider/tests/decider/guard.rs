use std::sync::Once;

use proptest::{prelude::*, test_runner::RngSeed};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use usher_decider::{CommandGuard, Mismatch, ModelSource};

/// The guard uses the checker once that has been downloaded.
fn fetch_the_checker() {
    static FETCHED: Once = Once::new();
    FETCHED.call_once(|| tokio::runtime::Runtime::new().unwrap().block_on(ModelSource::default().prefetch()).unwrap());
}

#[test]
fn understands_a_request_in_other_words() {
    fetch_the_checker();
    let properties = json!({"member": {"type": "string"}, "muted": {"type": "boolean"}});
    let guard =
        CommandGuard::from_schema("set_muted", json!({"properties": properties, "required": ["member", "muted"]}));
    for (request, muted) in
        [("Tobin's dog keeps barking, could you silence him?", true), ("let Tobin speak again", false)]
    {
        assert_eq!(guard.judge(request, &json!({"member": "Tobin", "muted": muted})), Ok(()), "{request}");
        assert!(guard.judge(request, &json!({"member": "Tobin", "muted": !muted})).is_err(), "{request}");
        assert!(guard.judge(request, &json!({"member": "Nerys", "muted": muted})).is_err(), "{request}");
    }
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct UpdateProject {
    project_id: u32,
    budget_cents: u32,
    archived: bool,
    visibility: Option<Visibility>,
}

#[derive(Clone, Serialize, JsonSchema)]
enum Visibility {
    /// Anyone can see it.
    Public,
    Private,
}

#[test]
fn reads_a_type_and_names_what_is_wrong() {
    fetch_the_checker();
    let now = UpdateProject { project_id: 7, budget_cents: 10_000, archived: false, visibility: None };
    let guard =
        CommandGuard::of::<UpdateProject>().current(&now).records("projectId", [(7, "Atlas"), (8, "Atlas Mobile")]);
    let raised = UpdateProject { budget_cents: 12_550, ..now.clone() };
    let value = |field: &str| Err(Mismatch::Value(field.to_owned()));
    for (request, command, verdict) in [
        ("raise the Atlas budget by $25.50", raised.clone(), Ok(())),
        ("lower the Atlas budget by $25.50", raised.clone(), value("budgetCents")),
        ("change the Atlas budget from $125.50 to $90", raised.clone(), value("budgetCents")),
        ("raise the Atlas Mobile budget by $25.50", raised.clone(), Err(Mismatch::Record("projectId".into()))),
        ("raise the Atlas budget by $25.50", UpdateProject { archived: true, ..raised.clone() }, value("archived")),
        ("should I raise the Atlas budget by $25.50?", raised.clone(), Err(Mismatch::NotAsked)),
        ("the client paid, so raise the Atlas budget by $25.50", raised.clone(), Ok(())),
        ("the Atlas budget was $125.50", raised.clone(), Err(Mismatch::NotAsked)),
        ("make Atlas private", UpdateProject { visibility: Some(Visibility::Private), ..now.clone() }, Ok(())),
        (
            "make Atlas private, not public",
            UpdateProject { visibility: Some(Visibility::Public), ..now },
            value("visibility"),
        ),
    ] {
        assert_eq!(guard.judge(request, &command), verdict, "{request}");
    }
}

#[test]
fn an_enum_is_judged_by_its_variant() {
    fetch_the_checker();
    #[derive(Serialize, JsonSchema)]
    enum Outer {
        Archive { board: String },
        Delete { board: String },
    }
    #[derive(Serialize, JsonSchema)]
    #[serde(tag = "type")]
    enum Inner {
        Archive { board: String },
        Delete { board: String },
    }
    let (request, board) = ("archive the Roadmap board", || "Roadmap".to_owned());
    let (outer, inner) = (CommandGuard::of::<Outer>(), CommandGuard::of::<Inner>());
    assert_eq!(
        [
            outer.judge(request, &Outer::Archive { board: board() }),
            inner.judge(request, &Inner::Archive { board: board() })
        ],
        [Ok(()), Ok(())]
    );
    assert!(
        outer.judge(request, &Outer::Delete { board: board() }).is_err()
            && inner.judge(request, &Inner::Delete { board: board() }).is_err()
    );
}

fn assigning() -> CommandGuard {
    let properties = json!({"ticket": {"type": "string"}, "queue": {"type": "string", "enum": ["Billing", "Sales"]}, "days": {"type": ["integer", "null"]}});
    CommandGuard::from_schema("assign_ticket", json!({"properties": properties, "required": ["ticket", "queue"]}))
}

#[test]
fn proposes_only_what_the_request_spells_out() {
    assert_eq!(
        assigning().propose("please assign ticket HD-204 to billing"),
        Some(json!({"ticket": "HD-204", "queue": "Billing"}))
    );
    for request in [
        "assign ticket HD-204",
        "don't assign HD-204 to billing",
        "assign it to billing",
        "close ticket HD-204 in billing",
        "assign HD-204 and HD-205 to sales",
        "assign every ticket to sales",
        "assign the selected ticket to sales",
        "assign HD-204 to sales, but don't do it yet",
        "assign HD-204 to sales and leave a note",
        "have you assigned HD-204 to sales?",
        "check HD-204 is assigned to sales",
        "assigned HD-204 to sales",
        "assign HD-204 to sales for 9007199254740993 days",
    ] {
        assert_eq!(assigning().propose(request), None, "{request}");
    }
}

#[test]
fn a_proposed_text_is_whole() {
    fetch_the_checker();
    let adding = CommandGuard::from_schema(
        "add_job",
        json!({"properties": {"title": {"type": "string"}}, "required": ["title"]}),
    );
    for (request, title) in [
        ("Add a job called Restock toner", Some("Restock toner")),
        ("add the job “Update firmware and reboot”", Some("Update firmware and reboot")),
        ("Add job Update firmware", None),
        ("Delete the new job", None),
        ("Show new jobs today", None),
    ] {
        assert_eq!(adding.propose(request), title.map(|title| json!({ "title": title })), "{request}");
    }
    assert_eq!(
        adding.current(&json!({"note": ""})).judge("add a job called Sweep!", &json!({"title": "Sweep", "note": ""})),
        Ok(())
    );
}

#[test]
fn a_proposal_is_never_a_guess() {
    let [text, number, flag] = ["string", "integer", "boolean"].map(|kind| json!({ "type": kind }));
    for (name, field, schema, request, value) in [
        ("archive_job", "job_id", &number, "archive job 7", json!(7)),
        ("archive_job", "job_id", &number, "archive all but job 7", Value::Null),
        ("set_release_notes", "enabled", &flag, "turn on release notes", json!(true)),
        ("set_status", "status", &json!({"enum": ["open", "partially_paid"]}), "set the status to paid", Value::Null),
        ("add_task", "task", &text, "add task Update v2", Value::Null),
        ("set_timeout", "seconds", &number, "set timeout to 50%", Value::Null),
    ] {
        let guard = CommandGuard::from_schema(name, json!({"properties": {field: schema}, "required": [field]}));
        assert_eq!(guard.propose(request).unwrap_or_default()[field], value, "{request}");
    }
}

#[test]
fn null_clears_a_field_unless_the_command_is_a_patch() {
    fetch_the_checker();
    for (about, is_accepted) in [("Updates the given user.", false), ("Null leaves a field as it is.", true)] {
        let schema =
            json!({"description": about, "properties": {"name": {"type": "string"}, "email": {"type": "string"}}});
        let guard =
            CommandGuard::from_schema("update_user", schema).current(&json!({"name": "Bo", "email": "bo@example.com"}));
        assert_eq!(guard.judge("set the name to Ada", &json!({"name": "Ada", "email": null})).is_ok(), is_accepted);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_value_that_the_request_lacks_is_refused_and_nothing_panics(noise in "[a-zÀ-ÿİ0-9 ,.:$%'“-]{0,40}", ticket in "[A-Z]{2}-[0-9]{3}") {
        fetch_the_checker();
        let request = format!("assign {noise} to sales");
        prop_assume!(!request.contains(&ticket.to_lowercase()));
        let command = json!({"ticket": ticket, "queue": "Sales", "days": 3});
        prop_assert!(assigning().judge(&request, &command).is_err());
        prop_assert!(assigning().propose(&request).is_none_or(|command| request.contains(command["ticket"].as_str().unwrap())));
    }
}

#[test]
fn an_owner_is_proposed_by_name() {
    let properties = json!({"member": {"type": "string"}, "tier": {"enum": ["Gold", "Silver"]}});
    let guard =
        CommandGuard::from_schema("change_tier", json!({"properties": properties, "required": ["member", "tier"]}));
    for (request, member) in
        [("change Ann Lee’s tier to Gold", "Ann Lee"), ("change the tier of Wendy's to Gold", "Wendy's")]
    {
        assert_eq!(guard.propose(request), Some(json!({"member": member, "tier": "Gold"})), "{request}");
    }
}

#[test]
fn the_model_cannot_pass_what_code_can_tell_is_wrong() {
    fetch_the_checker();
    let properties = json!({
        "id": {"type": "integer"}, "opacity": {"type": "number", "description": "From 0 to 100."}, "due": {"type": "string"},
        "grade": {"enum": ["A+", "A-"]}, "seats": {"type": "integer"},
    });
    let guard = CommandGuard::from_schema("update_item", json!({"properties": properties, "required": ["id"]}))
        .current(&json!({"id": 7}));
    for (request, command) in [
        ("set the seats of item 8 to 3", json!({"id": 7, "seats": 3})),
        ("set the opacity of item 7 to 50%", json!({"id": 7, "opacity": 0.5})),
        ("item 7 is due on 5 March of 2027, please update it", json!({"id": 7, "due": "2031-03-05"})),
        ("set the grade of item 7 to A-", json!({"id": 7, "grade": "A+"})),
        ("set the seats of item 7 to 25", json!({"id": 7, "seats": 100})),
    ] {
        assert!(guard.judge(request, &command).is_err(), "{request}");
    }
}
