//! Whether an app's message says that something went wrong, or that it went well.

use super::hint::spaced;

/// Each is a run of words, of which the last may go on, as "fail" does in "failed".
const COMPLAINTS: &str = "error ,fail,invalid ,cannot ,can t ,could not ,couldn t ,unable ,must ,is required ,is taken ,already ,\
    not saved ,not allowed ,not permitted ,not valid ,not found ,not available ,unavailable ,not enough ,do not have ,don t have ,\
    insufficient ,not match ,not exist ,denied ,refused ,forbidden ,wrong ,try again ,expired ,no longer valid ,timed out ,exceed,sorry ,oops ,\
    too long ,too short ,too many ,too large ,too high ,too low ,please enter ,please pick ,please choose ,please select ,\
    please provide ,please fill ,please fix ,please correct ,upgrade to ,limit reached ,reached your ,reached the limit ";
const ALL_CLEAR: &str = "no error,0 error,0 fail,find any ";
const SUCCESSES: &str = "done ,sent ,complete,ok ,welcome ,paid ,set ,made ,is now ,are now ,we will ,we ll ,will be ,will receive ,\
    check your email ,check your inbox ,on its way ,on the way ,all good ,up to date ,is live ,is ready ,is active ";
/// A text with none of these is in another language, whose good news cannot be told from bad.
const ENGLISH: &str = "the ,is ,are ,has ,to ,of ,on ,for ,you ,your ,that ,this ,be ";
/// "Seat reserved" and the like report the deed, whatever its verb.
const MAX_TERSE_WORDS: usize = 3;
/// In a whole sentence they tell of a state that stands in the way, unless the button that was pressed brings it about.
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
    let (pressed, is_terse) = (spaced(pressed), text.split_whitespace().count() <= MAX_TERSE_WORDS);
    let is_asked_for = |word: &str| pressed.split(' ').any(|verb| verb.len() > 2 && word.starts_with(verb));
    let is_an_obstacle =
        |word: &str| !is_terse && !is_asked_for(word) && OBSTACLES.split(',').any(|known| known == word);
    let is_an_outcome = |word: &str| word.len() > 4 && word.ends_with("ed") && !is_an_obstacle(word);
    let reports = |sentence: &str| {
        let states_a_rule = says_any(sentence, "can be ,can only ,may be ,may only ,to be ");
        !states_a_rule && (spaced(sentence).split(' ').any(is_an_outcome) || says_any(sentence, SUCCESSES))
    };
    let is_reported = text.split(". ").any(reports) && !says_any(text, "not ,t ");
    // A refusal may open with thanks too, and then goes on.
    let is_only_thanks =
        |sentence: &str| says_any(sentence, "thank") || sentence.split_whitespace().count() <= MAX_TERSE_WORDS;
    let thanks = says_any(text, "thank")
        && (says_any(text, "reference ,confirmation ") || text.split(['.', '!']).all(is_only_thanks));
    (is_reported || thanks || says_any(text, "success")) && !sounds_wrong(text)
}

pub(super) fn is_english(text: &str) -> bool {
    says_any(text, ENGLISH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_report_of_the_deed_sounds_right() {
        for text in [
            "Seat reserved",
            "Thanks for your order!",
            "Saved. It can be changed later.",
            "We'll be in touch",
            "The account has been locked",
        ] {
            assert!(sounds_right(text, "Lock account"), "{text}");
        }
        let refusals = [
            "That code ended on 31 May",
            "Thanks for asking! The last seat went this morning.",
            "Handles can be changed once a month",
            "Please check your card details",
            "You'll need a manager's approval first",
            "The account has been locked",
        ];
        for text in refusals {
            assert!(!sounds_right(text, "Save"), "{text}");
        }
    }
}
