//! Splits text into stemmed words that remember where they stood.

use std::{ops::Range, sync::LazyLock};

use rust_stemmers::{Algorithm, Stemmer};

use super::lexicon::{self, Class, Classes};

/// A longer label is cut, so that stuffing it with words gains nothing.
const MAX_LABEL_WORDS: usize = 24;

/// What keyboards give for an apostrophe.
const APOSTROPHES: [char; 7] = ['\'', '’', '‘', '´', '`', 'ʼ', '＇'];

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// In lower case, without apostrophes.
    pub text: String,
    pub stem: String,
    pub span: Range<usize>,
    /// How much it says of which control is meant: 0 for "the", little for "open", 1 for most.
    pub weight: f32,
    classes: Classes,
}

impl Word {
    fn new(raw: &str, span: Range<usize>) -> Self {
        let lower = raw.to_lowercase().replace(APOSTROPHES, "'");
        let text = match lower.strip_suffix("'s") {
            Some(owner)
                if !matches!(owner, "it" | "that" | "what" | "let" | "there" | "he" | "she" | "who" | "where") =>
            {
                owner.to_owned()
            }
            _ => lower.replace('\'', ""),
        };
        let classes = lexicon::classes(&text);
        let weight = if classes.has(Class::Stop) {
            0.0
        } else if classes.has(Class::Light) {
            0.2
        } else {
            1.0
        };
        Self { stem: stem(&text), text, span, weight, classes }
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    /// Whether it is one of the space-separated `words`.
    pub fn is_any(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.text)
    }

    /// Whether `source`, the text that it is from, writes it as a name or a number.
    pub fn is_proper(&self, source: &str) -> bool {
        // A later sentence starts with a capital as the first does.
        let opens_an_order = || self.is(Class::Verb) && source[..self.span.start].trim_end().ends_with(['.', '!', '?']);
        self.is_number()
            || (self.weight > 0.0 && source[self.span.start..].starts_with(char::is_uppercase) && !opens_an_order())
    }

    /// Whether `source` has it with an "'s".
    pub fn is_owner(&self, source: &str) -> bool {
        self.weight > 0.0 && source[self.span.clone()].strip_suffix('s').is_some_and(|rest| rest.ends_with(APOSTROPHES))
    }

    /// Whether the lexicon has it.
    pub fn is_common(&self) -> bool {
        self.classes != Classes::default()
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }
}

pub(super) fn stem(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    // The stemmer would make "settings" the verb "set", and "general" the verb "generate".
    match word {
        "settings" | "setting" => "setting".to_owned(),
        "general" | "news" | "important" | "editor" | "universal" => word.to_owned(),
        "hidden" => "hide".to_owned(),
        _ => STEMMER.stem(word).into_owned(),
    }
}

/// Splits at anything but letters and digits, and inside `camelCase`.
pub(crate) fn words(text: &str) -> Vec<Word> {
    let (mut words, mut start, mut previous) = (Vec::new(), None, ' ');
    let mut characters = text.char_indices().chain([(text.len(), ' ')]).peekable();
    while let Some((at, character)) = characters.next() {
        let next = characters.peek().map_or(' ', |next| next.1);
        let is_inside = character.is_alphanumeric()
            || (APOSTROPHES.contains(&character) && previous.is_alphabetic() && next.is_alphabetic());
        let is_hump = previous.is_lowercase() && character.is_uppercase() && next.is_lowercase();
        if let Some(from) = start.take_if(|_| !is_inside || is_hump) {
            // "Turn of" is a common slip, which would reverse the request.
            let is_a_slip = &text[from..at] == "of" && words.last().is_some_and(|verb: &Word| verb.is_any("turn"));
            words.push(Word::new(if is_a_slip { "off" } else { &text[from..at] }, from..at));
        }
        start = start.or(is_inside.then_some(at));
        previous = character;
    }
    words
}

/// A label as a person would say it: without its keyboard shortcut, and with words for its symbols.
pub(crate) fn label_words(label: &str) -> Vec<Word> {
    let spoken = match label.trim() {
        "×" | "✕" | "✖" | "x" | "X" => "close",
        "+" => "add",
        "…" | "..." | "⋮" | "⋯" => "more",
        "‹" | "<" | "←" | "«" => "previous",
        "›" | ">" | "→" | "»" => "next",
        "?" => "help",
        _ => label,
    };
    let mut words = words(spoken);
    let is_modifier =
        |word: &Word| word.is_any("ctrl cmd alt shift meta") && spoken[word.span.end..].starts_with(['+', '-']);
    let shortcut = words.iter().position(is_modifier).or_else(|| {
        words.iter().position(|word| spoken[..word.span.start].ends_with(['[', '⌘']) && word.text.len() == 1)
    });
    words.truncate(shortcut.filter(|at| *at > 0).unwrap_or(MAX_LABEL_WORDS).min(MAX_LABEL_WORDS));
    // A tooltip or a hidden copy often says the label twice.
    let half = (1..=words.len() / 2).rev().find(|half| (0..*half).all(|at| words[at].text == words[at + half].text));
    words.drain(..half.unwrap_or_default());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(label: &str) -> String {
        label_words(label).iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn labels_are_read_as_a_person_says_them() {
        assert_eq!(said("Save (Ctrl+S)"), "save");
        assert_eq!(said("editor.wordWrap.enabled"), "editor word wrap enabled");
        assert_eq!(said("Pull Requests Pull Requests 1"), "pull requests 1");
        assert_eq!(said("Don’t show Ada's name"), "dont show ada name");
        assert_eq!(said("×"), "close");
    }
}
