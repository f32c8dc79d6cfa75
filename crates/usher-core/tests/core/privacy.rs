use proptest::prelude::*;
use usher_core::{RunOptions, privacy::mask_particulars};

use crate::fake::{Fake, agent, done, node, run};

fn masked(text: &str, request: &str) -> String {
    let mut text = text.to_owned();
    mask_particulars(&mut text, request);
    text
}

#[test]
fn addresses_and_long_numbers_are_masked_and_amounts_and_dates_are_not() {
    for (text, expected) in [
        ("Bob <bob.o'neil@example.com>, admin", "Bob <…>, admin"),
        ("Cut short: zoë@exa", "Cut short: …"),
        ("Call +44 20 7946 0000 now", "Call +… now"),
        ("Card 4242 4242 4242 4242", "Card …"),
        ("Account 12345678.", "Account …."),
    ] {
        assert_eq!(masked(text, ""), expected);
    }
    for text in ["CLM-1042, $1,284,000.00", "Due 2031-04-09 10:30", "@ada", "3 @ $4", "Page 12 of 345"] {
        assert_eq!(masked(text, ""), text);
    }
    assert_eq!(masked("ada@example.com bo@example.com", "delete Ada@example.com"), "ada@example.com …");
}

#[test]
fn a_column_of_addresses_does_not_reach_the_decider() {
    let mut delete = node("button", "Delete");
    delete.within = vec!["Bob Smith bob@example.com".to_owned()];
    let (agent, asked) = agent(&Fake::showing(vec![delete]), [done()]);
    run(&agent, RunOptions::default()).unwrap();
    assert_eq!(asked.borrow()[0].controls[0].within, ["Bob Smith …"]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_address_never_survives(before in "\\PC{0,12}", user in "[a-zé0-9]{1,8}", after in "\\PC{0,12}") {
        let address = format!("{user}@example.com");
        let text = format!("{before}{address}{after}");
        prop_assert!(!masked(&text, "").contains(&address));
    }
}
