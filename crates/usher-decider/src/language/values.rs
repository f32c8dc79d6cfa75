//! Finds a field's value in the user's own words. Nothing here can make one up.

use std::{borrow::Borrow, ops::Range};

use usher_core::{Control, DecisionRequest, Fill};

use super::{Class, Part, Relation, Word, amounts, label_words, relate, words};

const ASSIGNING: &str = "set change rename update make switch bump raise lower increase decrease reduce adjust limit";
const ENTERING: &str = "type enter put write insert paste input add use fill";
const SEARCHING: &str = "search find look lookup filter";
const THANKS: &str = "thanks thank thx cheers ta ty please pls ok okay";
const COURTESIES: &str = "thanks thank thx cheers ta ty please pls ok okay you u so very much a lot and";
const NAMING: &str = "named called titled saying says reading mentioning containing matching";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value {
    pub fill: Fill,
    /// Where it stands in the goal. Empty for one of the host's values.
    pub span: Range<usize>,
    /// Quotation marks or a word such as "to" say where it starts.
    pub is_marked: bool,
    /// It seems cut short, or it has a unit and the field does not say which it counts in.
    pub is_doubtful: bool,
}

impl Value {
    pub(super) fn new(fill: Fill, span: Range<usize>, is_marked: bool) -> Self {
        Self { fill, span, is_marked, is_doubtful: false }
    }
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
        || follows("should must", "be read say")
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
    Some(Value::new(Fill::Named(name.clone()), 0..0, true))
}

/// The value that `part` gives for `field`.
pub(crate) fn value_for(request: &DecisionRequest, part: &Part, field: &Control) -> Option<Value> {
    let label = label_words(field.label());
    let own: Vec<&Word> = part.words.iter().filter(|word| part.span.contains(&word.span.start)).collect();
    let spoken = match field.options.is_empty() {
        true => spoken_value(&request.goal, part, &own, &label, field),
        false => chosen_option(&wanted_words(&own), &label, &field.options),
    };
    match spoken {
        Some(value) if value.is_marked => Some(value),
        spoken => named_value(request, field).or(spoken),
    }
}

/// The value that these words of the goal give a field. A number is converted exactly, or there is none.
pub(crate) fn exact_value(goal: &str, span: Range<usize>, field: &Control) -> Option<Value> {
    let span = whole_address(goal, &span).or_else(|| with_its_symbols(goal, &span)).unwrap_or(span);
    let span = past_its_verb(goal, span);
    let start = goal[..span.start].trim_end_matches(['+', '#', '/', '@', '~', '"', '“', '\'', '‘']).len();
    let end = goal.len() - goal[span.end..].trim_start_matches(['%', '/', '"', '”', '\'', '’']).len();
    let (all, label) = (words(goal), label_words(field.label()));
    if matches!(field.role.as_str(), "spinbutton" | "slider") || amounts::is_measured(&goal[span.clone()], field) {
        // Its unit may lie just past the words that were pointed at.
        let from = all.partition_point(|word| word.span.end <= span.start);
        let after = all.partition_point(|word| word.span.start < span.end);
        let unit = all[after..].iter().take(4).take_while(|word| !word.is_number()).count();
        let own: Vec<&Word> = all[from..after + unit].iter().collect();
        return amounts::amount(
            goal,
            &own,
            &|word| label.iter().any(|shown| shown.text == word.text && word.span.start >= span.end),
            field,
        );
    }
    let holds_it = |quote: &Range<usize>| quote.start <= span.start && span.end <= quote.end;
    let text = match quotations(goal).into_iter().find(holds_it) {
        Some(quote) => {
            let mut inner = goal[quote].chars();
            inner.next().zip(inner.next_back()).map(|_| inner.as_str())?
        }
        None => {
            let is_quote = |mark: char| "\"“”'‘’".contains(mark);
            let lead = goal[start..span.start].trim_start_matches(is_quote).len();
            &goal[span.start - lead..span.end + goal[span.end..end].find(is_quote).unwrap_or(end - span.end)]
        }
    };
    // "Our" is only the start of "Our story".
    let goes_on = |word: &&Word| {
        goal.get(span.end..word.span.start) == Some(" ")
            && word.weight == 1.0
            && !label.iter().any(|shown| shown.text == word.text)
    };
    let last = all.iter().rfind(|word| word.span.end <= span.end);
    match all.iter().find(goes_on).filter(|_| last.is_some_and(|last| last.weight < 1.0)) {
        Some(next) => {
            let is_whole =
                all.iter().find(|word| word.span.start > next.span.start).is_none_or(|word| word.is_any("and then"));
            let longer = exact_value(goal, span.start..next.span.end, field)?;
            Some(Value { is_doubtful: !is_whole, ..longer })
        }
        None => Some(Value::new(Fill::Span(text.to_owned()), span, true)),
    }
}

/// A field for an email address gets the one address that a longer text holds.
pub(crate) fn narrowed(fill: Fill, field: &Control) -> Fill {
    let Fill::Span(text) = &fill else { return fill };
    let is_for_an_address = matches!(&label_words(field.label())[..], [email, rest @ ..] if email.is_any("email") && rest.iter().all(|word| word.is_any("address required")));
    let at = text.find('@').filter(|_| is_for_an_address && text.matches('@').count() == 1);
    match at.and_then(|at| whole_address(text, &(at..at + 1))) {
        Some(address) => Fill::Span(text[address].to_owned()),
        None => fill,
    }
}

/// "Read" in "the title should read Spring" is no part of the value.
fn past_its_verb(goal: &str, span: Range<usize>) -> Range<usize> {
    let is_the_verb =
        |run: &&[Word]| run[0].is_any("should must") && run[1].is_any("read say") && run[1].span.start == span.start;
    let said = words(goal);
    let next = said.windows(3).find(is_the_verb).map(|run| run[2].span.start).filter(|next| *next < span.end);
    next.unwrap_or(span.start)..span.end
}

/// A model reads words, and stops short of the "<b>" or the "#2" that a goal ends with.
fn with_its_symbols(goal: &str, span: &Range<usize>) -> Option<Range<usize>> {
    let rest = goal[span.end..].trim();
    let is_a_tail = rest.contains(['<', '>', '#', '&', '+', '*', '=', '_']) && !rest.contains([' ', '"', '”']);
    is_a_tail.then(|| span.start..goal.trim_end().len())
}

/// The email address that `span` is a piece of.
fn whole_address(goal: &str, span: &Range<usize>) -> Option<Range<usize>> {
    let is_inside = |character: char| character.is_alphanumeric() || ".-_+@".contains(character);
    let start = goal[..span.start].trim_end_matches(is_inside).len();
    let address = goal[start..].split(|character| !is_inside(character)).next()?.trim_end_matches('.');
    (address.contains('@') && start + address.len() >= span.end).then_some(start..start + address.len())
}

/// The option that the words say, if they say nothing else.
pub(crate) fn option_named(said: &[Word], list: &Control) -> Option<Fill> {
    let value = chosen_option(&said.iter().collect::<Vec<_>>(), &[], &list.options)?;
    said.iter().all(|word| word.weight < 1.0 || value.span.contains(&word.span.start)).then_some(value.fill)
}

/// Without what is to be left behind: "euros" in "from euros to dollars", and "large" in "too large".
fn wanted_words<'a>(own: &[&'a Word]) -> Vec<&'a Word> {
    let from = own.iter().position(|word| word.is_any("from"));
    let old = from.map_or(0..0, |from| {
        let to = (from..own.len()).find(|at| own[*at].is_any("to into"));
        let has_said_to = own[..from].iter().any(|word| word.is_any("to away"));
        from..to.unwrap_or(if has_said_to { own.len() } else { from })
    });
    let is_wanted = |at: &usize| !old.contains(at) && (*at == 0 || !own[at - 1].is_any("too"));
    (0..own.len()).filter(is_wanted).map(|at| own[at]).collect()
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
    is_clear.then(|| Value::new(Fill::Option(option.clone()), span, unsaid < 0.5))
}

fn spoken_value(goal: &str, part: &Part, own: &[&Word], label: &[Word], field: &Control) -> Option<Value> {
    let value = |span: Range<usize>, is_marked| {
        Some(Value::new(Fill::Span(goal.get(span.clone())?.to_owned()), span, is_marked))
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
        return amounts::amount(goal, own, &in_label, field);
    }
    let Some((mut range, is_marked)) = locate(goal, part, own, &in_label) else {
        return value(lone_datum(goal, part)?, false);
    };
    range.end = range.start + without_courtesies(goal, own.get(range.clone())?).len();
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
    let span = start..last + goal.get(last..end)?.trim_end_matches(['.', '?', ',']).len();
    if amounts::is_measured(&goal[span.clone()], field) {
        return amounts::amount(goal, chosen, &in_label, field);
    }
    value(span, is_marked)
}

/// Without a closing "please" or ", thank you". "Many thanks" may well be the value, so thanks need a pause before them.
pub(crate) fn without_courtesies<'a, W: Borrow<Word>>(goal: &str, words: &'a [W]) -> &'a [W] {
    let word = |at: usize| words[at].borrow();
    let is_courtesy = |from: &usize| {
        let has_pause = goal[word(from - 1).span.end..word(*from).span.start].contains([',', '.', '!', ';', '-', '—']);
        let says = |any_of| (*from..words.len()).all(|at| word(at).is_any(any_of));
        says("please pls plz instead thx") || (has_pause && word(*from).is_any(THANKS) && says(COURTESIES))
    };
    &words[..(1..words.len()).find(is_courtesy).unwrap_or(words.len())]
}

/// The one token that can only be data, such as an address or a colour. Groups of digits, as in "020 7946", are one.
fn lone_datum(goal: &str, part: &Part) -> Option<Range<usize>> {
    let text = goal.get(part.span.clone())?;
    let is_datum = |token: &&str| token.contains(['@', '/', '#']) || token.bytes().any(|byte| byte.is_ascii_digit());
    let data: Vec<&str> = text.split_whitespace().filter(is_datum).collect();
    let datum = data.join(" ");
    let datum = datum.trim_end_matches(['.', '?', ',']);
    let is_one = data.len() == 1 || (data.len() > 1 && !datum.contains(char::is_alphabetic));
    let start = part.span.start + text.find(datum).filter(|_| is_one)?;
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
    // "Of" in "out of office" is a part of the label too.
    let is_inside_label = |at: usize| own[at].is_any("of") && at + 1 < own.len() && is_mention(at + 1);
    let is_past_label = |at: &usize| !is_mention(*at) && !is_inside_label(*at) && !own[*at].is_any("field box");
    let after_mention = mention.map(|mention| (mention..own.len()).find(is_past_label).unwrap_or(own.len()));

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
    if let Some(link) =
        after_mention.and_then(|from| find(from, "read say")).filter(|at| own[at - 1].is_any("should must"))
    {
        return rest(link);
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
mod tests;
