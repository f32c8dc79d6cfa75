//! Tells a question from an order, and finds what it is about.

use usher_core::{Question, QuestionKind};

use super::{Class, Mood, Word, past_remarks, split, words};

/// What may come before the question itself.
const PREAMBLE: &str = "please pls hey hi so ok okay and also now just quick question can could would will you u tell me remind \
    know i id want need like wonder wondering to let check see find out show sorry um";
const INDIRECT: &str = "tell remind know wonder wondering check";
const AUXILIARIES: &str = "is are am isnt arent does did has was were";
/// They ask what would be, which no page shows.
const SUPPOSING: &str = "happens happen would should if safe possible";
/// They frame a question, and are no part of what it is about.
const FRAMING: &str = "many much long set turned switched enabled disabled ticked checked selected chosen currently current \
    still already moment value state status setting option switch toggle using mean means change find edit go see located got \
    there total altogether listed configured say says active";
const STATES: &str = "open checked ticked selected enabled disabled active status state new";

/// The question, unless the goal also asks for something to be done.
pub(crate) fn question(goal: &str) -> Option<Question> {
    spelled_out_question(goal).or_else(|| bare_topic(goal))
}

/// The same where English words show it, and not only the mark at its end.
pub(crate) fn spelled_out_question(goal: &str) -> Option<Question> {
    // Without its mark, what follows a comma may be text to enter.
    let readings = if goal.trim_end().ends_with('?') { usize::MAX } else { 1 };
    past_remarks(goal).take(readings).find_map(asked)
}

/// "And the port?" asks what a thing is set to.
fn bare_topic(goal: &str) -> Option<Question> {
    let said = words(goal);
    let wishes = |word: &Word| {
        word.is(Class::Verb)
            || word.is(Class::Off)
            || word.is_number()
            || word.is_any("please pls on to can could maybe")
    };
    let is_bare = goal.trim_end().ends_with('?') && said.len() <= 5 && !said.iter().any(wishes);
    let topic: Vec<&str> = said.iter().filter(|word| word.weight > 0.0).map(|word| &goal[word.span.clone()]).collect();
    let is_open = !said.iter().any(|word| word.is(Class::Question) || word.is_any("about any"));
    (is_bare && is_open && !topic.is_empty()).then(|| Question { kind: QuestionKind::Value, topic: topic.join(" ") })
}

fn asked(goal: &str) -> Option<Question> {
    let all = words(goal);
    let at = all.iter().position(|word| !word.is_any(PREAMBLE))?;
    let (before, first, rest) = (&all[..at], &all[at], &all[at + 1..]);
    let says = |words: &[Word], any_of: &str| words.iter().any(|word| word.is_any(any_of));
    let next_is = |any_of: &str| rest.first().is_some_and(|word| word.is_any(any_of));
    let kind = match first.text.as_str() {
        "whether" | "if" if says(before, INDIRECT) || says(before, "see") => QuestionKind::Value,
        _ if says(rest, SUPPOSING) => return None,
        "where" | "wheres" => QuestionKind::Place,
        "how" if next_is("many") => QuestionKind::Count,
        "how" if next_is("do can") => QuestionKind::Place,
        "how" if next_is("about") => return None,
        "what" if next_is("about") => return None,
        "explain" => QuestionKind::Meaning,
        "what" | "whats" if rest.last().is_some_and(|last| last.is_any("do mean for")) && !says(rest, "set i") => {
            QuestionKind::Meaning
        }
        "what" | "whats" | "which" | "who" | "whos" | "how" => QuestionKind::Value,
        "when" if next_is(AUXILIARIES) => QuestionKind::Value,
        "do" | "have" if next_is("i we") => QuestionKind::Value,
        "do" if goal.trim_end().ends_with('?') && !next_is("you it that this a me") => QuestionKind::Value,
        _ if first.is_any(AUXILIARIES) && before.iter().all(|word| !word.is_any("i you")) => QuestionKind::Value,
        _ if says(before, "tell remind") && first.is_any("my the our") => QuestionKind::Value,
        _ => return None,
    };
    let parts = split(goal, &|_, _| false, &|_| false);
    if parts.iter().skip(1).any(|part| part.mood == Mood::Request && part.verb.is_some()) {
        return None;
    }
    // "Open" and "status" frame "is it open?", but are what "how many are open?" and "what is its status?" are about.
    let is_the_point = |word: &Word| {
        word.is_any(STATES)
            && (kind == QuestionKind::Count || (word.is_any("status state") && first.is_any("what whats")))
    };
    let is_topic = |word: &&Word| {
        is_the_point(word)
            || !(word.is(Class::Stop) || word.is_any(FRAMING) || word.is_any("on off in up turn at have"))
    };
    let rest = match rest {
        [rest @ .., at, _, place] if at.is_any("on in for") && place.is_any("account profile page app site") => rest,
        rest => rest,
    };
    let topic: Vec<&str> = rest.iter().filter(is_topic).map(|word| &goal[word.span.clone()]).collect();
    Some(Question { kind, topic: topic.join(" ") })
}

/// Whether "on" or "off" could be its answer.
pub(crate) fn takes_yes_or_no(goal: &str) -> bool {
    !words(goal).iter().any(|word| word.is_any("what whats who whos when how which"))
}
