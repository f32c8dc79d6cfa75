//! Looks for what is not on the screen, as a person would. A look changes nothing, and is no step toward the limit.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Halt, Run, RunEvent, Step, act::leaves};
use crate::{
    Command, ControlName, Decision, Effect, Frame, Node,
    consequence::opens,
    digest,
    words::{keywords, mentions},
};

/// The most links, tabs and menus that one run tries, and how many pages it goes from where it began.
const MAX_LOOKS: usize = 11;
const MAX_PASSED_OVER: usize = 8;
const MAX_DEPTH: usize = 3;

/// A screen with no more controls than these may be a dialog.
const FEW_CONTROLS: usize = 4;
/// A control this likely is offered at once.
const WORTH_STOPPING: f64 = 0.25;
/// A control this likely is worth coming back to.
const WORTH_RETURNING: f64 = 0.06;
/// Rows that may open what is wanted count for this much.
const WORTH_RETURNING_TO_ASK: f64 = 0.2;
/// A route this likely goes before the app's own search.
const STRONG_LEAD: f64 = 0.35;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    pub visited: Vec<ControlName>,
    /// Where each look on the way to this screen began.
    pub trail: Vec<Option<String>>,
    /// The screen with the likeliest control so far, or else the one where the search began.
    best: Option<(f64, String)>,
    /// Digests of the paths whose search field has been tried.
    pub searched: Vec<u32>,
    /// Digests of the addresses on which the decider found nothing to do.
    seen: Vec<u32>,
    /// A digest of the last address whose unnamed controls have been looked into.
    named: Option<u32>,
    pub pages: usize,
    /// How many of `visited` were passed over, and not tried.
    passed_over: usize,
    /// A digest of the screen on which it began.
    origin: Option<u32>,
    is_over: bool,
    /// It has gone back to where a known control was last seen.
    pub has_returned: bool,
}

impl Search {
    /// After a change there is no going back.
    pub fn start_afresh(&mut self) {
        (self.trail, self.best, self.origin, self.is_over) = (Vec::new(), None, None, false);
        self.seen.clear();
    }

    /// The link that stands for this screen may have another address, as "/home" has for "/".
    fn note_seen(&mut self, frame: &Frame) {
        let current = frame.interactive().filter(|link| link.state.current == Some(true));
        for address in current.filter_map(|link| link.href.as_ref()).chain([&frame.route]) {
            if !self.has_seen(address) {
                self.seen.push(digest(0, address));
            }
        }
    }

    fn has_seen(&self, address: &str) -> bool {
        self.seen.contains(&digest(0, address))
    }

    fn is_spent(&self) -> bool {
        self.visited.len().saturating_sub(self.passed_over) >= MAX_LOOKS || self.passed_over >= MAX_PASSED_OVER
    }

    /// Whether it has come back to the screen that it left because the goal was not met there.
    pub fn has_gone_in_a_circle(&self, frame: &Frame) -> bool {
        self.origin == Some(digest_of_screen(frame))
    }
}

impl Run<'_> {
    /// Takes the next look, and gives the frame after it. `None` if the run is to stop on this screen.
    pub(super) async fn search(&mut self, decision: &Decision, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let has_opened_a_list = self
            .progress
            .served()
            .next_back()
            .is_some_and(|last| last.control.role == "combobox" && last.value.is_empty());
        if !decision.seek.is_empty()
            && has_opened_a_list
            && frame.interactive().any(|node| node.state.selected.is_some() || node.role == "option")
        {
            return self.scroll_to(&decision.seek, frame).await;
        }
        let surface = &self.agent.executor.surface;
        if self.progress.search.is_over || !self.progress.may_search(&decision.part) || !surface.drafts().is_empty() {
            return Ok(None);
        }
        let here = digest(0, &frame.route);
        if frame.interactive().any(|node| node.name.is_empty())
            && self.progress.search.named.replace(here) != Some(here)
            && self.wait(surface.learn_names()).await?
        {
            return Ok(Some(self.observe()?));
        }
        // Only the user can choose between namesakes.
        if decision.is_unclear && (self.progress.search.visited.is_empty() || self.is_about_these_rows(decision, frame))
        {
            return Ok(None);
        }
        self.progress.search.origin.get_or_insert_with(|| digest_of_screen(frame));
        let promise = if decision.is_unclear { WORTH_RETURNING_TO_ASK } else { decision.promise };
        self.progress.search.note_seen(frame);
        let best = &mut self.progress.search.best;
        if best.as_ref().is_none_or(|(known, _)| promise > known.max(WORTH_RETURNING)) {
            *best = surface.landmark().map(|here| (promise, here));
        }
        let lead = decision.explore.as_deref().and_then(|handle| frame.by_handle(handle));
        // Neither its name nor the model's judgement would do alone.
        let is_an_opener = |lead: &Node| {
            lead.effect <= Effect::Write && opens(lead.label()) && decision.harmless.contains(&lead.handle)
        };
        let lead = lead.filter(|lead| self.is_untried(lead));
        // A link to this very address may open something by a script.
        let leads_back = |lead: &Node| {
            lead.href.as_deref().is_some_and(|href| href != frame.route && self.progress.search.has_seen(href))
        };
        // It leads out of the app or back, or may write, so the decider is asked for its next best.
        if let Some(lead) =
            lead.filter(|lead| (lead.effect > Effect::Navigation && !is_an_opener(lead)) || leads_back(lead))
        {
            self.progress.search.visited.push(lead.into());
            self.progress.search.passed_over += 1;
            return Ok(Some(self.observe()?));
        }
        let depth = self.progress.search.trail.chunk_by(|one, next| one == next).count();
        let lead = lead.filter(|lead| depth < MAX_DEPTH || !leaves(lead, frame));
        // A customer is looked for behind the link "Customers", and on the view of that name before anywhere else.
        let is_named = |name: &str| mentions(self.progress.goal(), name);
        let is_likely = |lead: &Node| {
            decision
                .candidates
                .first()
                .is_some_and(|best| best.target == lead.handle && best.probability >= STRONG_LEAD)
        };
        let is_strong = |lead: &Node| !is_named(&frame.context.view) && (is_named(lead.label()) || is_likely(lead));
        if !decision.seek.is_empty()
            && !lead.is_some_and(is_strong)
            && let Some(after) = self.seek(&decision.seek, frame).await?
        {
            return Ok(Some(after));
        }
        match lead {
            Some(lead) => self.look_behind(lead).await.map(Some),
            None if promise >= WORTH_STOPPING && decision.seek.is_empty() => Ok(None),
            None => self.retreat(frame).await,
        }
    }

    /// Whether the goal has a word of the offered rows or of their columns, beside the label of their control.
    fn is_about_these_rows(&self, decision: &Decision, frame: &Frame) -> bool {
        let Some(offered) = decision.candidates.first().and_then(|first| frame.by_handle(&first.target)) else {
            return true;
        };
        let facts = self.agent.executor.surface.text().facts;
        let texts = facts.iter().map(|fact| fact.label.as_str()).chain([offered.row(), &frame.context.view]);
        let (shown, said): (Vec<String>, _) = (texts.flat_map(keywords).collect(), keywords(self.progress.goal()));
        !opens(offered.label()) || said.iter().any(|word| shown.contains(word))
    }

    pub(super) fn may_look_behind(&self, route: &Node) -> bool {
        route.effect == Effect::Navigation && self.is_untried(route)
    }

    fn is_untried(&self, route: &Node) -> bool {
        let search = &self.progress.search;
        !route.editable && !search.is_spent() && !search.visited.contains(&route.into())
    }

    pub(super) async fn look_behind(&mut self, route: &Node) -> Result<Rc<Frame>, Halt> {
        self.progress.search.visited.push(route.into());
        self.progress.search.trail.push(self.agent.executor.surface.landmark());
        self.take(Step { is_harmless: Some(true), ..Step::look(route, Command::Click) }).await
    }

    /// Goes back from a dead end. Once there is nowhere left to look, it goes to the best screen that it saw.
    async fn retreat(&mut self, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let (here, search) = (self.agent.executor.surface.landmark(), &mut self.progress.search);
        if search.is_spent() {
            search.trail.clear();
        }
        while let Some(began) = self.progress.search.trail.pop() {
            self.progress.forget_last_look();
            // A dialog need not say that it is one.
            let is_in_a_dialog = frame.modal || (began.is_some() && frame.interactive().nth(FEW_CONTROLS).is_none());
            match (began, frame.interactive().next()) {
                (Some(began), _) if Some(&began) != here.as_ref() => return self.return_to(&began).await,
                (_, Some(any)) if is_in_a_dialog => {
                    return self.take(Step::look(any, Command::Key("Escape".to_owned()))).await.map(Some);
                }
                _ => {}
            }
        }
        self.progress.search.is_over = true;
        match self.progress.search.best.take() {
            Some((_, best)) if Some(&best) != here.as_ref() => self.return_to(&best).await,
            _ => Ok(None),
        }
    }

    pub(super) async fn return_to(&mut self, landmark: &str) -> Result<Option<Rc<Frame>>, Halt> {
        let Some(settling) = self.agent.executor.surface.return_to(landmark) else { return Ok(None) };
        (self.agent.listener)(RunEvent::Returning(landmark, &self.progress));
        self.wait(settling).await??;
        (self.agent.listener)(RunEvent::Returned);
        Ok(Some(self.observe()?))
    }
}

fn digest_of_screen(frame: &Frame) -> u32 {
    let with = |so_far, node: &Node| digest(so_far, &format!("{} {:?}", node.label(), node.state));
    frame.interactive().fold(digest(0, &frame.route), with)
}
