//! Whether a request asks for what a label says, or for the opposite.

use super::{
    overlap::Overlap,
    screen::{Item, Screen},
};
use crate::language::{Class, Part, Relation, Word};

#[derive(Clone, Copy)]
pub(super) struct Polarity {
    /// By the words alone: it wants the switch on, or the button's own action.
    pub affirms: bool,
    /// The request has a word such as "enable" or "stop".
    pub is_explicit: bool,
    /// It says only "toggle".
    pub toggles: bool,
    /// The label shows a state, as "Unwatch" and "Hide details" do.
    pub label_is_reversible: bool,
}

pub(super) fn polarity(part: &Part, item: &Item<'_>, name: &Overlap, screen: &Screen<'_>) -> Polarity {
    let shown: Vec<&Word> = item.name.words.iter().map(|word| &screen.vocabulary[*word]).collect();
    let is_cue = |word: &Word| word.is(Class::Off) || word.is(Class::On);
    // A word that both have, as in "hide tips" and "Hide tips", cancels out.
    let mut unshared: Vec<&Word> = shown.clone();
    let mut flips = 0;
    let mut previous_was_off = false;
    for (word, relation) in part.words.iter().zip(&name.asked) {
        let is_shared =
            unshared.iter().position(|other| other.stem == word.stem).map(|at| unshared.remove(at)).is_some();
        // "disable it, switch it off" says one thing twice.
        let is_off = word.is(Class::Off) && !is_shared && !(previous_was_off && word.is_any("off"));
        let is_contrary =
            !is_cue(word) && word.weight == 1.0 && matches!(relation, Relation::Undoing | Relation::Opposite);
        flips += usize::from(is_off || is_contrary);
        previous_was_off |= is_off && !word.is(Class::Negation);
    }
    let negates_label = |(at, word): (usize, &&Word)| {
        word.is(Class::Off)
            && (at == 0 || word.is_any("disabled hidden off not no without muted disable hide"))
            && unshared.iter().any(|other| other.stem == word.stem)
    };
    flips += shown.iter().enumerate().filter(|pair| negates_label(*pair)).count();
    // A box under "Do not save" or "Exclude" means the opposite of its own label.
    let heading = item.row.words.iter().take(2).map(|word| &screen.vocabulary[*word]);
    let negates_its_group = item.row.words.len() <= 4
        && heading.into_iter().any(|word| word.is_any("not dont exclude hide disable ignore skip"));
    flips += usize::from(item.is_toggle() && negates_its_group && screen.twins[item.twins].len() == 1);
    let undoes = name.shown.contains(&Relation::Undoing);
    Polarity {
        affirms: flips % 2 == 0,
        is_explicit: part.words.iter().any(is_cue) || undoes,
        toggles: part.says("toggle flip") && !part.says("on off") && !shown.iter().any(|word| word.is_any("toggle")),
        label_is_reversible: undoes
            || name.shown.first() == Some(&Relation::Opposite)
            || shown.first().is_some_and(|word| is_cue(word) || word.is(Class::Verb)),
    }
}
