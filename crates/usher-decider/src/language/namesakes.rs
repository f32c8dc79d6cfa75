//! Rows that have the same control, and whether the goal tells them apart.

use itertools::Itertools;
use usher_core::{Control, ControlName, DecisionRequest};

use super::{Class, Relation, Word, grounds::is_among, label_words, parts_of, relate, words};

/// With one of these, a request may single out a row by more than its words.
const RANKING: &str = "first second third last top bottom latest newest oldest other both all every each";
const MAX_OTHER_WORDS: usize = 2;
const MAX_RIVALS: usize = 200;
const MAX_DOORS: usize = 8;

fn row(control: &ControlName) -> &str {
    control.within.last().map_or("", String::as_str)
}

/// Whether it is the link that a row begins with, or a full name in a list that has no rows.
fn names_its_row(link: &ControlName) -> bool {
    let is_a_full_name = || matches!(&words(&link.name)[..], [one, other] if [one, other].iter().all(|word| word.is_proper(&link.name) && !word.is_common()));
    link.role == "link"
        && !link.name.is_empty()
        && (row(link).starts_with(&link.name) || (link.within.is_empty() && is_a_full_name()))
}

/// A label without the words of its row: "More for" of "More for Ann".
fn deed_of(control: &ControlName) -> Vec<Word> {
    let (row, mut label) = (words(row(control)), words(&control.name));
    label.retain(|word| word.span.start == 0 || row.iter().all(|shown| shown.text != word.text));
    label
}

/// One control beside the goal.
struct Comparison {
    target: ControlName,
    said: Vec<Word>,
    /// What the control does. A record's name does nothing.
    deed: Vec<Word>,
}

impl Comparison {
    fn new(target: &Control, goal: &str) -> Self {
        let target = ControlName::from(target);
        let deed = if names_its_row(&target) { Vec::new() } else { deed_of(&target) };
        let mut said = words(goal);
        // "88" in "change the amount to 88" is no part of a row's name.
        let assigns = said.first().is_some_and(|verb| verb.is_any("change set rename update"));
        let gives_a_value = |run: &[Word]| {
            let moves_to = run[0].is_any("up down") && run[1].is_any("to");
            (run[1].is_any("to") && assigns) || ((moves_to || run[1].is_any("be")) && run[2].is_number())
        };
        said.truncate(said.windows(3).rposition(gives_a_value).map_or(said.len(), |at| at + 1));
        Self { target, said, deed }
    }

    fn is_a_namesake(&self, other: &ControlName) -> bool {
        let has_the_deed = || deed_of(other).iter().map(|word| &word.text).eq(self.deed.iter().map(|word| &word.text));
        let starts_alike = other.name.split(' ').next() == self.target.name.split(' ').next();
        (row(other) != row(&self.target)
            || (other.within.is_empty()
                && other.name != self.target.name
                && names_its_row(&self.target)
                && starts_alike))
            && match names_its_row(&self.target) {
                true => names_its_row(other),
                false => other.name == self.target.name || (starts_alike && has_the_deed()),
            }
    }

    fn record(&self, control: &ControlName) -> Vec<Word> {
        words(if names_its_row(&self.target) { &control.name } else { row(control) })
    }

    /// The places of the goal's words that are in this control's row.
    fn hits(&self, control: &ControlName) -> Vec<usize> {
        let record = self.record(control);
        let is_in = |word: &Word, shown: &[Word]| shown.iter().any(|other| relate(word, other) >= Relation::Synonym);
        let is_a_hit = |word: &Word| word.weight > 0.0 && is_in(word, &record) && !is_in(word, &self.deed);
        (0..self.said.len()).filter(|at| is_a_hit(&self.said[*at])).collect()
    }

    fn is_said_whole(&self, control: &ControlName) -> bool {
        let is_said = |shown: &Word| self.said.iter().any(|word| relate(word, shown) >= Relation::Synonym);
        self.record(control).iter().all(is_said)
    }

    fn ranks(&self) -> bool {
        // "Ann's last name" ranks nothing.
        let is_of_a_noun = |at: usize| self.said.get(at + 1).is_some_and(|next| next.is_any("name day"));
        self.said.iter().enumerate().any(|(at, word)| word.is_any(RANKING) && !is_of_a_noun(at))
    }
}

/// Whether the goal's words fit a namesake in another row as well as they fit `target`'s, be that one dealt with already.
pub(crate) fn fits_another_row(target: &Control, request: &DecisionRequest) -> bool {
    let comparison = Comparison::new(target, &request.goal);
    let own = comparison.hits(&comparison.target);
    let shown = request.controls.iter().filter(|other| !other.disabled).map(ControlName::from);
    let others = request.steps.iter().map(|step| step.control.clone()).chain(shown);
    let mut rivals = others.filter(|other| comparison.is_a_namesake(other)).take(MAX_RIVALS);
    !own.is_empty()
        && !comparison.is_said_whole(&comparison.target)
        && !comparison.ranks()
        && rivals.any(|other| own.iter().all(|at| comparison.hits(&other).contains(at)))
}

/// The map knows what lay behind one row's link. That is moved to its like in the one row that the goal fits better.
pub(crate) fn move_doors_to_the_named_row(request: &mut DecisionRequest) {
    let is_a_rows_door = |control: &Control| !control.behind.is_empty() && !control.within.is_empty();
    for at in request.controls.iter().positions(is_a_rows_door).take(MAX_DOORS).collect_vec() {
        let comparison = Comparison::new(&request.controls[at], &request.goal);
        let rows = request
            .controls
            .iter()
            .map(ControlName::from)
            .enumerate()
            .filter(|(_, other)| comparison.is_a_namesake(other));
        let own = comparison.hits(&comparison.target);
        let fits_better =
            |(_, hits): &(usize, Vec<usize>)| hits.len() > own.len() && own.iter().all(|hit| hits.contains(hit));
        let rows = rows.take(MAX_RIVALS).map(|(row, other)| (row, comparison.hits(&other)));
        let better = rows.filter(fits_better).max_set_by_key(|(_, hits)| hits.len());
        if !better.is_empty() {
            let behind = std::mem::take(&mut request.controls[at].behind);
            if let [(row, _)] = better[..]
                && request.controls[row].behind.is_empty()
            {
                request.controls[row].behind = behind;
            }
        }
    }
}

/// Whether a search or another part has led to a field or a switch that many rows have, and the goal says nothing of this one's.
pub(crate) fn is_in_any_row(target: &Control, request: &DecisionRequest) -> bool {
    let comparison = Comparison::new(target, &request.goal);
    let mut rivals = request.controls.iter().filter(|other| comparison.is_a_namesake(&(*other).into()));
    let record = comparison.record(&comparison.target);
    !(request.visited.is_empty() && request.steps.iter().all(|step| step.control.within == target.within))
        && (target.editable || target.checked.is_some())
        && !comparison
            .said
            .iter()
            .any(|word| word.weight == 1.0 && is_among(word, &record) && !is_among(word, &comparison.deed))
        && !comparison.ranks()
        && rivals.nth(1).is_some()
}

/// Whether it is a row's menu, such as "Ann Lee menu", and the goal names another row's.
pub(crate) fn is_anothers_menu(menu: &Control, request: &DecisionRequest) -> bool {
    let kind = |control: &Control| control.label().rsplit(' ').next().map(str::to_owned);
    let is_a_rows = |control: &Control| control.guessed && control.expanded.is_some() && kind(control) == kind(menu);
    if !is_a_rows(menu) {
        return false;
    }
    let said = words(&request.goal);
    let hits = |control: &Control| {
        label_words(control.label())
            .iter()
            .filter(|shown| shown.weight == 1.0 && said.iter().any(|word| word.stem == shown.stem))
            .count()
    };
    let own = hits(menu);
    request.controls.iter().filter(|other| is_a_rows(other)).take(MAX_RIVALS).any(|other| hits(other) > own)
}

/// Whether a look has opened one of several rows' menus, and the goal says nothing of that row.
pub(crate) fn is_in_any_rows_menu(request: &DecisionRequest) -> bool {
    let Some(opener) = request.steps.last().filter(|last| last.part.is_empty()).map(|last| &last.control) else {
        return false;
    };
    let kind = |label: &str| label.replace(char::is_numeric, "");
    let is_its_like = |other: &&Control| other.expanded.is_some() && kind(other.label()) == kind(&opener.name);
    let (said, shown) = (words(&request.goal), words(&format!("{} {}", opener.name, row(opener))));
    let rivals: Vec<&Control> =
        request.controls.iter().filter(is_its_like).filter(|other| !opener.names(other)).collect();
    let tells_it_apart = |word: &Word| {
        let is_in = |other: &&Control| is_among(word, &words(&format!("{} {}", other.label(), row(&(*other).into()))));
        word.is_any(RANKING)
            || (word.weight > 0.0 && is_among(word, &shown) && (rivals.is_empty() || !rivals.iter().all(is_in)))
    };
    // The open menu may cover the others, but one called "#3" has them.
    let is_numbered = opener.name.starts_with('#');
    (is_numbered || !rivals.is_empty()) && !said.iter().any(tells_it_apart)
}

/// Whether it is one of a row's several deeds, and the goal has no word of its label but for the kind of record.
pub(crate) fn is_an_unspoken_deed(button: &Control, request: &DecisionRequest) -> bool {
    let is_a_deed = |other: &&Control| matches!(other.role.as_str(), "button" | "menuitem") && other.expanded.is_none();
    let (said, view) = (words(&request.goal), words(&request.context.view));
    let is_said = |shown: &Word| {
        shown.weight == 1.0
            && !is_among(shown, &view)
            && said.iter().any(|word| relate(word, shown) >= Relation::Synonym)
    };
    let is_in_a_row = button.role == "menuitem"
        || request.controls.iter().any(|other| other.label() == button.label() && other.within != button.within);
    is_a_deed(&button)
        && !button.within.is_empty()
        && is_in_a_row
        && request.controls.iter().filter(is_a_deed).filter(|other| other.within == button.within).nth(1).is_some()
        && !label_words(button.label()).iter().any(is_said)
}

/// The rows with a control like `target` that the goal fits best, in the page's order, and whether it names them at all.
pub(crate) fn tied_rows<'a>(target: &Control, request: &'a DecisionRequest) -> Option<(Vec<&'a Control>, bool)> {
    let comparison = Comparison::new(target, &request.goal);
    let is_alike = |other: &&Control| other.id == target.id || comparison.is_a_namesake(&(*other).into());
    let rows = request.controls.iter().filter(|other| request.is_eligible(other)).filter(is_alike).take(MAX_RIVALS);
    let mut rows: Vec<(&Control, Vec<usize>)> = rows.map(|row| (row, comparison.hits(&row.into()))).collect();
    let most = rows.iter().map(|(_, hits)| hits.clone()).max_by_key(Vec::len)?;
    // Two names, each of one row, ask for both.
    rows.retain(|(_, hits)| hits.len() == most.len());
    // Two people called Ann go before the rows that only mention one.
    let starts_with_it = |(row, hits): &(&Control, Vec<usize>)| {
        let record = comparison.record(&(*row).into());
        hits.first().zip(record.first()).is_some_and(|(at, first)| comparison.said[*at].text == first.text)
    };
    if rows.iter().filter(|row| starts_with_it(row)).nth(1).is_some() {
        rows.retain(starts_with_it);
    }
    let is_settled = |(row, hits): &(&Control, Vec<usize>)| {
        let is_served = request.steps.iter().any(|step| !step.part.is_empty() && step.control.names(row));
        *hits != most || is_served || comparison.is_said_whole(&(*row).into())
    };
    // A word or two that rows happen to share, in a goal about something else, name no row.
    let parts = parts_of(&request.goal);
    let is_in_a_remark = |word: &Word| {
        parts.len() > 1 && parts.iter().any(|part| part.is_remark() && part.span.contains(&word.span.start))
    };
    let is_about_else = |(at, word): &(usize, &Word)| {
        word.weight == 1.0 && !word.is(Class::Verb) && !most.contains(at) && !is_in_a_remark(word)
    };
    let is_about_them =
        most.is_empty() || comparison.said.iter().enumerate().filter(is_about_else).count() <= MAX_OTHER_WORDS;
    // "Select all" is about a whole group, which is no row.
    let is_of_a_group = matches!(&label_words(target.label())[..], [_, all] if all.is_any("all none"));
    (rows.len() > 1 && is_about_them && !is_of_a_group && !comparison.ranks() && !rows.iter().any(is_settled))
        .then(|| (rows.into_iter().map(|(row, _)| row).collect(), !most.is_empty()))
}

/// The options of a list that have all of these words.
pub(super) fn options_with<'a>(named: &[&Word], list: &'a Control) -> impl Iterator<Item = &'a String> {
    list.options.iter().filter(|option| named.iter().all(|word| words(option).iter().any(|own| own.text == word.text)))
}

/// The options of a list that each have every word of `option` which the goal says, as two Bens do.
pub(crate) fn tied_options<'a>(list: &'a Control, option: &str, goal: &str) -> Vec<&'a String> {
    let (said, shown) = (words(goal), words(option));
    let named: Vec<&Word> =
        shown.iter().filter(|word| word.weight == 1.0 && said.iter().any(|other| other.text == word.text)).collect();
    if (1..shown.len()).contains(&named.len()) { options_with(&named, list).collect() } else { Vec::new() }
}

/// The fields or switches whose labels `part` fits as well as it does `target`'s, as "the rate limit" does the incoming and the
/// outgoing one.
pub(crate) fn tied_labels<'a>(
    target: &'a Control,
    part: &str,
    request: &'a DecisionRequest,
) -> Option<Vec<&'a Control>> {
    if !target.editable && target.checked.is_none() {
        return None;
    }
    let comparison = Comparison::new(target, part);
    let said = &comparison.said;
    let is_in = |word: &Word, shown: &[Word]| shown.iter().any(|other| relate(word, other) >= Relation::Synonym);
    let telling: Vec<&Word> = said.iter().filter(|word| word.weight == 1.0).collect();
    let hits = |control: &Control| {
        let label = label_words(control.label());
        let is_said_whole = label.iter().all(|shown| shown.weight < 1.0 || is_in(shown, said));
        // "The hours" fits each field that counts in them.
        let unit = words(&control.hint);
        (telling.iter().map(|word| is_in(word, &label) || is_in(word, &unit)).collect::<Vec<_>>(), is_said_whole)
    };
    let (own, place) = (hits(target).0, words(&target.within.join(" ")));
    let is_about_else = |(word, is_hit): &(&&Word, &bool)| !**is_hit && !word.is(Class::Verb) && !is_in(word, &place);
    if !own.contains(&true) || telling.iter().zip(&own).any(|pair| is_about_else(&pair)) || comparison.ranks() {
        return None;
    }
    let is_alike =
        |other: &&Control| other.role == target.role && other.within == target.within && request.is_eligible(other);
    let alike = request.controls.iter().filter(is_alike).take(MAX_RIVALS).map(|other| (other, hits(other)));
    let tied: Vec<_> = alike.filter(|(_, (hits, _))| *hits == own).collect();
    let is_a_tie = tied.len() > 1 && tied.iter().all(|(_, (_, is_said_whole))| !is_said_whole);
    is_a_tie.then(|| tied.into_iter().map(|(control, _)| control).collect())
}
