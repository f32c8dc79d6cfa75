//! Brings a record into view: through the app's own search, its index of letters, its next page or its list's scroll bar.

use std::rc::Rc;

use super::{Halt, Run, Step};
use crate::{
    Command, Effect, Frame, Node, digest,
    privacy::path_of,
    words::{mentions, words},
};

const MAX_PAGES: usize = 30;
const MAX_SCROLLS: usize = 300;
/// Fewer links of one letter may be avatars.
const MIN_LETTERS: usize = 7;

impl Run<'_> {
    pub(super) async fn seek(&mut self, record: &str, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        if let Some(after) = self.use_the_search(record, frame).await? {
            return Ok(Some(after));
        }
        let search = &self.progress.search;
        let letter = initials(record, frame).into_iter().find(|letter| self.may_look_behind(letter));
        // Each letter may have pages of its own.
        let is_under_a_letter = search.visited.last().is_some_and(|last| last.name.chars().count() == 1);
        let next = next_page(frame).filter(|_| search.pages < MAX_PAGES && (is_under_a_letter || letter.is_none()));
        match (next, letter) {
            (Some(next), _) => {
                self.progress.search.pages += 1;
                self.take(Step::look(next, Command::Click)).await.map(Some)
            }
            (None, Some(letter)) => self.look_behind(letter).await.map(Some),
            (None, None) => self.scroll_to(record, frame).await,
        }
    }

    pub(super) async fn use_the_search(&mut self, record: &str, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let here = digest(0, path_of(&frame.route));
        let is_a_search = |node: &&Node| node.enabled && node.effect <= Effect::Safe && self.is_a_search(node, frame);
        // The last one is the list's own, where the app's header has one too.
        let last = frame.interactive().filter(is_a_search).last().map(|last| (last.label(), &last.within));
        // Of the filters over a table's columns, the first is for the records' names.
        let is_among_them = |node: &&Node| Some((node.label(), &node.within)) == last;
        let mut alike = frame.interactive().filter(is_a_search).filter(is_among_them);
        let field = if last.is_some_and(|(label, _)| mentions(label, "filter")) { alike.next() } else { alike.last() };
        let has_just_searched = self.progress.last_value() == Some(record);
        let Some(field) = field.filter(|_| !has_just_searched && !self.progress.search.searched.contains(&here)) else {
            return Ok(None);
        };
        self.progress.search.searched.push(here);
        self.progress.search.trail.push(self.agent.executor.surface.landmark());
        self.take(Step::look(field, Command::Fill(record.to_owned()))).await.map(Some)
    }

    pub(super) async fn scroll_to(&mut self, record: &str, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let shows_it = |frame: &Frame| {
            frame.interactive().any(|node| mentions(&format!("{} {}", node.label(), node.within.join(" ")), record))
        };
        if shows_it(frame) || self.progress.search.pages >= MAX_PAGES {
            return Ok(None);
        }
        self.progress.search.pages += 1;
        let surface = &self.agent.executor.surface;
        // The list may have been left scrolled past the record.
        let mut has_moved = self.wait(surface.scroll(true)).await?;
        for _ in 0..MAX_SCROLLS {
            let now = self.observe()?;
            if shows_it(&now) {
                return Ok(Some(now));
            }
            if !self.wait(surface.scroll(false)).await? {
                break;
            }
            has_moved = true;
        }
        if !has_moved {
            return Ok(None);
        }
        // The rows have been drawn anew, so the decider is asked again.
        self.wait(surface.scroll(true)).await?;
        self.progress.search.pages = MAX_PAGES;
        Ok(Some(self.observe()?))
    }
}

pub(super) fn next_page(frame: &Frame) -> Option<&Node> {
    let ways = || frame.interactive().filter(|node| node.enabled && node.effect == Effect::Navigation);
    let number = |node: &Node| node.label().parse::<u32>().ok();
    let marked = || ways().filter(|node| node.state.current.or(node.state.pressed) == Some(true)).find_map(number);
    // An older pager has a link to each page but the one that is shown.
    let left_out = || {
        let linked: Vec<u32> =
            ways().filter(|node| node.role == "link" && is_in_a_pager(node)).filter_map(number).collect();
        let shown = (1..).find(|page| !linked.contains(page))?;
        linked.iter().copied().eq((1..=linked.len() as u32 + 1).filter(|page| *page != shown)).then_some(shown)
    };
    let by_its_number = || {
        let next = marked().or_else(left_out)?.checked_add(1)?;
        ways().find(|node| number(node) == Some(next))
    };
    ways().find(|node| node.turns_the_page()).or_else(by_its_number)
}

/// A record's number has more in its row.
fn is_in_a_pager(link: &Node) -> bool {
    !link.row().contains(char::is_alphabetic)
}

/// The links of an index for the first letters of the record's name, from its last word back.
fn initials<'a>(record: &str, frame: &'a Frame) -> Vec<&'a Node> {
    let is_a_letter = |node: &&Node| node.role == "link" && matches!(node.label().as_bytes(), [b'A'..=b'Z']);
    let index: Vec<&Node> = frame.interactive().filter(is_a_letter).collect();
    let link = |word: &str| index.iter().copied().find(|letter| word.starts_with(letter.label()));
    let mut links: Vec<&Node> = words(record).filter(|_| index.len() >= MIN_LETTERS).filter_map(link).collect();
    links.reverse();
    links
}
