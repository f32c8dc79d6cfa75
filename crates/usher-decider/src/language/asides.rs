//! The remarks and reasons around what a message asks for, as in "My calls keep freezing. Cap the upload at 640".

use itertools::Itertools;

use super::{Joint, Part, parts_of};

/// Fewer words with no verb may be a label and its value.
const MIN_CLAUSE_WORDS: usize = 5;

/// The one part that does not merely remark, or give a reason.
pub(crate) fn only_wish(goal: &str) -> Option<Part> {
    let parts = parts_of(goal);
    let is_an_aside = |at: usize| {
        let (part, next) = (&parts[at], parts.get(at + 1).filter(|next| next.joint == Joint::Pause));
        let is_a_clause = part.verb.is_none() && part.words.len() >= MIN_CLAUSE_WORDS && !part.says("want need should");
        let leads_to =
            |next: &Part| (part.verb.is_none() && next.words[0].is_any("so")) || (is_a_clause && next.verb.is_some());
        (part.is_remark() && (at == 0 || !part.words[0].is_any("so"))) || next.is_some_and(leads_to)
    };
    (0..parts.len()).filter(|at| !is_an_aside(*at)).exactly_one().ok().map(|at| parts[at].clone())
}

/// Whether these words lie outside the goal's one wish, and give no value as "my new phone is 555 1234" does.
pub(crate) fn only_remarks(part: &str, goal: &str) -> bool {
    !part.is_empty()
        && !part.contains(|mark: char| mark.is_numeric() || mark.is_uppercase() || "@\"“".contains(mark))
        && only_wish(goal)
            .is_some_and(|wish| !goal[wish.span.clone()].contains(part) && !part.contains(&goal[wish.span]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_is_no_second_wish_but_another_order_is() {
        let wish = |goal: &'static str| only_wish(goal).map(|wish| &goal[wish.span]);
        assert_eq!(wish("My calls keep freezing, so set the upload to 640"), Some("so set the upload to 640"));
        assert_eq!(wish("untick Ben, he never uses it"), Some("untick Ben"));
        for goal in ["untick Ben and tick Ann", "width 120, height 75", "archive it, then email Ann"] {
            assert_eq!(wish(goal), None, "{goal}");
        }
    }
}
