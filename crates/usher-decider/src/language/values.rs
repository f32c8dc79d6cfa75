//! Finds a field's value in the user's own words. Nothing here can make one up.

use std::ops::Range;

use usher_core::{Control, DecisionRequest, Fill};

use super::{Class, Part, Relation, Word, label_words, relate, words};

const ASSIGNING: &str = "set change rename update make switch bump raise lower increase decrease reduce adjust limit";
const ENTERING: &str = "type enter put write insert paste input add use fill";
const SEARCHING: &str = "search find look lookup filter";
const NAMING: &str = "named called titled saying says reading mentioning containing matching";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value {
    pub fill: Fill,
    /// Where it stands in the goal. Empty for one of the host's values.
    pub span: Range<usize>,
    /// Quotation marks or a word such as "to" say where it starts.
    pub is_marked: bool,
}

/// Each quotation, with its marks.
pub(crate) fn quotations(goal: &str) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    let is_wordy = |character: Option<char>| character.is_some_and(char::is_alphanumeric);
    for (start, mark) in goal.char_indices() {
        let closing = match mark {
            '"' | '\'' | '`' => mark,
            '“' => '”',
            '‘' => '’',
            _ => continue,
        };
        if start < from || is_wordy(goal[..start].chars().next_back()) {
            continue;
        }
        let inner = start + mark.len_utf8();
        let mut ends = goal[inner..].match_indices(closing).map(|(at, _)| inner + at + closing.len_utf8());
        if let Some(end) = ends.find(|end| !is_wordy(goal[*end..].chars().next())) {
            found.push(start..end);
            from = end;
        }
    }
    found
}

/// Whether the words have begun a value that may go on past an "and" or a comma.
pub(super) fn ends_in_value(words: &[Word]) -> bool {
    let follows = |verbs, links| words.iter().skip_while(|word| !word.is_any(verbs)).any(|word| word.is_any(links));
    follows(ASSIGNING, "to")
        || follows(SEARCHING, "for")
        || follows("call name title", "it")
        || words.iter().any(|word| word.is_any(NAMING))
}

/// The host's value whose name is the field's own.
pub(crate) fn named_value(request: &DecisionRequest, field: &Control) -> Option<Value> {
    let label: Vec<Word> = label_words(field.label())
        .into_iter()
        .filter(|word| word.weight > 0.0 && !word.is_any("required optional enter"))
        .collect();
    let fits = |name: &&String| {
        let name: Vec<Word> = words(name).into_iter().filter(|word| word.weight > 0.0).collect();
        let covers = |some: &[Word], others: &[Word]| {
            some.iter().all(|word| others.iter().any(|other| relate(word, other) >= Relation::Near))
        };
        let is_address = |word: &Word| word.is_any("address number");
        let core: Vec<Word> = label.iter().filter(|word| label.len() == 1 || !is_address(word)).cloned().collect();
        !name.is_empty()
            && covers(&name, &label)
            && covers(&core, &name)
            && (name.len() > 1 || label.len() == 1 || !is_address(&name[0]))
    };
    let mut fitting = request.value_names.iter().filter(fits);
    let name = fitting.next().filter(|_| field.editable && fitting.next().is_none())?;
    Some(Value { fill: Fill::Named(name.clone()), span: 0..0, is_marked: true })
}

/// The value that `part` gives for `field`.
pub(crate) fn value_for(request: &DecisionRequest, part: &Part, field: &Control) -> Option<Value> {
    let label = label_words(field.label());
    let own: Vec<&Word> = part.words.iter().filter(|word| part.span.contains(&word.span.start)).collect();
    let spoken = match field.options.is_empty() {
        true => spoken_value(&request.goal, part, &own, &label, field),
        false => chosen_option(&own, &label, &field.options),
    };
    match spoken {
        Some(value) if value.is_marked => Some(value),
        spoken => named_value(request, field).or(spoken),
    }
}

fn chosen_option(own: &[&Word], label: &[Word], options: &[String]) -> Option<Value> {
    let score = |option: &String| {
        let (mut said, mut unsaid, mut span) = (0.0, 0.0, None::<Range<usize>>);
        for word in words(option) {
            let is_in_label = label.iter().any(|other| other.stem == word.stem);
            let is_acronym = word.text.len() > 1 && !option[word.span.clone()].contains(char::is_lowercase);
            let weight = if is_in_label { 0.05 } else { word.weight.max(if is_acronym { 1.0 } else { 0.1 }) };
            match own
                .iter()
                .map(|asked| (relate(asked, &word), asked))
                .max_by_key(|(relation, _)| *relation)
                .filter(|(relation, _)| *relation >= Relation::Synonym)
            {
                Some((relation, asked)) => {
                    said += weight * relation.strength();
                    span = span
                        .map(|span| span.start.min(asked.span.start)..span.end.max(asked.span.end))
                        .or(Some(asked.span.clone()));
                }
                None => unsaid += weight,
            }
        }
        Some((said - 0.1 * unsaid, unsaid, span?)).filter(|_| said >= 0.15)
    };
    let mut scored: Vec<_> = options.iter().filter_map(|option| Some((score(option)?, option))).collect();
    scored.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
    let ((best, unsaid, span), option) = scored.first()?.clone();
    let is_clear = scored.get(1).is_none_or(|second| second.0.0 < best - 0.01);
    is_clear.then(|| Value { fill: Fill::Option(option.clone()), span, is_marked: unsaid < 0.5 })
}

fn spoken_value(goal: &str, part: &Part, own: &[&Word], label: &[Word], field: &Control) -> Option<Value> {
    let value = |span: Range<usize>, is_marked| {
        Some(Value { fill: Fill::Span(goal.get(span.clone())?.to_owned()), span, is_marked })
    };
    let in_label =
        |word: &Word| word.weight > 0.0 && label.iter().any(|shown| relate(word, shown) >= Relation::Synonym);
    let names_the_field = |quote: &Range<usize>| {
        own.iter().filter(|word| quote.contains(&word.span.start)).all(|word| in_label(word)) && quote.len() > 2
    };
    // A quotation is the value only when it stands alone, which "Bob" in `Robert "Bob" Smith` does not.
    let stands_alone = |quote: &Range<usize>| {
        let before = own.iter().rfind(|word| word.span.end <= quote.start);
        let after = own.iter().find(|word| word.span.start >= quote.end);
        before.is_none_or(|word| {
            (word.weight < 1.0 || word.is(Class::Verb) || word.is_any(NAMING) || in_label(word)) && !word.is_any("from")
        }) && after.is_none_or(|word| word.weight < 1.0 || in_label(word))
    };
    let is_the_value = |quote: &Range<usize>| {
        part.span.start <= quote.end && quote.start < part.span.end && !names_the_field(quote) && stands_alone(quote)
    };
    if let Some(quote) = quotations(goal).into_iter().rfind(is_the_value) {
        let mut inner = goal[quote.clone()].char_indices().map(|(at, _)| quote.start + at);
        return value(inner.clone().nth(1)?..inner.next_back()?, true);
    }
    if matches!(field.role.as_str(), "spinbutton" | "slider") {
        return value(number(goal, own, &in_label)?, true);
    }
    let Some((mut range, is_marked)) = locate(goal, part, own, &in_label) else {
        return value(lone_datum(goal, part)?, false);
    };
    while range.len() > 1 && own[range.end - 1].is_any("please pls instead") {
        range.end -= 1;
    }
    // The label is no part of the value in "user: real name Ada" or "limit it to 5 connections".
    let repeated = own.get(range.clone())?.iter().take_while(|word| in_label(word)).count();
    if repeated < range.len() && repeated > 1 && !own[..range.start].iter().any(|word| in_label(word)) {
        range.start += repeated;
    }
    if range.len() == 2 && own[range.start].is_number() && in_label(own[range.start + 1]) {
        range.end -= 1;
    }
    let chosen = own.get(range.clone()).filter(|chosen| chosen.iter().any(|word| !word.is(Class::Stop)))?;
    // Marks that touch the words, as in "+44 20" or "#launch", belong to the value.
    let (first, last) = (chosen[0].span.start, chosen[chosen.len() - 1].span.end);
    let start = goal[..first]
        .trim_end_matches(|mark: char| !mark.is_whitespace() && !mark.is_alphanumeric() && !matches!(mark, ':' | '='))
        .len();
    let end = if range.end == own.len() {
        part.span.end
    } else {
        goal.len() - goal[last..].trim_start_matches([')', '%', '/', ']', '}']).len()
    };
    value(start..last + goal.get(last..end)?.trim_end_matches(['.', '?', ',']).len(), is_marked)
}

/// The number after "to", or else the only one. It has to be written plainly: "7,500" and "10k" are not guessed at.
fn number(goal: &str, own: &[&Word], in_label: &dyn Fn(&Word) -> bool) -> Option<Range<usize>> {
    let token = |word: &Word| {
        let start = goal[..word.span.start]
            .trim_end_matches(|character: char| character.is_ascii_digit() || matches!(character, '.' | ',' | '-'))
            .len();
        let length = goal[start..]
            .split(char::is_whitespace)
            .next()
            .unwrap_or_default()
            .trim_end_matches(['.', ',', '!', '?', '%', ';'])
            .len();
        start..start + length
    };
    let mut numbers: Vec<Range<usize>> =
        own.iter().filter(|word| word.is_number() && !in_label(word)).map(|word| token(word)).collect();
    numbers.dedup();
    let follows =
        |span: &Range<usize>, link: &str| goal[..span.start].trim_end_matches([' ', '$', '€', '£']).ends_with(link);
    let span = numbers.iter().find(|span| follows(span, " to")).or(numbers.first().filter(|_| numbers.len() == 1))?;
    // "by 5" is a change, and the value that it changes is not known here.
    let is_scaled =
        own.iter().any(|word| word.span.start >= span.end && word.is_any("k m hundred thousand million grand"));
    (goal[span.clone()].parse::<f64>().is_ok() && !follows(span, " by") && !is_scaled).then(|| span.clone())
}

/// The one token that can only be data, such as an address or a colour.
fn lone_datum(goal: &str, part: &Part) -> Option<Range<usize>> {
    let text = goal.get(part.span.clone())?;
    let mut data = text
        .split_whitespace()
        .filter(|token| token.contains(['@', '/', '#']) || token.bytes().any(|byte| byte.is_ascii_digit()));
    let datum = data.next().filter(|_| data.next().is_none())?.trim_end_matches(['.', '?', ',']);
    let start = part.span.start + text.find(datum)?;
    Some(start..start + datum.len())
}

/// Which of the part's own words are the value, and whether something marks them as one.
fn locate(goal: &str, part: &Part, own: &[&Word], in_label: &dyn Fn(&Word) -> bool) -> Option<(Range<usize>, bool)> {
    let verb = part.verb.map(|verb| &part.words[verb]);
    let leads_with = |verbs| verb.is_some_and(|verb| verb.is_any(verbs));
    let after_verb = verb.and_then(|verb| own.iter().position(|word| word.span == verb.span)).map_or(0, |at| at + 1);
    let find = |from: usize, links| (from..own.len().saturating_sub(1)).find(|at| own[*at].is_any(links));
    let rest = |link: usize| Some((link + 1..own.len(), true));
    // "smtp" in "smtp.example.org" is a part of the value, whatever the field is called.
    let is_mention = |at: usize| in_label(own[at]) && !goal[own[at].span.end..].starts_with(['.', '@', '/', '_']);
    let mention = (after_verb..own.len()).chain(0..after_verb).find(|at| is_mention(*at));
    let after_mention = mention.map(|mention| {
        (mention..own.len()).find(|at| !is_mention(*at) && !own[*at].is_any("field box")).unwrap_or(own.len())
    });

    let has_sign = |at: &usize| {
        goal[own[at - 1].span.end..own[*at].span.start].contains(": ")
            || goal[own[at - 1].span.end..own[*at].span.start].contains(" = ")
    };
    let names_it = |at: &usize| {
        own[at - 1].is_any("call name title label make tag") && own[*at].is_any("it this that me him her them")
    };
    let first_link = find(after_verb, "to").filter(|_| leads_with(ASSIGNING));
    if let Some(at) = (1..own.len()).find(has_sign).filter(|at| first_link.is_none_or(|link| link + 1 >= *at)) {
        return rest(at - 1);
    }
    if let Some(link) = first_link.or((1..own.len()).find(names_it)).or(find(0, NAMING)) {
        return rest(
            link + usize::from(
                own.get(link + 1).is_some_and(|word| word.is_any("as with")) && own[link].is_any("it this that them"),
            ),
        );
    }
    if leads_with(SEARCHING) {
        let link = find(after_verb, "for by up about with");
        return link
            .and_then(rest)
            .or(Some((after_mention.filter(|_| mention == Some(after_verb)).unwrap_or(after_verb)..own.len(), false)));
    }
    let is_target =
        |at: &usize| own[*at].is_any("in into as for under") && own[at + 1..].iter().take(4).any(|word| in_label(word));
    if let Some(link) = (after_verb + 1..own.len()).rfind(is_target).filter(|_| leads_with(ENTERING)) {
        return Some((after_verb + usize::from(own[after_verb].is_any("in"))..link, true));
    }
    if let Some(link) =
        after_mention.and_then(|from| find(from, "to is be as with of at").filter(|link| *link <= from + 1))
    {
        return rest(link + usize::from(own[link + 1].is_any("be")));
    }
    let looks_like_data = |from: &usize| {
        own[*from..].iter().any(|word| {
            word.is_number()
                || goal[word.span.start..].starts_with(char::is_uppercase)
                || goal[word.span.end..].starts_with('@')
        })
    };
    let unmarked = after_mention.filter(|from| {
        *from < own.len()
            && (verb.is_none() || leads_with(ASSIGNING) || mention < Some(after_verb) || looks_like_data(from))
    });
    unmarked
        .or(leads_with("type write enter").then_some(after_verb).filter(|_| mention.is_none()))
        .map(|from| (from..own.len(), false))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{super::split, *};

    fn fill(goal: &str, role: &str, label: &str, options: &[&str]) -> Option<Fill> {
        let field = Control {
            editable: true,
            options: options.iter().map(|option| (*option).to_owned()).collect(),
            ..Control::new("c1", role, label)
        };
        let request =
            DecisionRequest { value_names: vec!["email".to_owned()], ..DecisionRequest::new(goal, Vec::new()) };
        let part = split(goal, &|_, _| false, &|_| false).into_iter().next()?;
        value_for(&request, &part, &field).map(|value| value.fill)
    }

    #[test]
    fn a_value_is_a_span_of_the_request() {
        let cases = [
            ("set the title to Back to school", "textbox", "Title", "Back to school"),
            ("type \"yes, and no\" in the note", "textbox", "Note", "yes, and no"),
            ("put +44 20 7946 as my phone number", "textbox", "Phone number", "+44 20 7946"),
            ("my name is Maya Lind.", "textbox", "Full name", "Maya Lind"),
            ("search for hail damage please", "searchbox", "Search", "hail damage"),
            ("set the note to Re: call me now", "textbox", "Note", "Re: call me now"),
            ("set the name to Robert \"Bob\" Smith", "textbox", "Name", "Robert \"Bob\" Smith"),
            ("change the title from \"Old\" to New", "textbox", "Title", "New"),
            ("set the limit to 20 from 50", "spinbutton", "Limit", "20"),
            ("make the offset -2.5 mm", "spinbutton", "Offset", "-2.5"),
        ];
        for (goal, role, label, expected) in cases {
            assert_eq!(fill(goal, role, label, &[]), Some(Fill::Span(expected.to_owned())), "{goal}");
        }
    }

    #[test]
    fn without_a_value_there_is_none() {
        assert_eq!(fill("change my display name", "textbox", "Display name", &[]), None);
        for goal in
            ["raise the limit by 5", "set the limit to 7,500", "set the limit to 10k", "set the limit to 2 thousand"]
        {
            assert_eq!(fill(goal, "spinbutton", "Limit", &[]), None, "{goal}");
        }
        assert_eq!(fill("use English", "combobox", "Language", &["English (UK)", "English (US)"]), None);
    }

    #[test]
    fn options_and_host_values_are_named() {
        assert_eq!(
            fill("switch to french", "combobox", "Language", &["English", "French"]),
            Some(Fill::Option("French".to_owned()))
        );
        assert_eq!(fill("update my email", "textbox", "Email address", &[]), Some(Fill::Named("email".to_owned())));
        assert_eq!(fill("update my backup email", "textbox", "Backup email", &[]), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn no_value_is_ever_invented(goal in "((set|type|search|for|in|to|is|be|it|call|title|é|\"|“|”|'|:|-|7|\\PC{1,3}) ?){1,10}", role in "textbox|spinbutton") {
            if let Some(Fill::Span(value)) = fill(&goal, &role, "Title", &[]) {
                prop_assert!(goal.contains(&value));
            }
        }
    }
}
