//! Tells a question from an order, and finds what it is about.

use usher_core::{Question, QuestionKind};

use super::{Class, Mood, Word, parts_of, past_remarks, words};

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
    there total altogether listed configured say says active often get paste";
const OF_A_RECORD: &str = "he she him her his it its they their";
const STATES: &str = "open checked ticked selected enabled disabled active status state new";

/// The question, unless the goal also asks for something to be done.
pub(crate) fn question(goal: &str) -> Option<Question> {
    spelled_out_question(goal).or_else(|| bare_topic(goal))
}

/// The same where English words show it, and not only the mark at its end.
pub(crate) fn spelled_out_question(goal: &str) -> Option<Question> {
    // Without its mark, what follows a comma may be text to enter.
    let readings = if goal.trim_end().ends_with('?') || goal.contains(" me where ") { usize::MAX } else { 1 };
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
    let follows_on = said.first().is_some_and(|word| word.is_any("and"));
    (is_bare && is_open && !topic.is_empty())
        .then(|| Question { follows_on, ..Question::new(QuestionKind::Value, topic.join(" ")) })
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
        "what" | "whats" if rest.iter().rev().nth(1).is_some_and(|word| word.is_any("a an")) && rest.len() <= 3 => {
            QuestionKind::Meaning
        }
        "what" | "whats" | "which" | "who" | "whos" | "how" => QuestionKind::Value,
        "when" if next_is(AUXILIARIES) => QuestionKind::Value,
        "do" | "have" if next_is("i we") => QuestionKind::Value,
        "do" if goal.trim_end().ends_with('?') && !next_is("you it that this a me") => QuestionKind::Value,
        // "We're"
        "were" if first.span.len() > first.text.len() => return None,
        _ if first.is_any(AUXILIARIES) && before.iter().all(|word| !word.is_any("i you")) => QuestionKind::Value,
        _ if says(before, "tell remind") && first.is_any("my the our") => QuestionKind::Value,
        _ => return None,
    };
    let parts = parts_of(goal);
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
    // "For this project" only says that the answer is at hand.
    let at_hand =
        rest.iter().position(|word| word.is_any("this")).filter(|at| rest[..*at].iter().any(|word| is_topic(&word)));
    let topic: Vec<&str> =
        rest[..at_hand.unwrap_or(rest.len())].iter().filter(is_topic).map(|word| &goal[word.span.clone()]).collect();
    let (topic, aspect) = aspect_of(goal, &topic.join(" "));
    Some(Question { aspect, ..Question::new(kind, topic) })
}

/// The topic without the words that say what sort of answer is wanted, and what a label for that sort may say.
pub(crate) fn aspect_of(goal: &str, topic: &str) -> (String, String) {
    const ASPECTS: [(&str, &str); 4] = [
        ("much cost costs price", "how much amount price cost total sum balance"),
        ("when", "when date time day due"),
        ("who whos", "who owner assignee author user person customer"),
        ("rename", "name title"),
    ];
    let said = words(goal);
    let (cues, aspect) =
        ASPECTS.into_iter().find(|(cues, _)| said.iter().any(|word| word.is_any(cues))).unwrap_or_default();
    let rest: Vec<&str> =
        topic.split(' ').filter(|word| !cues.split(' ').any(|cue| cue.eq_ignore_ascii_case(word))).collect();
    (if rest.is_empty() { topic.to_owned() } else { rest.join(" ") }, aspect.to_owned())
}

/// Takes "her" for the row of the turn before, and "has the toner been approved?" for a question of that row's status.
pub(crate) fn about_a_record(goal: &str, mut question: Question) -> Question {
    let said = words(goal);
    question.points_back = said.iter().any(|word| word.is_any(OF_A_RECORD));
    let mut topic: Vec<&str> = question.topic.split(' ').collect();
    topic.retain(|word| !words(word).iter().all(|word| word.is_any(OF_A_RECORD) || word.is_any("been yet")));
    if matches!(topic[..], ["on" | "off"]) {
        topic.clear();
    }
    if let [record @ .., state] = &topic[..]
        && !record.is_empty()
        && state.ends_with("ed")
        && !state.ends_with("eed")
        && question.kind == QuestionKind::Value
        && question.aspect.is_empty()
        && takes_yes_or_no(goal)
    {
        (question.gist, question.aspect) = (record.join(" "), "status state stage".to_owned());
    }
    Question { topic: topic.join(" "), ..question }
}

/// Whether it asks what would happen, which no page shows.
pub(crate) fn supposes(goal: &str) -> bool {
    let said = words(goal);
    said.iter().any(|word| word.is_any("happens happen"))
        || said.windows(2).any(|pair| pair[0].is_any("if") && pair[1].is_any("i we"))
}

/// Whether "on" or "off" could be its answer.
pub(crate) fn takes_yes_or_no(goal: &str) -> bool {
    !words(goal).iter().any(|word| word.is_any("what whats who whos when how which"))
}
