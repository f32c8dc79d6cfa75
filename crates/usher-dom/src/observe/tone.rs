//! Whether an app's message says that something went wrong, or that it went well.

use super::hint::spaced;

/// Each is a run of words, of which the last may go on, as "fail" does in "failed".
const COMPLAINTS: &str = "error ,fail,invalid ,cannot ,can t ,could not ,couldn t ,unable ,must ,is required ,is taken ,already ,\
    not saved ,not allowed ,not permitted ,not valid ,not found ,not available ,unavailable ,not enough ,do not have ,don t have ,\
    insufficient ,not match ,not exist ,denied ,refused ,forbidden ,wrong ,try again ,expired ,no longer valid ,timed out ,exceed,sorry ,oops ,\
    too long ,too short ,too many ,too large ,too high ,too low ,please enter ,please pick ,please choose ,please select ,\
    please provide ,please fill ,please fix ,please correct ,upgrade to ,limit reached ,reached your ,reached the limit ";
const ALL_CLEAR: &str = "no error,0 error,0 fail,find any ";
const SUCCESSES: &str = "done ,sent ,complete,ok ,welcome ,paid ,set ,made ,is now ,are now ";

fn says_any(text: &str, phrases: &str) -> bool {
    let words = format!(" {} ", spaced(text));
    phrases.split(',').any(|phrase| words.contains(&format!(" {phrase}")))
}

pub(crate) fn sounds_wrong(text: &str) -> bool {
    says_any(text, COMPLAINTS) && !says_any(text, ALL_CLEAR)
}

/// It reports something as done: "Saved", "Thank you".
pub(crate) fn sounds_right(text: &str) -> bool {
    let has_a_participle = spaced(text).split(' ').any(|word| word.len() > 4 && word.ends_with("ed"));
    let reports = (has_a_participle || says_any(text, SUCCESSES)) && !says_any(text, "not ,t ");
    (reports || says_any(text, "success,thank")) && !sounds_wrong(text)
}
