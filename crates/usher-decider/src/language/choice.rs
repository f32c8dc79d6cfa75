//! Which of the last turn's offers a message picks.

use usher_core::{Control, ControlName, DecisionRequest, Talk};

use super::{
    Class, Relation, Word,
    grounds::is_among,
    is_route,
    namesakes::options_with,
    parts_of, relate,
    talk::{HEDGES, only_says},
    words,
};

const CHOOSING: &str = "number option pick choose take go use mean meant want yes";
const ORDINALS: [&str; 3] = ["first 1st 1 top former", "second 2nd 2 middle latter", "third 3rd 3"];

/// "The second one", or "yes" to a single offer.
pub(crate) fn chosen_by_place(request: &DecisionRequest) -> Option<Talk> {
    let (last, said) = (request.offered.len().checked_sub(1)?, words(&request.goal));
    if said.iter().any(|word| word.is(Class::Negation)) {
        return None;
    }
    let mut ordinals = (0..=last).filter(|at| only_says(&said, ORDINALS[*at], CHOOSING));
    let agrees =
        only_says(&said, "yes yep yeah yup sure correct ahead save ok okay", "go please") && !said[0].is_any("no nope");
    let means_the_last = only_says(&said, "last bottom", CHOOSING) || (agrees && last == 0);
    ordinals.next().filter(|_| ordinals.next().is_none()).or(means_the_last.then_some(last)).map(Talk::Pick)
}

/// Whether all that the reply says is in this option, and in no other of its list.
pub(crate) fn singles_out(reply: &str, option: &str, list: &Control) -> bool {
    let reply = reply.split(", not ").next().unwrap_or(reply);
    let said = words(reply);
    let named: Vec<&Word> =
        said.iter().filter(|word| word.weight > 0.0 && !word.is_any(CHOOSING) && !word.is_any(HEDGES)).collect();
    !reply.contains('?')
        && (reply.trim_end_matches('.').eq_ignore_ascii_case(option) || options_with(&named, list).eq([option]))
}

/// The one offer that goes by `name`, or else the one row like the offers that there was no room for.
pub(crate) fn chosen_by_name(request: &DecisionRequest, name: &str) -> Option<Talk> {
    let said = words(name);
    let mut named: Vec<&Word> =
        said.iter().filter(|word| word.weight == 1.0 && !word.is_any(CHOOSING) && !word.is_any(HEDGES)).collect();
    // "Room" in "room 204" is the heading of a column, which no row repeats.
    let is_a_heading = |word: &Word| !word.is(Class::Verb) && !word.is_proper(name);
    if matches!(named[..], [heading, number] if is_a_heading(heading) && number.is_number()) {
        named.remove(0);
    }
    // "Disable Ann" is a new request, which may want the opposite of what was offered.
    let asks_anew = |word: &Word| {
        let is_a_light_verb = word.is(Class::Verb) && word.weight < 1.0 && !word.is_any(CHOOSING);
        is_a_light_verb || [Class::Off, Class::Question, Class::Negation].into_iter().any(|class| word.is(class))
    };
    if named.is_empty() || (name == request.goal && said.iter().any(asks_anew)) {
        return None;
    }
    let goes_by_it = |control: &ControlName| {
        let shown: Vec<Word> =
            control.within.last().into_iter().chain([&control.name]).flat_map(|text| words(text)).collect();
        named.iter().all(|word| shown.iter().any(|other| relate(word, other) >= Relation::Near))
    };
    let offers: Vec<usize> = (0..request.offered.len()).filter(|at| goes_by_it(&request.offered[*at])).collect();
    match (&offers[..], &request.offered[..]) {
        ([only], _) => Some(Talk::Pick(*only)),
        ([], [first, second, ..]) => {
            let is_like_them = |row: &&Control| {
                let is_a_namesake = |offer: &ControlName| {
                    let offered = words(&offer.name);
                    offer.role == row.role && is_route(row) && named.iter().any(|word| is_among(word, &offered))
                };
                [first, second].iter().all(|offer| offer.name == row.label() && offer.role == row.role)
                    || (is_a_namesake(first) && request.goal.trim_end_matches('.') == row.label())
            };
            let rows = request.controls.iter().filter(|row| request.is_eligible(row)).filter(is_like_them);
            let mut fitting = rows.filter(|row| goes_by_it(&(*row).into()));
            fitting.next().filter(|_| fitting.next().is_none()).map(|row| Talk::PickRow(row.id.clone()))
        }
        _ => None,
    }
}

/// The one offer of whose row a reply has a word that no other has, as "I mean the oven we bought" does.
pub(crate) fn chosen_by_a_word(request: &DecisionRequest) -> Option<Talk> {
    let row =
        |offer: &ControlName| words(&format!("{} {}", offer.name, offer.within.last().map_or("", String::as_str)));
    let rows: Vec<Vec<Word>> = request.offered.iter().map(row).collect();
    let mut chosen = None;
    for word in
        words(&request.goal).iter().filter(|word| word.weight == 1.0 && !word.is_any(CHOOSING) && !word.is_any(HEDGES))
    {
        let having: Vec<usize> =
            (0..rows.len()).filter(|at| rows[*at].iter().any(|shown| shown.stem == word.stem)).collect();
        match having[..] {
            // It may name a record that was not offered.
            [] if word.is_proper(&request.goal) && !word.is_common() => return None,
            [only] if *chosen.get_or_insert(only) != only => return None,
            _ => {}
        }
    }
    let orders =
        parts_of(&request.goal).iter().any(|part| part.verb.is_some_and(|verb| !part.words[verb].is_any(CHOOSING)));
    chosen.filter(|_| rows.len() > 1 && !orders && !request.goal.contains('?')).map(Talk::Pick)
}

/// Whether a reply says which one is not meant. An opening "no" is about the offers, and says nothing of the name after it.
pub(crate) fn rules_one_out(reply: &str) -> bool {
    let meant = reply.strip_suffix('.').unwrap_or(reply).trim_end_matches(", not the other one");
    words(meant).iter().skip_while(|word| word.is_any("no nope")).any(|word| {
        word.is(Class::Negation) || word.is_any("except other but instead than besides isnt arent wasnt wrong")
    })
}
