//! Words that make a control consequential, whatever a model thinks of it.
//!
//! A name that has none of them is not thereby harmless.

/// Verbs whose effect is hard to take back, or is felt outside the app.
const GRAVE_VERBS: &str = "delete remove destroy erase wipe purge drop truncate discard trash revoke terminate kill \
    uninstall deactivate suspend ban unpublish overwrite reset clear forget shred expunge prune flush pay buy purchase \
    checkout donate subscribe unsubscribe refund withdraw transfer wire charge sell send publish deploy merge approve \
    reject deny decline submit logout signout shutdown reboot restart rollback revert rotate regenerate disconnect \
    unlink invite disarm löschen entfernen senden bezahlen kaufen supprimer envoyer payer acheter eliminar borrar \
    enviar pagar comprar excluir elimina invia paga verwijderen verzenden betalen удалить отправить оплатить";

/// The same in scripts that put no space between words.
const GRAVE_FRAGMENTS: [&str; 8] = ["删除", "刪除", "削除", "支付", "发送", "送信", "購入", "삭제"];

/// A verb, and the objects that make it grave.
const GRAVE_PAIRS: [(&str, &str); 14] = [
    ("place", "order bid bet"),
    ("confirm", "order payment booking deletion removal cancellation"),
    ("complete", "order payment booking"),
    ("make", "payment public admin owner"),
    ("cancel", "subscription order plan account booking membership reservation trip policy appointment"),
    ("close", "account workspace"),
    ("leave", "team workspace group organization organisation project"),
    ("empty", "bin folder cart"),
    ("sign", "out contract document agreement"),
    ("log", "out off"),
    ("shut", "down"),
    ("roll", "back"),
    ("check", "out"),
    ("upgrade", "plan subscription now"),
];

/// Objects that are only the state of the view, which "clear", "reset" and "remove" do no harm to.
const VIEW_STATE: &str = "filter filters search selection sort sorting zoom view query formatting";

/// What a dialog says when its buttons are grave, whatever they are called.
const WARNINGS: [&str; 6] =
    ["cannot be undone", "can't be undone", "can’t be undone", "irreversible", "permanently", "are you sure"];

/// A name of only these words closes a dialog. "Cancel claim" carries something out.
const DISMISSALS: &str = "cancel close dismiss dialog window";

/// What a name that declines a dialog's offer starts with.
const WAYS_OUT: &str = "no dismiss back keep never not stay";

const PLACES: &str = "settings preferences options configuration edit advanced details more menu actions logs about";

/// In an address, these come before the value that the link sets, as in `/lang/fr` and `?theme=dark`.
const SETTERS: &str = "lang language locale setlang setlocale theme toggle";
/// Only a link that changes something needs one of these.
const FORGERY_GUARDS: &str = "csrf csrf_token csrftoken _csrf _token authenticity_token nonce _wpnonce sesskey sectok";

fn listed(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|entry| entry == word)
}

fn words(text: &str) -> Vec<&str> {
    crate::words::words(text).collect()
}

fn starts_with_any(name: &str, verbs: &str) -> bool {
    words(name).first().is_some_and(|first| crate::words::is_any(first, verbs))
}

/// Whether a button of this name keeps what its form holds.
pub fn saves(name: &str) -> bool {
    starts_with_any(name, "save apply update submit") || ["ok", "done"].contains(&name.trim().to_lowercase().as_str())
}

/// Whether a button of this name is drawn as a tick, which beside a field keeps its text.
pub fn is_a_tick(name: &str) -> bool {
    matches!(name, "✓" | "✔" | "check")
}

/// Whether a button of this name says yes to the app's question.
pub fn agrees(name: &str) -> bool {
    starts_with_any(name, "yes")
}

/// Whether a button or a screen of this name makes something new.
pub fn creates(name: &str) -> bool {
    starts_with_any(name, "add create new post send publish register invite")
}

/// Whether a button that was just pressed, and now has this name, waits for a second press.
pub(crate) fn asks_again(name: &str) -> bool {
    name.trim_end().ends_with('?')
        || words(name).iter().any(|word| crate::words::is_any(word, "sure confirm really again"))
}

/// Whether a control of this name is likely to open a dialog or a panel, though its markup does not say so.
pub fn opens(name: &str) -> bool {
    starts_with_any(name, "edit configure") || matches!(words(name)[..], [only] if crate::words::is_any(only, PLACES))
}

/// Whether a control of this name shows more of a list.
pub fn is_next_page(name: &str) -> bool {
    let folded = name.to_lowercase();
    let words = words(&folded);
    let only_says = |allowed| words.iter().all(|word| listed(allowed, word) || word.parse::<u16>().is_ok());
    match words[..] {
        [] => matches!(name.trim(), "›" | ">" | "→" | "»"),
        ["load" | "show" | "see" | "view", "more" | "older", ..] | ["older", ..] => words.len() <= 3,
        _ => words.contains(&"next") && only_says("go to the next page results"),
    }
}

/// Whether following a link to `address` from the page at `here` changes something, though it looks like any other.
pub fn is_a_writing_address(address: &str, here: impl Fn() -> String) -> bool {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let sets_in_path = path.rsplit('/').nth(1).filter(|name| listed(SETTERS, name)).map(|_| path);
    let pairs = || query.split('&').filter_map(|pair| Some((pair, pair.split_once('=')?.0)));
    let sets_in_query = pairs().filter(|(_, name)| listed(SETTERS, name)).map(|(pair, _)| pair);
    // Some apps repeat the present language in each link.
    sets_in_path.into_iter().chain(sets_in_query).any(|setting| !here().contains(setting))
        || pairs().any(|(_, name)| listed(FORGERY_GUARDS, name))
}

/// Whether a control of this name deletes, pays, sends or the like.
pub fn is_grave_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = words(&name);
    let has_later = |index: usize, objects| words.iter().skip(index + 1).take(3).any(|word| listed(objects, word));
    let is_grave = |(index, word): (usize, &&str)| {
        let object = &words[index + 1..];
        let is_only_view_state =
            object.iter().all(|word| listed(VIEW_STATE, word) || listed("all the this these", word));
        let tidies_the_view =
            listed("clear reset remove submit", word) && has_later(index, VIEW_STATE) && is_only_view_state;
        (listed(GRAVE_VERBS, word) && !tidies_the_view)
            || GRAVE_PAIRS.iter().any(|(verb, objects)| verb == word && has_later(index, objects))
    };
    words.iter().enumerate().any(is_grave) || GRAVE_FRAGMENTS.iter().any(|fragment| name.contains(fragment))
}

/// Whether a dialog's button of this name only backs out of it.
pub fn backs_out(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = words(&name);
    name == "×" || (!words.is_empty() && words.iter().all(|word| listed(DISMISSALS, word)))
}

/// Whether a button carries out what its dialog warns of, as "OK" does under "Delete this file?".
pub fn is_grave_in_dialog(name: &str, dialog_text: &str) -> bool {
    let (folded, text) = (name.to_lowercase(), dialog_text.to_lowercase());
    let declines = matches!(&words(&folded)[..], [first, rest @ ..] if listed(WAYS_OUT, first) && rest.len() < 3);
    !declines && !backs_out(name) && (is_grave_name(&text) || is_a_warning(&text))
}

/// Whether a text warns of what is about to be done.
pub fn is_a_warning(text: &str) -> bool {
    let text = text.to_lowercase();
    WARNINGS.iter().any(|warning| text.contains(warning))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grave_names_are_told_from_harmless_ones() {
        for name in [
            "Delete",
            "Pay now",
            "SEND",
            "Place your order",
            "Cancel my subscription",
            "Log out",
            "Clear search history",
            "Konto löschen",
            "删除文件",
        ] {
            assert!(is_grave_name(name), "{name}");
        }
        for name in ["Deleted items", "Payments", "Cancel", "Clear all filters", "Sender", "Order 1042", "Save", ""] {
            assert!(!is_grave_name(name), "{name}");
        }
    }

    #[test]
    fn a_link_that_sets_something_is_told_from_one_that_only_leads_somewhere() {
        let writes = |address| is_a_writing_address(address, || "/bills?lang=en".to_owned());
        assert!(["/lang/fr", "/bills?lang=de", "/?action=close&csrf_token=1f"].into_iter().all(writes));
        assert!(!["/settings/language", "/people?lang=en", "/search?q=theme", "/"].into_iter().any(writes));
    }

    #[test]
    fn a_dialog_makes_its_buttons_grave_except_the_way_out() {
        assert!(is_grave_in_dialog("OK", "Delete this file?"));
        assert!(is_grave_in_dialog("Continue", "This cannot be undone."));
        assert!(is_grave_in_dialog("Cancel claim", "This cannot be undone."));
        assert!(!is_grave_in_dialog("Cancel", "Delete this file?"));
        assert!(!is_grave_in_dialog("OK", "Choose a colour"));
    }
}
