use proptest::{prelude::*, test_runner::RngSeed};

use super::{super::parts_of, *};

fn fill(goal: &str, role: &str, label: &str, options: &[&str]) -> Option<Fill> {
    let field = Control {
        editable: true,
        options: options.iter().map(|option| (*option).to_owned()).collect(),
        ..Control::new("c1", role, label)
    };
    let request = DecisionRequest { value_names: vec!["email".to_owned()], ..DecisionRequest::new(goal, Vec::new()) };
    let part = parts_of(goal).into_iter().next()?;
    value_for(&request, &part, &field).map(|value| value.fill)
}

#[test]
fn a_value_is_a_span_of_the_request() {
    let cases = [
        ("set the title to Back to school", "textbox", "Title", "Back to school"),
        ("type \"yes, and no\" in the note", "textbox", "Note", "yes, and no"),
        ("put +44 20 7946 as my phone number", "textbox", "Phone number", "+44 20 7946"),
        ("my name is Maya Lind.", "textbox", "Full name", "Maya Lind"),
        ("search for hail damage please", "searchbox", "Search", "hail damage"),
        ("set the note to Re: call me now", "textbox", "Note", "Re: call me now"),
        ("set the name to Robert \"Bob\" Smith", "textbox", "Name", "Robert \"Bob\" Smith"),
        ("change the title from \"Old\" to New", "textbox", "Title", "New"),
        ("set the limit to 20 from 50", "spinbutton", "Limit", "20"),
        ("set my role to Manager, thank you so much", "textbox", "Role", "Manager"),
        ("set the greeting to Many thanks", "textbox", "Greeting", "Many thanks"),
        ("reach me on 020 7946 0000", "textbox", "Phone", "020 7946 0000"),
        ("set the timeout to 30 seconds", "textbox", "Timeout (seconds)", "30"),
        ("set out of stock until 2031-04-09", "textbox", "Out of stock until", "2031-04-09"),
        ("make the offset -2.5 mm", "spinbutton", "Offset", "-2.5"),
    ];
    for (goal, role, label, expected) in cases {
        assert_eq!(fill(goal, role, label, &[]), Some(Fill::Span(expected.to_owned())), "{goal}");
    }
}

#[test]
fn degrees_go_only_into_a_field_of_their_own_scale() {
    let degrees = |goal, label| fill(goal, "spinbutton", label, &[]);
    assert_eq!(degrees("set the oven to 180°C", "Oven (°C)"), Some(Fill::Span("180".to_owned())));
    assert_eq!(degrees("set the oven to 350 Fahrenheit", "Oven"), None);
    assert_eq!(degrees("set the oven to 180°C (356°F)", "Oven (°F)"), None);
}

#[test]
fn without_a_value_there_is_none() {
    assert_eq!(fill("change my display name", "textbox", "Display name", &[]), None);
    for goal in ["raise the limit by 5", "set the limit to 7,5", "set the limit to 5m", "set the limit to 2 and a half"]
    {
        assert_eq!(fill(goal, "spinbutton", "Limit", &[]), None, "{goal}");
    }
    assert_eq!(fill("use English", "combobox", "Language", &["English (UK)", "English (US)"]), None);
}

#[test]
fn an_amount_is_converted_exactly_or_refused() {
    let cases = [
        ("7,500", "Limit", Some("7500")),
        ("1,250.50", "Limit", Some("1250.5")),
        ("10k", "Limit", Some("10000")),
        ("1.5 million", "Limit", Some("1500000")),
        ("2 days", "Limit (hours)", Some("48")),
        ("2GB", "Limit in MB", Some("2048")),
        ("30 minutes", "Limit (hours)", None),
        ("2 months", "Limit (days)", None),
        ("€2,000", "Limit (USD)", None),
    ];
    for (said, label, expected) in cases {
        let number = fill(&format!("set the limit to {said}"), "spinbutton", label, &[]);
        assert_eq!(number.as_ref().and_then(Fill::text), expected, "{said}");
    }
}

#[test]
fn the_option_that_is_left_behind_is_not_chosen() {
    let chosen = |goal| fill(goal, "combobox", "Office", &["New York", "London"]);
    for goal in ["change the office from New York to London", "move to London from New York"] {
        assert_eq!(chosen(goal), Some(Fill::Option("London".to_owned())), "{goal}");
    }
}

#[test]
fn options_and_host_values_are_named() {
    assert_eq!(
        fill("switch to french", "combobox", "Language", &["English", "French"]),
        Some(Fill::Option("French".to_owned()))
    );
    assert_eq!(fill("update my email", "textbox", "Email address", &[]), Some(Fill::Named("email".to_owned())));
    assert_eq!(fill("update my backup email", "textbox", "Backup email", &[]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn no_value_is_ever_invented(goal in "((set|type|search|for|in|to|is|be|it|call|title|é|\"|“|”|'|:|-|7|,|k|days|thanks|\\PC{1,3}) ?){1,10}", role in "textbox|spinbutton") {
        if let Some(Fill::Span(value)) = fill(&goal, &role, "Title", &[]) {
            prop_assert!(goal.contains(&value));
        }
    }
}
