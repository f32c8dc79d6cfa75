//! Whether a request wants its deed done now. Usher can neither wait nor test a condition.

use usher_core::{Control, DecisionRequest, consequence::opens};

use super::{
    Word, contrast::WEEKDAYS, dictation, grounds::is_among, is_route, label_words, mentions::fills, parts_of,
    quotations, words,
};

const SPANS_OF_TIME: &str = "minute minutes hour hours day days week weeks weekend month months year";
const COUNTS: &str = "a an one two three four five six ten twenty thirty";

/// What a goal says of when.
pub(crate) struct Timing {
    has_a_condition: bool,
    /// It opens with one, which is then no part of a value or of a setting's name.
    is_conditional: bool,
    /// The words that put it off, as "tomorrow" does.
    later: Vec<Word>,
    /// It tells of something that all but happened.
    only_recalls: bool,
}

impl Timing {
    pub fn of(goal: &str) -> Self {
        let (mut said, quotes) = (words(goal), quotations(goal));
        let dictated = dictation(goal, &said).unwrap_or(goal.len());
        said.retain(|word| word.span.start < dictated && !quotes.iter().any(|quote| quote.contains(&word.span.start)));
        let from_each = || (0..said.len()).map(|at| &said[at..]);
        let is_a_courtesy = |rest: &[Word]| matches!(rest, [_, who, will, ..] if who.is_any("you u") && will.is_any("can could would please dont"));
        let puts_off = |rest: &[Word]| match rest {
            [day, ..] if day.is_any("tomorrow tonight") && !day.is_owner(goal) => Some(day.clone()),
            [next, time, ..]
                if next.is_any("next starting")
                    && (WEEKDAYS.contains(&time.text.as_str()) || time.is_any(SPANS_OF_TIME)) =>
            {
                (!time.is_owner(goal)).then(|| time.clone())
            }
            [within, count, time, ..] if within.is_any("in") && (count.is_number() || count.is_any(COUNTS)) => {
                time.is_any(SPANS_OF_TIME).then(|| time.clone())
            }
            _ => None,
        };
        // In "archive it, I'll reply tomorrow", the time is the remark's.
        let parts = parts_of(goal);
        let orders = parts.iter().any(|part| part.verb.is_some());
        let is_an_aside =
            |time: &Word| orders && parts.iter().any(|part| part.is_remark() && part.span.contains(&time.span.start));
        Self {
            has_a_condition: from_each().any(|rest| rest[0].is_any("if unless provided") && !is_a_courtesy(rest)),
            is_conditional: matches!(&said[..], [first, second, ..] if first.is_any("if unless") && !second.is_any("possible") && !is_a_courtesy(&said)),
            later: from_each().filter_map(puts_off).filter(|time| !is_an_aside(time)).collect(),
            only_recalls: !orders
                && matches!(&said[..], [who, nearly, deed, ..]
                if who.is_any("i we") && nearly.is_any("nearly almost") && !deed.is_any("forgot always never")),
        }
    }

    /// Whether `target` is to be operated only later, or only if something holds, which is for the user to say.
    pub fn holds_back(&self, target: &Control, request: &DecisionRequest) -> bool {
        if is_route(target) || opens(target.label()) || target.is_search() {
            return false;
        }
        if target.editable && target.options.is_empty() {
            return self.is_conditional;
        }
        let (label, is_a_button) =
            (label_words(target.label()), !target.editable && target.checked.or(target.pressed).is_none());
        // A switch may itself be about an "if".
        let awaits = (self.is_conditional || (self.has_a_condition && is_a_button))
            && !label.iter().any(|word| word.is_any("if unless"));
        let is_explained = |time: &Word| {
            let mut texts = fills(request).map(|step| &step.value).chain(&target.within).chain(&target.options);
            texts.any(|text| text.is_empty() || is_among(time, &words(text)))
                || is_among(time, &label)
                || label.iter().any(|word| word.is_any("schedule snooze postpone remind later next new add"))
        };
        awaits || self.only_recalls || !self.later.iter().all(is_explained)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deed_waits_for_its_time_or_its_condition() {
        let waits = |goal: &str, row: &str| {
            let send =
                Control { role: "button".into(), name: "Send".into(), within: vec![row.into()], ..Control::default() };
            Timing::of(goal).holds_back(&send, &DecisionRequest::new(goal, Vec::new()))
        };
        for goal in [
            "send it tomorrow",
            "send it next Monday",
            "send it in two hours, please",
            "send it if Ann agrees",
            "I almost sent it",
        ] {
            assert!(waits(goal, "Minutes"), "{goal}");
        }
        for goal in [
            "send tomorrow's agenda",
            "send it, if you could",
            "send \"See you next week\"",
            "we almost ran out, send it",
            "send it, I am away tomorrow",
        ] {
            assert!(!waits(goal, "Minutes"), "{goal}");
        }
        assert!(!waits("send the agenda for next Monday", "Agenda, Monday"));
    }

    #[test]
    fn a_field_waits_only_for_a_condition_that_comes_first() {
        let field = Control { editable: true, ..Control::new("", "textbox", "Note") };
        let waits = |goal: &str| Timing::of(goal).holds_back(&field, &DecisionRequest::new(goal, Vec::new()));
        assert!(waits("if it is paid, set the note to Thanks"));
        assert!(!waits("set the note to Call if late") && !waits("if possible, set the note to Thanks"));
    }
}
