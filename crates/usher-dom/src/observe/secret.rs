//! Fields that no agent is told of.

use super::{hint::spaced, kind::takes_value};
use crate::page::{Attr, Id, Page, Tag};

const SECRET_AUTOCOMPLETE: [&str; 4] = ["cc-", "current-password", "new-password", "one-time-code"];
const SECRET_WORDS: [&str; 16] = [
    "password",
    "passwd",
    "pwd",
    "passphrase",
    "passcode",
    "pin",
    "otp",
    "totp",
    "cvv",
    "cvc",
    "cvv2",
    "csc",
    "ccnum",
    "ccnumber",
    "cardnumber",
    "creditcard",
];
const SECRET_PHRASES: [&str; 12] = [
    "card number",
    "credit card",
    "debit card",
    "security code",
    "verification code",
    "one time code",
    "one time pass",
    "authentication code",
    "authenticator code",
    "recovery code",
    "2fa code",
    "card expir",
];

/// Whether it is a password, payment or one-time-code field, by its type, its autocomplete token or what it is called.
pub(crate) fn is_secret(page: &Page, id: Id, name: &str) -> bool {
    if !takes_value(page, id) {
        return false;
    }
    let autocomplete = page.attr(id, Attr::Autocomplete).unwrap_or_default().to_ascii_lowercase();
    if page.is_input(id, "password") || SECRET_AUTOCOMPLETE.iter().any(|token| autocomplete.contains(token)) {
        return true;
    }
    if page.tag(id) != Tag::Input || page.is_input(id, "email search range color url date") {
        return false;
    }
    [Some(name), page.attr(id, Attr::Name), page.attr(id, Attr::Id)].into_iter().flatten().any(names_a_secret)
}

pub(super) fn names_a_secret(text: &str) -> bool {
    let words = spaced(text);
    // "Minimum password length" is about passwords, but "Confirm password" holds one.
    let is_the_subject = words.rsplit(' ').find(|word| {
        !matches!(*word, "code" | "number" | "confirm" | "confirmation" | "again" | "input" | "field" | "")
    });
    is_the_subject.is_some_and(|word| SECRET_WORDS.contains(&word))
        || (words.len() > 7 && SECRET_PHRASES.iter().any(|phrase| words.contains(phrase)))
}
