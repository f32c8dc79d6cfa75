//! Classes of words, and how two words relate.

use std::{collections::HashMap, sync::LazyLock};

use super::words::{Word, stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Stop,
    /// It says what to do, but hardly to what.
    Light,
    On,
    Off,
    Negation,
    Question,
    /// It marks a remark, such as "it is too bright".
    Statement,
    Going,
    Filler,
    Verb,
}

const CLASS_NAMES: [&str; 10] =
    ["stop", "light", "on", "off", "negation", "question", "statement", "going", "filler", "verb"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Classes(u16);

impl Classes {
    pub fn has(self, class: Class) -> bool {
        self.0 >> class as u16 & 1 == 1
    }
}

fn lines(file: &'static str) -> impl Iterator<Item = std::str::Split<'static, char>> {
    file.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(' '))
}

pub(super) fn classes(word: &str) -> Classes {
    static CLASSES: LazyLock<HashMap<&str, Classes>> = LazyLock::new(|| {
        let mut classes: HashMap<&str, Classes> = HashMap::new();
        for mut line in lines(include_str!("classes.txt")) {
            let Some(bit) = line.next().and_then(|name| CLASS_NAMES.iter().position(|known| *known == name)) else {
                continue;
            };
            line.for_each(|word| classes.entry(word).or_default().0 |= 1 << bit);
        }
        classes
    });
    CLASSES.get(word).copied().unwrap_or_default()
}

/// For each stem, the lines of a file that hold it.
struct Groups(HashMap<String, Vec<usize>>);

impl Groups {
    fn read(file: &'static str) -> Self {
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for (number, line) in lines(file).enumerate() {
            line.for_each(|word| groups.entry(stem(word)).or_default().push(number));
        }
        Self(groups)
    }

    fn join(&self, a: &str, b: &str) -> bool {
        self.0.get(a).is_some_and(|of_a| self.0.get(b).is_some_and(|of_b| of_a.iter().any(|line| of_b.contains(line))))
    }
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Relation {
    #[default]
    Unrelated,
    Opposite,
    /// One undoes the other, as "unwatch" does "watch".
    Undoing,
    Synonym,
    /// A typo, an abbreviation, or a part of a compound.
    Near,
    Same,
}

impl Relation {
    pub fn strength(self) -> f32 {
        match self {
            Self::Unrelated | Self::Opposite | Self::Undoing => 0.0,
            Self::Synonym => 0.7,
            Self::Near => 0.85,
            Self::Same => 1.0,
        }
    }
}

pub(crate) fn relate(asked: &Word, shown: &Word) -> Relation {
    static SYNONYMS: LazyLock<Groups> = LazyLock::new(|| Groups::read(include_str!("synonyms.txt")));
    static OPPOSITES: LazyLock<Groups> = LazyLock::new(|| Groups::read(include_str!("opposites.txt")));
    let undoes = |a: &Word, b: &Word| {
        ["un", "de", "dis", "in", "non"].iter().any(|prefix| {
            a.text.strip_prefix(prefix).is_some_and(|rest| {
                rest.len() > 2 && rest[..].starts_with(b.stem.get(..3).unwrap_or("\0")) && stem(rest) == b.stem
            })
        })
    };
    match () {
        () if asked.stem == shown.stem || is_same_number(asked, shown) => Relation::Same,
        () if asked.weight == 0.0 || shown.weight == 0.0 || asked.is_number() || shown.is_number() => {
            Relation::Unrelated
        }
        () if undoes(asked, shown) || undoes(shown, asked) => Relation::Undoing,
        () if OPPOSITES.join(&asked.stem, &shown.stem) => Relation::Opposite,
        () if is_near(asked, shown) => Relation::Near,
        () if SYNONYMS.join(&asked.stem, &shown.stem) => Relation::Synonym,
        () => Relation::Unrelated,
    }
}

fn is_same_number(asked: &Word, shown: &Word) -> bool {
    const NUMBERS: [&str; 11] = ["zero", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let number = |word: &Word| {
        word.text
            .trim_end_matches(char::is_alphabetic)
            .parse::<usize>()
            .ok()
            .or_else(|| NUMBERS.iter().position(|name| *name == word.text))
    };
    let is_plain = |word: &Word| !word.is_number() || word.text.bytes().all(|byte| byte.is_ascii_digit());
    (asked.is_number() || shown.is_number())
        && (is_plain(asked) || is_plain(shown))
        && number(asked).is_some_and(|value| number(shown) == Some(value))
}

fn is_near(asked: &Word, shown: &Word) -> bool {
    let (a, b) = (asked.text.as_str(), shown.text.as_str());
    let (short, long) = if a.len() < b.len() { (asked, shown) } else { (shown, asked) };
    let is_part = short.weight == 1.0
        && short.stem.len() >= 4
        && (long.text.starts_with(&short.stem) || (short.stem.len() >= 5 && long.stem.ends_with(&short.stem)));
    // A word that the lexicon knows was not mistyped.
    let may_be_typo = asked.weight == 1.0
        && !asked.is(Class::Verb)
        && a.len() >= 3
        && long.text.len() >= 4
        && a.len().abs_diff(b.len()) <= 2
        && a.as_bytes()[0] == b.as_bytes()[0];
    is_part
        || (may_be_typo
            && long.text.len() <= 32
            && strsim::osa_distance(a, b) <= 1 + usize::from(short.text.len() >= 8))
}

#[cfg(test)]
mod tests {
    use super::{super::words, *};

    #[test]
    fn words_relate_by_stem_spelling_and_sense() {
        let cases = [
            ("watching", "Watch", Relation::Same),
            ("setings", "Settings", Relation::Near),
            ("remove", "Delete", Relation::Synonym),
            ("star", "Unstar", Relation::Undoing),
            ("import", "Export", Relation::Opposite),
            ("1042", "1043", Relation::Unrelated),
        ];
        for (asked, shown, relation) in cases {
            assert_eq!(relate(&words(asked)[0], &words(shown)[0]), relation, "{asked} and {shown}");
        }
    }
}
