//! Whether an app's message says that something went wrong, or that it went well.

use super::hint::spaced;

/// Each is a run of words, of which the last may go on, as "fail" does in "failed".
const COMPLAINTS: &str = "error ,fail,invalid ,cannot ,can t ,could not ,couldn t ,unable ,must ,is required ,is taken ,already ,\
    not saved ,not allowed ,not permitted ,not valid ,not found ,not available ,unavailable ,not enough ,do not have ,don t have ,\
    insufficient ,not match ,not exist ,denied ,refused ,forbidden ,wrong ,try again ,expired ,no longer valid ,timed out ,exceed,sorry ,oops ,\
    too long ,too short ,too many ,too large ,too high ,too low ,please enter ,please pick ,please choose ,please select ,\
    please provide ,please fill ,please fix ,please correct ,upgrade to ,limit reached ,reached your ,reached the limit ";
const ALL_CLEAR: &str = "no error,0 error,0 fail,find any ";
const SUCCESSES: &str = "done ,sent ,complete,ok ,welcome ,paid ,set ,made ,is now ,are now ,will ,ll ,check your ,on its way ,on the way ,\
    all good ,up to date ,is live ,is ready ";
/// They tell of a state that stands in the way, unless the button that was pressed brings it about.
const OBSTACLES: &str = "ended,lapsed,closed,locked,blocked,barred,banned,declined,rejected,suspended,disabled,restricted,limited,\
    reserved,reached,used,needed,required,excluded,discontinued,withdrawn,frozen";

fn says_any(text: &str, phrases: &str) -> bool {
    let words = format!(" {} ", spaced(text));
    phrases.split(',').any(|phrase| words.contains(&format!(" {phrase}")))
}

pub(crate) fn sounds_wrong(text: &str) -> bool {
    says_any(text, COMPLAINTS) && !says_any(text, ALL_CLEAR)
}

/// It reports something as done: "Saved", "Thank you". `pressed` is the label of the button that it answers.
pub(crate) fn sounds_right(text: &str, pressed: &str) -> bool {
    let pressed = spaced(pressed);
    let is_asked_for = |word: &str| pressed.split(' ').any(|verb| verb.len() > 2 && word.starts_with(verb));
    let is_an_outcome = |word: &str| {
        word.len() > 4
            && word.ends_with("ed")
            && (is_asked_for(word) || OBSTACLES.split(',').all(|obstacle| obstacle != word))
    };
    // "Can be changed once a month" states a rule.
    let denies = says_any(text, "not ,t ,can be ,can only ,may be ,may only ,to be ");
    let reports = (spaced(text).split(' ').any(is_an_outcome) || says_any(text, SUCCESSES)) && !denies;
    (reports || says_any(text, "success,thank")) && !sounds_wrong(text)
}
