//! Splits a request into the things that it asks for.

use std::ops::Range;

use super::{Class, Word, values, words};

/// What joins a part to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    Start,
    Pause,
    And,
    Then,
    /// "except", "instead of": the part names what to leave alone.
    Except,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Request,
    /// "don't …": it may turn a switch off, and forbids what it names.
    Negated,
    /// It names what must stay as it is.
    Exception,
    Question,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Where its own words stand in the goal.
    pub span: Range<usize>,
    /// Its words, with any that it borrows: in "turn off A and B", B borrows "turn off".
    pub words: Vec<Word>,
    /// The same as one text.
    pub text: String,
    pub joint: Joint,
    pub mood: Mood,
    /// The index of the verb that it starts with.
    pub verb: Option<usize>,
    /// It says why the next part is asked for, as "Ann has left" does before "so remove her".
    pub is_a_reason: bool,
}

impl Part {
    pub fn has(&self, class: Class) -> bool {
        self.words.iter().any(|word| word.is(class))
    }

    pub fn says(&self, any_of: &str) -> bool {
        self.words.iter().any(|word| word.is_any(any_of))
    }

    pub fn is_going(&self) -> bool {
        self.verb.is_some_and(|verb| self.words[verb].is(Class::Going))
    }

    /// A remark such as "it's too bright" or "thanks" asks for nothing by itself.
    pub fn is_remark(&self) -> bool {
        self.verb.is_none()
            && (self.has(Class::Statement) || self.is_a_reason)
            && !self.says("want wanna need should like")
            && !matches!(self.joint, Joint::And | Joint::Then)
    }
}

/// The parts as the words alone show them, with no screen.
pub(crate) fn parts_of(goal: &str) -> Vec<Part> {
    split(goal, &|_, _| false, &|_| false)
}

/// `is_one_label` says whether two words stand next to each other in a label, as in "Terms and conditions".
/// `is_known` says whether a word is on the screen at all.
pub(crate) fn split(
    goal: &str,
    is_one_label: &dyn Fn(&Word, &Word) -> bool,
    is_known: &dyn Fn(&Word) -> bool,
) -> Vec<Part> {
    let words = words(goal);
    let quotes = values::quotations(goal);
    let mut pieces: Vec<(Joint, Range<usize>)> = Vec::new();
    let (mut joint, mut start, mut at) = (Joint::Start, 0, 1);
    while at < words.len() {
        let is_quoted = quotes.iter().any(|quote| {
            quote.start < words[at].span.start
                && words[at].span.start < quote.end
                && quote.start <= words[at - 1].span.start
        });
        let Some((next_joint, length)) =
            joint_at(goal, &words, at).filter(|(_, length)| !is_quoted && at > start && at + length < words.len())
        else {
            at += 1;
            continue;
        };
        let (before, rest) = (&words[start..at], &words[at + length..]);
        let next = rest.iter().find(|word| word.weight > 0.0).unwrap_or(&rest[0]);
        // "… and the depth to 4"
        let sets_another = rest[0].is_any("the my our") && rest.iter().take(5).any(|word| word.is_any("to"));
        let starts_anew = leading_verb(rest).is_some()
            || sets_another
            || rest.iter().take(2).any(|word| word.weight == 1.0 && is_known(word));
        let continues_a_value =
            next_joint != Joint::Then && values::ends_in_value(before) && !starts_anew && !rest[0].is(Class::Filler);
        // "Do not, whatever happens, delete it" is one thing.
        let awaits_its_verb = next_joint == Joint::Pause
            && before
                .iter()
                .take(3)
                .any(|word| word.is_any("dont never") || word.is_any("not") && before[0].is_any("do please"))
            && !before.iter().any(|word| word.is(Class::Verb))
            && !before.iter().any(|word| word.is_any("want need like mind care know"));
        let only_sends = rest.len() <= 3 && rest[0].is_any("save submit send post");
        if next_joint == Joint::Then
            || !(continues_a_value
                || (dictation(goal, before).is_some() && !only_sends)
                || awaits_its_verb
                || is_one_label(&words[at - 1], if length == 0 { &rest[0] } else { next }))
        {
            pieces.push((joint, start..at));
            (joint, start) = (next_joint, at + length);
        }
        at += length.max(1);
    }
    pieces.push((joint, start..words.len()));
    pieces.retain(|(_, range)| words[range.clone()].iter().any(|word| word.weight > 0.0));
    if pieces.is_empty() && !words.is_empty() {
        pieces.push((Joint::Start, 0..words.len()));
    }

    let end_of = |range: &Range<usize>| words.get(range.end).map_or(goal.len(), |next| next.span.start);
    let mut parts: Vec<Part> =
        pieces.iter().map(|(joint, range)| part(goal, *joint, &words[range.clone()], end_of(range), &quotes)).collect();
    for index in 1..parts.len() {
        let draws_a_conclusion = parts[index].words[0].is_any("so") && parts[index].verb.is_some();
        parts[index - 1].is_a_reason = draws_a_conclusion && parts[index - 1].verb.is_none();
    }
    share_verbs(&mut parts);
    // "B after A" does A first.
    for index in 1..parts.len() {
        if goal[..parts[index].span.start].trim_end().to_lowercase().ends_with(" after") {
            parts.swap(index - 1, index);
        }
    }
    parts
}

/// Where the text starts in "add a note: …". It is never an order, whatever it says.
pub(crate) fn dictation(goal: &str, words: &[Word]) -> Option<usize> {
    let verb = leading_verb(words)
        .filter(|verb| words[*verb].is_any("add append write type leave post enter put insert comment reply"))?;
    let has_colon =
        |pair: &&[Word]| goal.get(pair[0].span.end..pair[1].span.start).is_some_and(|gap| gap.contains(": "));
    words[verb..].windows(2).find(has_colon).map(|pair| pair[1].span.start)
}

/// The joint that starts at word `at`, and how many words it takes.
fn joint_at(goal: &str, words: &[Word], at: usize) -> Option<(Joint, usize)> {
    let gap = &goal[words[at - 1].span.end..words[at].span.start];
    let text = |offset: usize| words.get(at + offset).map_or("", |word| word.text.as_str());
    let is_clause = |offset: usize| {
        words
            .get(at + offset)
            .is_some_and(|word| word.is_any("you youve") || (word.text.ends_with("ing") && word.text.len() > 5))
    };
    let has_pause =
        (gap.contains([',', '.', '?', '!']) && gap.contains(' ')) || gap.contains(" - ") || gap.contains(['—', '\n']);
    match (text(0), text(1), text(2)) {
        _ if !gap.contains(char::is_whitespace) => None,
        ("and", "after", "that") => Some((Joint::Then, 3)),
        ("and", "then" | "afterwards", _) | ("after", "that", _) => Some((Joint::Then, 2)),
        ("then" | "afterwards", ..) => Some((Joint::Then, 1)),
        ("before" | "after", ..) if is_clause(1) => Some((Joint::Then, 1)),
        ("other" | "rather", "than", _)
        | ("apart", "from", _)
        | ("instead", "of", _)
        | ("but", "not", _)
        | ("except", "for", _) => Some((Joint::Except, 2)),
        ("except" | "besides" | "excluding", ..) => Some((Joint::Except, 1)),
        ("but", ..) if words[at - 1].is_any("all everything everyone anything") => Some((Joint::Except, 1)),
        ("not", ..) if has_pause => Some((Joint::Except, 1)),
        ("and", "also", _) => Some((Joint::And, 2)),
        ("as", "well", "as") => Some((Joint::And, 3)),
        ("and" | "plus", ..) => Some((Joint::And, 1)),
        ("also", ..) if has_pause => Some((Joint::And, 1)),
        ("but" | "because", ..) => Some((Joint::Pause, 1)),
        ("without", ..) if is_clause(1) => Some((Joint::Except, 1)),
        _ if gap.contains(';') => Some((Joint::Then, 0)),
        _ if gap.contains(" & ") || gap.contains(" + ") => Some((Joint::And, 0)),
        _ => has_pause.then_some((Joint::Pause, 0)),
    }
}

/// The verb that words start with, after any "could you please" or "I don't want to".
fn leading_verb(words: &[Word]) -> Option<usize> {
    let is_preamble = |word: &Word| {
        word.is(Class::Filler)
            || word.is(Class::Negation)
            || word.is_any("i id we you can could would will want wanna need to do rather only like")
    };
    let first = words.iter().position(|word| !is_preamble(word))?;
    let is_remark = first > 0 && words[first - 1].is_any("i we");
    (words[first].is(Class::Verb) && !is_remark).then_some(first)
}

fn part(goal: &str, joint: Joint, words: &[Word], limit: usize, quotes: &[Range<usize>]) -> Part {
    let (first, last) = (words[0].span.start, words[words.len() - 1].span.end);
    let end = last + goal[last..limit].trim_end().trim_end_matches([',', ';', '-', '&', '+', '"', ' ']).len();
    let end = quotes
        .iter()
        .filter(|quote| (first..=last).contains(&quote.start))
        .map(|quote| quote.end)
        .fold(end, usize::max);
    let verb = leading_verb(words);
    let is_unquoted = |word: &&Word| !quotes.iter().any(|quote| quote.contains(&word.span.start));
    let negates = words.iter().take(verb.unwrap_or(6)).filter(is_unquoted).any(|word| word.is(Class::Negation))
        || (words[0].is_any("no") && words.get(1).is_some_and(|word| word.is_any("need")));
    let leaves_alone = verb.is_some_and(|verb| words[verb].is_any("leave keep"))
        && words.iter().any(|word| word.is_any("alone untouched unchanged is are"));
    let mood = match () {
        () if joint == Joint::Except
            || leaves_alone
            || (negates
                && verb
                    .map_or(words, |verb| &words[verb..=verb])
                    .iter()
                    .take(3)
                    .any(|word| word.is_any("touch change toggle flip click press alter"))) =>
        {
            Mood::Exception
        }
        () if is_question(words, goal[last..limit].contains('?'), verb) => Mood::Question,
        () if negates => Mood::Negated,
        () => Mood::Request,
    };
    Part {
        span: first..end,
        words: words.to_vec(),
        text: goal[first..last].to_owned(),
        joint,
        mood,
        verb,
        is_a_reason: false,
    }
}

fn is_question(words: &[Word], has_mark: bool, verb: Option<usize>) -> bool {
    let mut rest = words.iter().skip_while(|word| word.is(Class::Filler)).map(|word| (word, word.text.as_str()));
    let (Some((first, opening)), second) = (rest.next(), rest.next().map_or("", |word| word.1)) else { return false };
    let wonders = words.iter().any(|word| word.is_any("wonder wondering whether curious explain")) && verb.is_none();
    // "Check whether it is on" looks, where "check it" ticks.
    let asks_to_look =
        words.iter().take(6).position(|word| word.is_any("check see verify confirm find know test look"));
    let looks = asks_to_look.is_some_and(|at| {
        words[at + 1..].iter().take(3).take_while(|word| word.weight < 1.0 || word.is_any("whether")).any(|word| {
            word.is_any("whether if") || (word.is_any("that") && words[at..].iter().any(|word| word.is_any("is are")))
        })
    });
    match (opening, second) {
        _ if looks => true,
        ("can" | "could" | "would" | "will", "you" | "u" | "we") | ("how" | "what", "about") | ("why", "not") => {
            words.iter().any(|word| word.is_any("explain tell"))
        }
        ("can" | "could" | "may", "i") => !words
            .windows(2)
            .any(|pair| pair[1].is_any("please") || (pair[0].is_any("get have see") && !pair[1].is_any("it"))),
        ("do", "i" | "we" | "you" | "they")
        | ("tell", "me")
        | ("if", _)
        | ("have", "i" | "we")
        | ("can" | "could", _) => true,
        _ => {
            first.is(Class::Question)
                || wonders
                || (has_mark && verb.is_none() && words.iter().any(|word| word.is(Class::Question)))
        }
    }
}

fn share_verbs(parts: &mut [Part]) {
    for index in 1..parts.len() {
        let (before, after) = parts.split_at_mut(index);
        let (lender, part) = (&before[index - 1], &mut after[0]);
        let is_listed = part.joint == Joint::And || (part.joint != Joint::Except && !part.has(Class::Statement));
        let Some(verb) = lender.verb.filter(|_| part.verb.is_none() && part.mood == Mood::Request && is_listed) else {
            continue;
        };
        let is_a_clause = part.joint == Joint::Then && part.words[0].text.ends_with("ing");
        if is_a_clause || part.words[0].is(Class::Off) || part.says("on off") {
            continue;
        }
        let mut lent: Vec<Word> = lender.words[..verb]
            .iter()
            .filter(|word| word.is(Class::Negation))
            .chain([&lender.words[verb]])
            .cloned()
            .collect();
        lent.extend(lender.words[verb + 1..].iter().find(|word| word.is_any("on off rid")).cloned());
        part.text =
            lent.iter().map(|word| word.text.as_str()).chain([part.text.as_str()]).collect::<Vec<_>>().join(" ");
        part.verb = lent.iter().position(|word| word.is(Class::Verb));
        part.words.splice(..0, lent);
        part.mood = lender.mood;
    }
    // "turn A and B off"
    for index in (1..parts.len()).rev() {
        let state =
            parts[index].words.last().filter(|word| word.is_any("on off") && parts[index].verb.is_none()).cloned();
        let part = &mut parts[index - 1];
        let has_own = part.has(Class::On)
            || part.has(Class::Off)
            || part.verb.is_some_and(|verb| !part.words[verb].is_any("turn switch"));
        if let Some(state) = state.filter(|_| !has_own && !part.is_remark()) {
            part.text = format!("{} {}", part.text, state.text);
            part.words.push(state);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn parts(goal: &str) -> Vec<(String, Mood)> {
        let is_one_label = |a: &Word, b: &Word| a.text == "terms" && b.text == "conditions";
        split(goal, &is_one_label, &|_| false).into_iter().map(|part| (part.text, part.mood)).collect()
    }

    #[test]
    fn a_request_is_split_into_what_it_asks_for() {
        use Mood::{Exception, Negated, Question, Request};
        let cases: &[(&str, &[(&str, Mood)])] = &[
            ("don´t archive it", &[("don´t archive it", Negated)]),
            ("can you check whether sounds are on", &[("can you check whether sounds are on", Question)]),
            ("add a note: late, reject it", &[("add a note: late, reject it", Request)]),
            ("turn off sounds and badges", &[("turn off sounds", Request), ("turn off badges", Request)]),
            ("turn sounds and badges off", &[("turn sounds off", Request), ("badges off", Request)]),
            ("open terms and conditions", &[("open terms and conditions", Request)]),
            (
                "set the title to Salt and Pepper, then save",
                &[("set the title to Salt and Pepper", Request), ("save", Request)],
            ),
            ("delete all except the draft", &[("delete all", Request), ("the draft", Exception)]),
            ("I'd rather you didn't destroy docs-site", &[("I'd rather you didn't destroy docs-site", Negated)]),
            ("what happens if I unwatch?", &[("what happens if I unwatch", Question)]),
            ("do not, whatever happens, archive it", &[("do not, whatever happens, archive it", Negated)]),
            ("don't toggle sounds", &[("don't toggle sounds", Exception)]),
            ("could you archive it?", &[("could you archive it", Request)]),
            ("save after ticking urgent", &[("ticking urgent", Request), ("save", Request)]),
        ];
        for (goal, expected) in cases {
            let expected: Vec<_> = expected.iter().map(|(text, mood)| ((*text).to_owned(), *mood)).collect();
            assert_eq!(parts(goal), expected, "{goal}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_part_is_a_span_of_the_goal(goal in "((and|then|not|to|set|é|\"|“|”|'|,|;|\\?|after|İ|off|\\PC{1,4}) ?){0,14}") {
            for part in parts_of(&goal) {
                prop_assert!(goal.get(part.span.clone()).is_some_and(|text| !text.is_empty()));
            }
        }
    }
}
