//! Whether a control is only like the one that is asked for. An encoder takes "weekly" and "monthly" for nearly the same word.

use usher_core::{Control, Fill};

use super::{Class, Mood, Part, Relation, Word, label_words, mentions::before_any_value, relate, split, words};

pub(super) const WEEKDAYS: &[&str] = &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// "May" and "March" are other words too often.
const MONTHS: &[&str] =
    &["january", "february", "april", "june", "july", "august", "september", "october", "november", "december"];
/// Each is the word for how often, and then the one that follows "per" or "every".
const PERIODS: &[&str] =
    &["hourly hour", "daily day", "weekly week", "monthly month", "quarterly quarter", "yearly annual annually year"];
/// They tell which of several, and not of what sort.
const RANKS: &str = "latest newest oldest recent next previous second third other whole per each every all";
const CHANNELS: &[&str] = &["email emails mail", "sms texts texting", "push", "slack"];

/// The places in `rivals` of those that `said` has.
fn named(said: &[Word], rivals: &[&str]) -> Vec<usize> {
    let says = |at: usize, rival: &str| {
        let follows = |any_of: &str| at > 0 && said[at - 1].is_any(any_of);
        let is_how_long = at > 1 && follows("a an") && said[at - 2].is_any("for after in by");
        match said[at].text.as_str() {
            "hour" | "day" | "week" | "month" | "quarter" | "year"
                if !follows("per every each a an") || is_how_long =>
            {
                false
            }
            "text" => {
                rival.starts_with("sms")
                    && (follows("by via") || said.get(at + 1).is_some_and(|who| who.is_any("me us")))
            }
            text => said[at].is_any(rival) || text.strip_suffix('s') == Some(rival),
        }
    };
    (0..rivals.len()).filter(|rival| (0..said.len()).any(|at| says(at, rivals[*rival]))).collect()
}

/// Whether both name some of the `rivals`, and none the same.
fn disagree(said: &[Word], shown: &[Word], rivals: &[&str]) -> bool {
    let (said, shown) = (named(said, rivals), named(shown, rivals));
    !said.is_empty() && !shown.is_empty() && !said.iter().any(|rival| shown.contains(rival))
}

fn is_matched(word: &Word, others: &[Word]) -> bool {
    others.iter().any(|other| relate(other, word) >= Relation::Synonym || relate(word, other) >= Relation::Synonym)
}

/// "Mark as unpaid" is not for "mark it paid".
fn is_reversed(said: &[Word], label: &[Word]) -> bool {
    let undoes = |shown: &Word| {
        shown.text.starts_with("un")
            && !is_matched(shown, said)
            && said.iter().any(|word| relate(word, shown) == Relation::Undoing)
    };
    !said.iter().any(|word| word.is(Class::Off) || word.is_any("undo revert longer"))
        && label.iter().skip(1).any(undoes)
}

/// A "payment reminder" is no "vaccination reminder".
fn is_another_sort(said: &[Word], label: &[Word], around: &[Word]) -> bool {
    let tells = |word: &Word| word.weight == 1.0 && !word.is_common() && !word.is_number() && !word.is_any(RANKS);
    let [.., sort, thing] = label else { return false };
    let has_its_own = |pair: &[Word]| {
        pair[1].stem == thing.stem && tells(&pair[0]) && !is_matched(&pair[0], label) && !is_matched(&pair[0], around)
    };
    thing.weight == 1.0 && tells(sort) && !is_matched(sort, said) && said.windows(2).any(has_its_own)
}

/// "Manage members" is not the row "Manage versions".
fn is_for_another_thing(said: &[Word], row: &[Word], label: &[Word]) -> bool {
    let [deed, thing] = row else { return false };
    let has_its_own =
        |pair: &[Word]| pair[0].stem == deed.stem && pair[1].weight == 1.0 && !is_matched(&pair[1], label);
    !is_matched(thing, said) && said.windows(2).any(has_its_own)
}

/// Without a new day, which tells no row from another.
fn about_the_record(said: &[Word]) -> &[Word] {
    let moves = said.iter().any(|word| word.is_any("reschedule rebook postpone schedule book"));
    before_any_value(&said[..said.iter().rposition(|word| moves && word.is_any("for")).unwrap_or(said.len())])
}

/// Whether a word of this part of the request rules the control out.
pub(crate) fn rules_out(part: &str, target: &Control, fill: Option<&Fill>) -> bool {
    let typed = fill.filter(|fill| !matches!(fill, Fill::Option(_))).and_then(Fill::text).unwrap_or_default();
    let said = words(&part.replacen(typed, "", 1));
    let (label, around) = (label_words(target.label()), words(&target.within.join(" ")));
    let option = if let Some(Fill::Option(option)) = fill { words(option) } else { Vec::new() };
    let row = words(target.within.last().map_or("", String::as_str));
    let is_a_button = !target.editable && target.checked.or(target.pressed).is_none();
    [WEEKDAYS, MONTHS, PERIODS, CHANNELS].iter().any(|rivals| disagree(&said, &label, rivals) || disagree(&said, &option, rivals))
        || [WEEKDAYS, MONTHS].iter().any(|rivals| disagree(about_the_record(&said), &row, rivals))
        || (is_a_button && is_reversed(&said, &label))
        || (target.checked.is_some() && is_for_another_thing(&said, &row, &label))
        // An option that a page draws has its list's label for a row.
        || is_another_sort(&said, if target.role == "option" { &row } else { &label }, &around)
}

/// Whether it is an option of a list that the goal wants left alone, as in "without touching the audio".
pub(crate) fn is_in_an_excepted_list(goal: &str, option: &Control) -> bool {
    let Some(list) = option.within.last().filter(|_| option.role == "option") else { return false };
    let (excepted, wanted): (Vec<Part>, Vec<Part>) =
        split(goal, &|_, _| false, &|_| true).into_iter().partition(|part| part.mood == Mood::Exception);
    let is_in = |word: &Word, parts: &[Part]| parts.iter().any(|part| is_matched(word, &part.words));
    words(list).iter().any(|word| word.weight == 1.0 && is_in(word, &excepted) && !is_in(word, &wanted))
}

/// The option that this part ends with, after "to" or "as". No model's guess at another counts against that.
pub(crate) fn option_at_the_end<'a>(part: &str, list: &'a Control, screen: &[Control]) -> Option<&'a String> {
    let part = part.trim_end_matches(['.', '!', ' ']).to_lowercase();
    let ends_it = |option: &&String| {
        part.strip_suffix(&option.to_lowercase()).is_some_and(|rest| rest.ends_with(" to ") || rest.ends_with(" as "))
    };
    let option = list.options.iter().filter(ends_it).max_by_key(|option| option.len())?;
    // "From Monday to Friday" may be for two lists.
    let shares_it =
        |other: &Control| other.id != list.id && other.within == list.within && other.options.contains(option);
    (!screen.iter().any(shares_it)).then_some(option)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn button(name: &str, row: &str) -> Control {
        Control { role: "button".into(), name: name.into(), within: vec![row.into()], ..Control::default() }
    }

    #[test]
    fn a_word_that_rules_a_control_out_is_found() {
        let cases = [
            ("cancel Ito's Tuesday lesson", "cancel Ito's Monday lesson", button("Cancel", "Ito Monday 9:00")),
            ("delete the June payslip", "delete the July payslip", button("Delete", "Payslip July 2031")),
            ("allow 5 loans a month", "allow 5 loans each week", button("Loans per week", "")),
            ("send receipts by text", "send receipts by email, not by text", button("Email receipts", "")),
            ("mark it read", "do not leave it read", button("Mark as unread", "")),
            ("print the shipping label", "print the label", button("Print customs label", "")),
            ("print the shipping label", "print Ito's label", button("Print customs label", "Ito")),
        ];
        for (other, its_own, control) in cases {
            assert!(rules_out(other, &control, None), "{other}");
            assert!(!rules_out(its_own, &control, None), "{its_own}");
        }
        for goal in ["move Ito's lesson to Tuesday", "reschedule Ito for Tuesday", "move the latest lesson by a month"]
        {
            assert!(!rules_out(goal, &button("Move weekly lesson", "Ito Monday 9:00"), None), "{goal}");
        }
    }

    #[test]
    fn a_list_that_is_to_be_left_alone_gets_no_option() {
        let is_excepted = |list| {
            let option = Control { role: "option".into(), ..button("Serif", list) };
            is_in_an_excepted_list("set the font to Serif, without touching the headings", &option)
        };
        assert!(is_excepted("Heading font") && !is_excepted("Body font"));
    }

    #[test]
    fn an_option_must_be_the_one_that_was_said() {
        let list = Control { options: ["Low", "Very low", "Weekly"].map(String::from).into(), ..button("Rate", "") };
        assert!(rules_out("make it monthly", &list, Some(&Fill::Option("Weekly".into()))));
        assert!(!rules_out("once a week", &list, Some(&Fill::Option("Weekly".into()))));
        assert_eq!(option_at_the_end("change it from Low to very low.", &list, &[]), Some(&list.options[1]));
        let beside = Control { id: "until".into(), ..list.clone() };
        assert_eq!(option_at_the_end("from Low to Very low", &list, &[beside]), None);
        assert_eq!(option_at_the_end("anything but Low", &list, &[]), None);
    }
}
