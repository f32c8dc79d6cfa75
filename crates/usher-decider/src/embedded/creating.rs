//! "Add a project called Atlas with high priority": fill in the one form that adds projects, and submit it.

use std::ops::Range;

use usher_core::{Control, DecisionRequest, Fill, consequence::creates};

use super::recipes::{Plan, only};
use crate::language::{
    Class, Relation, Word, crumbs, destination_in, label_words, quotations, relate, without_courtesies, words,
};

/// Verbs that start another wish. After any other, "and" is a part of the name, as in "Review and sign it".
const WISHES: &str =
    "turn switch enable disable set change open go show hide delete remove add create mark tick untick toggle";

struct Form<'a> {
    name: &'a Control,
    others: Vec<&'a Control>,
    submit: &'a Control,
    /// The words of its title, its button and its name field.
    words: Vec<Word>,
}

/// What follows the name, up to the next comma, "and", "with" or "then".
enum Clause<'a> {
    Detail(&'a Control, Fill),
    /// "And save it", which happens anyway.
    Submit,
    Wish,
    /// It names a field, but no value that the field can take.
    Unclear,
    Text,
}

/// The plan for the words of the goal from `start` on. `None` if they create nothing on this screen.
pub(super) fn plan(request: &DecisionRequest, start: usize) -> Option<Plan<'_>> {
    let (goal, all) = (request.goal.as_str(), words(&request.goal));
    let asked = without_courtesies(goal, &all[all.partition_point(|word| word.span.start < start)..]);
    let verb = asked.iter().position(|word| word.weight > 0.0 && !word.is_any("want need"))?;
    let asked = asked[verb].is_any("add create make new").then(|| &asked[verb + 1..])?;
    let mut fitting = forms(request).filter_map(|form| Some((form.read_head(goal, asked)?, form)));
    let ((mut details, rest), form) = fitting.next().filter(|_| fitting.next().is_none())?;

    let (clauses, mut name, mut end) = (clauses(goal, rest), rest, goal.len());
    let (mut is_clear, is_quoted) = (true, quotations(goal).iter().any(|quote| quote.contains(&rest[0].span.start)));
    for range in &clauses[1..] {
        let is_past_the_name = name.len() < rest.len();
        match form.read(goal, &rest[range.clone()]) {
            Clause::Text if !is_past_the_name && !is_quoted && !rest[range.start].is_any("then") => continue,
            Clause::Detail(field, fill) => details.push((field, fill)),
            Clause::Submit => {}
            Clause::Wish => end = rest[range.start].span.start,
            Clause::Text | Clause::Unclear => is_clear = false,
        }
        name = &name[..name.len().min(range.start)];
        if end < goal.len() {
            break;
        }
    }
    if let Some((at, detail)) = (1..name.len()).find_map(|at| Some((at, form.closing_option(goal, name, at)?))) {
        name = &name[..at];
        details.push(detail);
    }
    if quotations(goal).is_empty() {
        name = &name[..destination_in(name, form.name).unwrap_or(name.len())];
    }
    let steps = std::iter::once((form.name, Fill::Span(text(goal, name)?.to_owned()))).chain(details);
    let steps = steps.map(|(field, fill)| (field, Some(fill))).chain([(form.submit, None)]).collect();
    Some(if is_clear { Plan::Steps { steps, end } } else { Plan::Unclear })
}

/// Each "Add" or "Create" button that has one field for a name beside it.
fn forms(request: &DecisionRequest) -> impl Iterator<Item = Form<'_>> {
    let says = |control: &Control, any_of| label_words(control.label()).iter().any(|word| word.is_any(any_of));
    let buttons =
        request.controls.iter().filter(move |control| control.role == "button" && says(control, "add create"));
    buttons.filter_map(move |submit| {
        let is_beside = |field: &Control| field.editable && !field.disabled && field.within == submit.within;
        let name = only(request, |field| is_beside(field) && field.role == "textbox" && says(field, "name title"))?;
        let others = request.controls.iter().filter(|field| is_beside(field) && field.id != name.id).collect();
        let title = submit.within.last().map_or("", String::as_str);
        // "Add attachment" in the form "New task" does not add the task.
        let (thing, made) = (label_words(title), label_words(submit.label()));
        let is_another_thing = |word: &Word| word.weight == 1.0 && !word.is_any("add create") && !has(&thing, word);
        if crumbs(title).any(creates) && made.iter().any(is_another_thing) {
            return None;
        }
        Some(Form { name, others, submit, words: [title, submit.label(), name.label()].map(label_words).concat() })
    })
}

/// The words as they were typed, with the marks that touch them and without quotation marks around them.
fn text<'a>(goal: &'a str, words: &[Word]) -> Option<&'a str> {
    let (first, last) = (words.first()?.span.start, words.last()?.span.end);
    let start = goal[..first].trim_end_matches(|mark: char| !mark.is_whitespace() && mark != ':').len();
    let end = last + goal[last..].find(char::is_whitespace).unwrap_or(goal.len() - last);
    let said = goal[start..end].trim_end_matches(['.', ',', ';', '!']);
    let mut inner = said.chars();
    if quotations(said).first() == Some(&(0..said.len())) {
        inner.next().zip(inner.next_back())?;
    }
    Some(inner.as_str())
}

/// Each clause starts with the word that joins it to the one before.
fn clauses(goal: &str, words: &[Word]) -> Vec<Range<usize>> {
    let quotes = quotations(goal);
    let starts_one = |at: &usize| {
        let (before, word) = (&words[at - 1], &words[*at]);
        let gap = &goal[before.span.end..word.span.start];
        let is_quoted =
            quotes.iter().any(|quote| quote.contains(&before.span.start) && quote.contains(&word.span.start));
        let ends_a_quote =
            quotes.iter().any(|quote| quote.contains(&words[0].span.start) && quote.contains(&before.span.start));
        let is_joined = word.is_any("and with then") || gap.contains([',', ';']) || gap.contains(" - ");
        gap.contains(' ') && !is_quoted && !before.is_any("and then") && (is_joined || ends_a_quote)
    };
    let starts: Vec<usize> =
        std::iter::once(0).chain((1..words.len()).filter(starts_one)).chain([words.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn has(words: &[Word], word: &Word) -> bool {
    words.iter().any(|other| other.stem == word.stem)
}

type Details<'a> = Vec<(&'a Control, Fill)>;

impl<'a> Form<'a> {
    /// Reads "a high priority task called", and gives what that sets and the words after it.
    fn read_head<'w>(&self, goal: &str, asked: &'w [Word]) -> Option<(Details<'a>, &'w [Word])> {
        let asked = &asked[asked.iter().position(|word| !word.is_any("me a an new another"))?..];
        let is_thing =
            |word: &Word| word.weight > 0.0 && !word.is_any("name title add create") && has(&self.words, word);
        let first = asked.iter().position(is_thing)?;
        let mut details = Vec::new();
        if first > 0 {
            details.push(self.option(&asked[..first])?);
        }
        let next = first + asked[first..].iter().position(|word| !is_thing(word))?;
        let (thing, rest) = (&asked[next - 1], &asked[next..]);
        // "A task to call Ann" names it, where "a user to the group" does not.
        let is_a_deed = |words: &[Word]| words.len() > 1 && words[0].is(Class::Verb);
        let is_named_by_a_deed = thing.is_any("task todo reminder") && rest.len() > 2 && rest[1].weight > 0.0;
        let is_set_off = goal[thing.span.end..rest[0].span.start].contains([':', '"', '“', '\'', '‘']);
        let name = match &rest[0] {
            _ if is_set_off => rest,
            link if link.is_any("called named titled") => &rest[1..],
            link if link.is_any("to") && (is_named_by_a_deed || is_a_deed(&rest[1..])) => &rest[1..],
            word if word.is_proper(goal) || is_a_deed(rest) => rest,
            _ => return None,
        };
        (!name.is_empty()).then_some((details, name))
    }

    /// The option that the words say in full, if they say nothing else but its list's label.
    fn option(&self, said: &[Word]) -> Option<(&'a Control, Fill)> {
        let options = self.others.iter().flat_map(|field| field.options.iter().map(move |option| (*field, option)));
        let mut fitting = options.filter(|(field, option)| {
            let (option, label) = (words(option), label_words(field.label()));
            let is_explained = |word: &Word| {
                has(&option, word)
                    || label.iter().any(|shown| relate(word, shown) >= Relation::Near)
                    || word.weight == 0.0
                    || word.is_any("set make give mark on in")
            };
            !option.is_empty() && option.iter().all(|word| has(said, word)) && said.iter().all(is_explained)
        });
        let (field, option) = fitting.next().filter(|_| fitting.next().is_none())?;
        Some((field, Fill::Option(option.clone())))
    }

    /// "High priority" at the end of an unquoted name. "Aim high" names no list, and stays whole.
    fn closing_option(&self, goal: &str, name: &[Word], from: usize) -> Option<(&'a Control, Fill)> {
        let is_quoted = quotations(goal).iter().any(|quote| quote.contains(&name[from].span.start));
        let (field, fill) = self.option(&name[from..]).filter(|_| !is_quoted)?;
        label_words(field.label()).iter().any(|word| has(&name[from..], word)).then_some((field, fill))
    }

    fn read(&self, goal: &str, clause: &[Word]) -> Clause<'a> {
        if let Some((field, fill)) = self.option(clause) {
            return Clause::Detail(field, fill);
        }
        let Some(first) = clause.iter().position(|word| word.weight > 0.0) else { return Clause::Text };
        let said = &clause[first + usize::from(clause[first].is_any("set"))..];
        let said = &said[said.iter().position(|word| word.weight > 0.0).unwrap_or(said.len())..];
        for field in &self.others {
            let label = label_words(field.label());
            let named = said.iter().take_while(|word| has(&label, word)).count();
            let linked = named + said[named..].iter().take_while(|word| word.is_any("to of is as")).count();
            match text(goal, &said[linked..]) {
                Some(value) if named > 0 && field.role == "textbox" => {
                    return Clause::Detail(field, Fill::Span(value.to_owned()));
                }
                _ if said.iter().any(|word| word.weight == 1.0 && has(&label, word)) => return Clause::Unclear,
                _ => {}
            }
        }
        let restates =
            |word: &Word| word.weight < 1.0 || word.is_any("save submit add create") || has(&self.words, word);
        match &clause[first] {
            verb if verb.is_any("save submit add create press click") && clause.iter().all(restates) => Clause::Submit,
            verb if verb.is_any(WISHES) || clause[..first].iter().any(|word| word.is_any("then")) => Clause::Wish,
            _ => Clause::Text,
        }
    }
}
