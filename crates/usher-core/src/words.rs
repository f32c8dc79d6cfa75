//! The little that the loop itself reads of a text. Anything subtler is the decider's work.

/// They say nothing of which record or lesson is meant.
const IDLE: &str = "a an the my our this that of for to in on s please now me";

/// Each run of letters and digits, as a part of `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(crate) fn is_any(word: &str, listed: &str) -> bool {
    listed.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

pub(crate) fn is_idle(word: &str) -> bool {
    is_any(word, IDLE)
}

/// The words that matter, in lower case and in the singular.
pub(crate) fn keywords(text: &str) -> Vec<String> {
    let singular = |word: &str| word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word).to_lowercase();
    words(text).filter(|word| !is_idle(word)).map(singular).collect()
}

/// Whether two keywords may be forms of one word, as "assigned" and "assignee" are.
pub(crate) fn is_akin(one: &str, other: &str) -> bool {
    let shared = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b && a.is_ascii_alphabetic()).count();
    one == other || (shared >= 5 && one.len().min(other.len()) <= shared + 2)
}

/// Whether `text` has every word of `name`.
pub(crate) fn mentions(text: &str, name: &str) -> bool {
    let (shown, wanted) = (keywords(text), keywords(name));
    !wanted.is_empty() && wanted.iter().all(|word| shown.contains(word))
}

/// Where `part`, which must be a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
