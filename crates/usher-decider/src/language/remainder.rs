//! What a goal says that the run has not yet seen to.

use usher_core::{
    Control, DecisionRequest, Keeping, Served,
    consequence::{is_grave_name, saves},
};

use super::{
    Class, Mood, Part, Relation, Word,
    evidence::SEVERAL,
    grounds::{is_among, speaks_of},
    leaves_another_on,
    mentions::fills,
    only_wish, parts_of, relate, ticks_a_row, unit, words,
};

const SAVING: &str = "save saving submit submitting apply send post confirm";
/// They ask for something to be put into a form, and for no more.
const TYPING: &str = "type enter write insert paste input fill prefill draft prepare";
const MAKING: &str = "add create new";
const NAMING: &str = "called named titled labelled labeled";
const QUOTES_AND_STOPS: [char; 11] = ['"', '“', '”', '\'', '‘', '’', '.', ',', ':', ';', '!'];
const LISTS: [&str; 2] = ["combobox", "listbox"];

/// The goal beside the run so far.
struct Remainder<'a> {
    request: &'a DecisionRequest,
    parts: Vec<Part>,
    /// The words of all that the run has entered and operated, and of the switches that may be right already.
    seen: Vec<Word>,
}

impl<'a> Remainder<'a> {
    fn of(request: &'a DecisionRequest) -> Self {
        let steps =
            request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name, &step.value]));
        let switches = request.controls.iter().filter(|control| control.checked.or(control.pressed).is_some());
        let texts = steps.chain(switches.map(|switch| &switch.name)).chain([&request.context.view]);
        let parts = parts_of(&request.goal);
        Self { request, parts, seen: texts.flat_map(|text| words(text)).collect() }
    }

    fn has_seen(&self, word: &Word, least: Relation) -> bool {
        self.seen.iter().any(|other| relate(word, other) >= least)
    }

    fn is_untouched(&self, part: &Part) -> bool {
        let is_an_order = |verb: &Word| {
            (part.span.contains(&verb.span.start) || part.says("to"))
                && !verb.is_any(SAVING)
                && !verb.is_any("keep leave let")
        };
        let serves_it = |step: &Served| {
            let only_leads_on = step.control.role == "link"
                && !part.is_going()
                && (part.span == self.parts[0].span || part.says("set change update"));
            self.is_for(step, part) && !saves(&step.control.name) && !only_leads_on
        };
        // Only a control that says so publishes or deletes.
        let is_grave = part.verb.is_some_and(|verb| is_grave_name(&part.words[verb].text));
        let is_served = !is_grave && self.request.steps.iter().any(serves_it);
        let telling = || part.words.iter().filter(|word| word.weight == 1.0);
        let seen = telling().filter(|word| self.has_seen(word, Relation::Near)).count();
        let has_an_unmet_verb = part
            .verb
            .map(|verb| &part.words[verb])
            .is_some_and(|verb| verb.weight == 1.0 && !self.has_seen(verb, Relation::Synonym));
        (part.span != self.parts[0].span || (!part.is_going() && self.has_served_a_later_part()))
            && part.mood == Mood::Request
            && part.verb.is_some_and(|verb| is_an_order(&part.words[verb]))
            && !is_served
            && (2 * seen < telling().count() || (2 * seen == telling().count() && has_an_unmet_verb))
    }

    /// The run has then passed over the first part, or has done it.
    fn has_served_a_later_part(&self) -> bool {
        let has_changed = |step: &&Served| step.state.is_some() || !step.value.is_empty();
        let is_for_the_rest = |step: &Served| !step.part.is_empty() && !self.is_for(step, &self.parts[0]);
        self.parts.len() > 1 && self.request.steps.iter().filter(has_changed).any(is_for_the_rest)
    }

    /// The ranker may have put a step down to this part, though another gives its value or names its switch.
    fn is_for(&self, step: &Served, part: &Part) -> bool {
        let (goal, own) = (&self.request.goal, &self.request.goal[part.span.clone()]);
        let has_anothers_value = goal.contains(&step.value) && !own.contains(&step.value);
        let names_it = |text: &str| text.to_lowercase().contains(&step.control.name.to_lowercase());
        let is_anothers_switch = step.state.is_some() && names_it(goal) && !speaks_of(own, &step.control.name, "");
        !step.part.is_empty() && own.contains(&step.part) && !has_anothers_value && !is_anothers_switch
    }

    fn makes_a_record(&self) -> bool {
        let makes = |part: &Part| {
            part.verb.is_some_and(|verb| part.words[verb].is_any(MAKING))
                || (part.says("make new open raise") && part.says(NAMING))
        };
        self.parts.iter().any(|part| part.mood == Mood::Request && makes(part))
    }

    /// The words of the parts that the run has begun, of which it shows no trace.
    fn left_out(&self) -> impl Iterator<Item = &Word> {
        let has_entered = self.request.steps.iter().any(|step| !step.value.is_empty() || step.state.is_some());
        let begun = self.parts.iter().filter(move |part| has_entered && !self.is_untouched(part));
        begun.flat_map(|part| &part.words).filter(|word| word.weight == 1.0 && !self.has_seen(word, Relation::Synonym))
    }

    fn is_a_detail(&self, word: &Word) -> bool {
        word.span.start > 0 && word.is_proper(&self.request.goal) && !word.is_common()
    }

    /// Whether no value starts as what is "called …" does, or none holds an address or a path that the goal gives.
    fn lacks_a_value(&self) -> bool {
        let (goal, steps) = (&self.request.goal, &self.request.steps);
        let is_entered = |text: &str| {
            steps.iter().any(|step| step.value.starts_with(text) || step.value.contains(&format!(" {text}")))
        };
        let begun = self.parts.iter().filter(|part| !self.is_untouched(part));
        let mut tokens =
            begun.flat_map(|part| goal[part.span.clone()].split(' ').map(|token| token.trim_matches(QUOTES_AND_STOPS)));
        let mut is_a_name = false;
        tokens.any(|token| {
            let is_owed = std::mem::replace(&mut is_a_name, NAMING.split(' ').any(|word| word == token))
                || token.contains(['/', '@']);
            is_owed && !is_entered(token)
        })
    }

    /// Whether the run is filling in a form, and has entered nowhere an amount that the goal gives, or a name for a new record.
    fn leaves_out_a_detail(&self) -> bool {
        let request = self.request;
        let is_filling = request.history.last().is_some_and(|step| step.starts_with("Filled"));
        let is_known = fills(request).all(|step| !step.value.is_empty());
        let is_for_a_number =
            |field: &Control| field.role == "spinbutton" && !request.steps.iter().any(|step| step.control.names(field));
        let lacks_an_amount = || {
            let is_left_out = |word: &Word| self.left_out().any(|other| other.span == word.span);
            let gives_one = |part: &Part| {
                !part.is_remark()
                    && part
                        .words
                        .windows(2)
                        .any(|pair| pair[0].is_number() && unit(&pair[1].text).is_some() && is_left_out(&pair[0]))
            };
            request.controls.iter().any(is_for_a_number) && self.parts.iter().any(gives_one)
        };
        let lacks_a_detail = || self.lacks_a_value() || self.left_out().any(|word| self.is_a_detail(word));
        is_filling && is_known && (lacks_an_amount() || (self.makes_a_record() && lacks_a_detail()))
    }

    /// Whether the run has changed the row of one of "Gus and Harriet", and shows no trace of the other.
    fn leaves_out_a_record(&self) -> bool {
        let changed = self
            .request
            .steps
            .iter()
            .filter(|step| !step.part.is_empty())
            .filter_map(|step| step.control.within.last());
        let rows: Vec<Word> = changed.flat_map(|row| words(row)).collect();
        let is_passed_over =
            |served: &Word, other: &Word| is_among(served, &rows) && !self.has_seen(other, Relation::Near);
        words(&self.request.goal).windows(3).any(|run| {
            let [one, and, other] = run else { return false };
            and.is_any("and")
                && self.is_a_detail(one)
                && self.is_a_detail(other)
                && (is_passed_over(one, other) || is_passed_over(other, one))
        })
    }

    /// Whether the goal names a list and one of its options, of which the run shows no trace.
    fn leaves_a_list_unset(&self) -> bool {
        let request = self.request;
        let left_out: Vec<&Word> = self.left_out().collect();
        let is_left_out = |option: &String| {
            let option = words(option);
            !option.is_empty() && option.iter().all(|shown| left_out.iter().any(|word| word.text == shown.text))
        };
        let is_unset = |list: &Control| {
            list.options.iter().any(is_left_out)
                && speaks_of(&request.goal, list.label(), "")
                && !request.steps.iter().any(|step| step.control.name == list.name)
        };
        !left_out.is_empty()
            && self.parts.iter().all(|part| part.mood == Mood::Request)
            && request.controls.iter().any(is_unset)
    }

    fn untouched_part(&self) -> Option<&Part> {
        self.parts.iter().skip(1).chain(self.parts.first()).find(|part| self.is_untouched(part))
    }

    /// Whether it put text into a field that neither the goal nor the user's pick names.
    fn is_a_guess(&self, step: &Served) -> bool {
        !step.value.is_empty()
            && !step.part.is_empty()
            && !LISTS.contains(&step.control.role.as_str())
            && !speaks_of(&self.request.goal, &step.control.name, &step.value)
            && !self.request.picks.iter().any(|pick| pick.control == step.control)
    }
}

pub(crate) fn has_begun(request: &DecisionRequest) -> bool {
    request.steps.iter().any(|step| !step.part.is_empty())
}

/// The next part of the goal that orders something of which the run's steps show no trace.
pub(crate) fn untouched_part(request: &DecisionRequest) -> Option<&str> {
    let span = has_begun(request).then(|| Remainder::of(request))?.untouched_part()?.span.clone();
    Some(request.goal[span].trim_end_matches(['.', '!']))
}

/// The part of the goal that has `value`, where that is another than the one `supposed`.
pub(crate) fn part_that_gives<'a>(goal: &'a str, value: &str, supposed: &str) -> Option<&'a str> {
    let start = goal.find(value).filter(|_| !supposed.is_empty() && !supposed.contains(value))?;
    let part = parts_of(goal).into_iter().find(|part| part.span.contains(&start))?;
    Some(goal[part.span].trim_end_matches(['.', '!'])).filter(|part| part.contains(value))
}

/// Whether the run's steps show no trace of a part, a detail or an option that the goal gives.
pub(crate) fn leaves_something_out(request: &DecisionRequest) -> bool {
    let remainder = Remainder::of(request);
    remainder.leaves_out_a_detail()
        || remainder.leaves_out_a_record()
        || remainder.leaves_a_list_unset()
        || leaves_another_on(request)
        || (has_begun(request) && remainder.untouched_part().is_some())
}

/// Whether the goal has one wish, for which the last step has entered a value or set a switch, and no name or number is left over.
pub(crate) fn has_made_its_change(request: &DecisionRequest) -> bool {
    let is_a_change = |step: &Served| {
        let is_only_a_means =
            |control: &Control| step.control.names(control) && (ticks_a_row(control) || control.is_search());
        (step.state.is_some() || !step.value.is_empty())
            && !step.part.is_empty()
            && !request.controls.iter().any(is_only_a_means)
    };
    let remainder = Remainder::of(request);
    request.steps.last().is_some_and(is_a_change)
        && only_wish(&request.goal).is_some()
        && !words(&request.goal).iter().any(|word| word.is_any(SEVERAL) || word.is_any("them those these too well"))
        && !remainder.left_out().any(|word| remainder.is_a_detail(word))
}

/// What the goal wants kept. `None` where the user should first look at the form, or has asked only for typing.
pub(crate) fn keeping(request: &DecisionRequest) -> Option<Keeping> {
    let remainder = Remainder::of(request);
    let only_types = |part: &Part| part.verb.is_some_and(|verb| part.words[verb].is_any(TYPING));
    let holds_back =
        |part: &Part| part.says("yet unsaved preview") || (part.mood != Mood::Request && part.says(SAVING));
    let makes = remainder.makes_a_record();
    // No undo takes back a new record, and a search may have ended at the wrong one, so there each word counts.
    let names_a_record =
        words(&request.goal).iter().skip(1).any(|word| word.is_proper(&request.goal) && !word.is_number());
    let is_strict = makes || (!request.visited.is_empty() && names_a_record);
    let is_owed = |word: &Word| {
        remainder.is_a_detail(word)
            || (is_strict && !word.is(Class::Verb) && !word.is_any(NAMING) && !word.is_any("under"))
    };
    let is_in_doubt = remainder.parts.iter().any(holds_back)
        || remainder.parts.iter().any(|part| part.says("publish") && remainder.is_untouched(part))
        || remainder.parts.iter().all(only_types)
        || leaves_another_on(request)
        || (makes && fills(request).all(|step| !step.value.is_empty()) && remainder.lacks_a_value())
        || remainder.left_out().any(is_owed)
        || request.steps.iter().any(|step| remainder.is_a_guess(step));
    (!is_in_doubt).then_some(if makes { Keeping::Record } else { Keeping::Change })
}

#[cfg(test)]
mod tests {
    use usher_core::ControlName;

    use super::*;

    fn after(goal: &str, fills: &[(&str, &str)]) -> DecisionRequest {
        let step = |(field, value): &(&str, &str)| {
            let control =
                ControlName { role: "textbox".into(), name: (*field).into(), within: vec!["New shelf".into()] };
            Served { value: (*value).into(), ..Served::new(goal.into(), control) }
        };
        let history = fills.iter().map(|(field, _)| format!("Filled textbox: {field}")).collect();
        DecisionRequest { steps: fills.iter().map(step).collect(), history, ..DecisionRequest::new(goal, Vec::new()) }
    }

    #[test]
    fn a_form_is_saved_only_when_all_that_was_said_is_in_the_fields_that_were_named() {
        let kept = |goal, fills: &[_]| keeping(&after(goal, fills));
        assert_eq!(kept("set the city to Oslo", &[("City", "Oslo")]), Some(Keeping::Change));
        assert_eq!(kept("add a shelf called Poetry", &[("Name", "Poetry")]), Some(Keeping::Record));
        assert_eq!(kept("set the city to Oslo", &[("Street", "Oslo")]), None);
        assert_eq!(kept("set the city to Oslo in Norway", &[("City", "Oslo")]), None);
        assert_eq!(kept("add a locked shelf called Poetry", &[("Name", "Poetry")]), None);
        assert_eq!(kept("add a link from /poems to poems.example/all", &[("Link to", "poems.example/all")]), None);
        assert_eq!(kept("set the city to Oslo, don't save", &[("City", "Oslo")]), None);
    }

    #[test]
    fn a_list_whose_option_was_named_is_still_to_be_set() {
        let is_unset = |goal| {
            let list = Control { name: "Loan period".into(), options: vec!["Short".into()], ..Control::default() };
            leaves_something_out(&DecisionRequest { controls: vec![list], ..after(goal, &[("Name", "Poetry")]) })
        };
        assert!(is_unset("name it Poetry with a short loan period"));
        assert!(!is_unset("name it Poetry for short"));
    }

    #[test]
    fn a_value_serves_the_part_that_gives_it() {
        let goal = "rename it to Poetry and publish it";
        assert_eq!(part_that_gives(goal, "Poetry", "publish it"), Some("rename it to Poetry"));
        assert_eq!(part_that_gives(goal, "Poetry", "rename it to Poetry"), None);
    }

    #[test]
    fn what_no_step_has_touched_is_found() {
        let request = after("rename it to Poetry and publish it", &[("Name", "Poetry")]);
        assert_eq!(untouched_part(&request), Some("publish it"));
        assert!(leaves_something_out(&after("add a shelf called Poetry at /poems", &[("Name", "Poetry")])));
    }
}
