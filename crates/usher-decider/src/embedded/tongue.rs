//! Whether a request is in English. In another language the model would see a label, and miss the "not" beside it.

use super::{encoder::Session, overlap::Asked, screen::Screen};
use crate::language::{Class, Word, quotations, words};

/// A word that the tokenizer cuts into this many pieces is hardly English.
const STRANGE_PIECES: usize = 3;
/// English words that other languages have too.
const SHARED: &str = "a no so me do an in on was is we i to of or ok also as hi";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub enum Tongue {
    #[default]
    English,
    /// Its only words beside the screen's own are strange, as jargon may be too.
    Unclear,
    Foreign,
}

/// Names, quotations and the screen's own words say nothing of the language.
pub(super) fn tongue(goal: &str, asked: &Asked<'_>, screen: &Screen<'_>, session: &Session<'_>) -> Tongue {
    let quotes = quotations(goal);
    let is_own = |word: &Word| {
        let is_a_name = word.is_number() || (word.span.start > 0 && word.is_proper(goal));
        let is_shown = word.weight > 0.0 && screen.word_ids.contains_key(&word.text);
        !is_a_name
            && !is_in_an_address(word, goal)
            && !is_shown
            && !quotes.iter().any(|quote| quote.contains(&word.span.start))
    };
    let is_english = |word: &Word| is_own(word) && word.is_common() && !word.is_any(SHARED);
    let is_an_option = |word: &Word| {
        let mut options = screen.items.iter().filter_map(|item| item.control).flat_map(|list| &list.options);
        options.any(|option| option.eq_ignore_ascii_case(&word.text))
    };
    // English makes words such as "unfavourite" freely, and a typo is near its label.
    let is_strange = |(word, is_on_screen): (&Word, &bool)| {
        is_own(word)
            && !is_on_screen
            && session.pieces(word.text.trim_start_matches("un")) >= STRANGE_PIECES
            && !is_an_option(word)
    };
    let english = asked.words.iter().filter(|word| is_english(word)).count();
    let foreign = asked.words.iter().filter(|word| is_own(word) && is_foreign(word)).count();
    // "Set the city to münchen" may have every English word on the screen.
    let gives_a_value = asked.words.iter().any(|word| word.is_any("to for")) && asked.words[0].is(Class::Verb);
    match () {
        () if gives_a_value || asked.words.first().is_some_and(is_english) => Tongue::English,
        () if foreign > english => Tongue::Foreign,
        () if english == 0 && asked.words.iter().zip(&asked.is_on_screen).any(is_strange) => Tongue::Unclear,
        () => Tongue::English,
    }
}

/// Whether it is a piece of a host's name, an email address or a path.
fn is_in_an_address(word: &Word, goal: &str) -> bool {
    let joins = |text: &mut dyn Iterator<Item = char>| {
        text.next().is_some_and(|mark| ".@/_".contains(mark)) && text.next().is_some_and(char::is_alphanumeric)
    };
    joins(&mut goal[word.span.end..].chars()) || joins(&mut goal[..word.span.start].chars().rev())
}

/// Whether more of a text's words belong to another language than to English, whatever the screen shows.
pub(super) fn has_foreign_words(text: &str) -> bool {
    let said = words(text);
    let foreign =
        said.iter().filter(|word| is_foreign(word) && (word.span.start == 0 || !word.is_proper(text))).count();
    foreign > 0 && foreign >= said.iter().filter(|word| word.is_common() && !word.is_any(SHARED)).count()
}

fn is_foreign(word: &Word) -> bool {
    let mut languages = include_str!("foreign.txt").lines().filter(|line| !line.starts_with('#'));
    !word.text.is_ascii() || languages.any(|line| word.is_any(line))
}
