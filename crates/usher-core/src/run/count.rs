//! Counts the rows of the list that a question is about.

use super::{Answer, Reading};
use crate::{
    Frame, Listing, Node,
    words::{is_akin, is_any, keywords, mentions},
};

const TICKED: &str = "done finished completed complete checked ticked closed selected";
const UNTICKED: &str = "open left remaining unfinished pending outstanding unchecked unticked";

/// A heading may have a toolbar under it as well as its list, and a screen's main list often has no heading.
/// The heading of its `first_column` then says what its rows are.
pub(super) fn best_count(topic: &[String], listings: &[Listing], first_column: &str, frame: &Frame) -> Option<Answer> {
    let size = |listing: &&Listing| listing.rows.iter().map(|row| row.text.len()).sum::<usize>();
    let answer = |name: &str, listing: &Listing| {
        let reading = Reading::Count(count(topic, name, listing)?);
        Some(Answer { label: name.to_owned(), row: String::new(), reading, control: None })
    };
    let unsaid = |listing: &&Listing| keywords(&listing.name).iter().filter(|word| !topic.contains(word)).count();
    let mut named: Vec<&Listing> = listings.iter().filter(|listing| answer(&listing.name, listing).is_some()).collect();
    let least = named.iter().map(unsaid).min();
    named.retain(|listing| Some(unsaid(listing)) == least);
    if let Some(largest) = named.iter().copied().max_by_key(size) {
        return answer(&largest.name, largest).filter(|_| named.iter().all(|other| other.name == largest.name));
    }
    // "Groups (3)" has counted them already.
    let counted = |heading: &Node| {
        let (name, count) = heading.name.strip_suffix(')')?.rsplit_once('(')?;
        let reading = Reading::Count(count.parse().ok().filter(|_| mentions(name, &topic.join(" ")))?);
        Some(Answer { label: name.trim().to_owned(), row: String::new(), reading, control: None })
    };
    if let Some(answer) = frame.nodes.iter().filter(|node| node.role == "heading").find_map(counted) {
        return Some(answer);
    }
    let main =
        listings.iter().max_by_key(size).filter(|main| main.name.is_empty() || main.name == frame.context.view)?;
    let mut current = frame.interactive().filter(|link| link.state.current == Some(true));
    answer(&frame.context.view, main)
        .or_else(|| current.find_map(|link| answer(link.label(), main)))
        .or_else(|| answer(first_column, main))
}

/// Each word of the topic must name the list, a state of its checkboxes, or something in one of its rows.
fn count(topic: &[String], name: &str, Listing { rows, .. }: &Listing) -> Option<usize> {
    let name = keywords(name);
    let names_it = |word: &String| name.iter().any(|own| is_akin(own, word));
    let mut fitting: Vec<_> = rows.iter().collect();
    for word in topic.iter().filter(|word| !names_it(word)) {
        let state = [(TICKED, true), (UNTICKED, false)].into_iter().find(|(listed, _)| is_any(word, listed));
        let says_it = |text: &str| keywords(text).contains(word);
        match state {
            _ if rows.iter().any(|row| says_it(&row.text)) => fitting.retain(|row| says_it(&row.text)),
            Some((_, is_ticked)) if rows.iter().all(|row| row.checked.is_some()) => {
                fitting.retain(|row| row.checked == Some(is_ticked));
            }
            _ => return None,
        }
    }
    topic.iter().any(names_it).then_some(fitting.len())
}
