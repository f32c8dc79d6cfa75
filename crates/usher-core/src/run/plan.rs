//! Plays steps that are known beforehand, with no model: an undo, a follow-up or a lesson. Each passes the gate.

use std::{collections::VecDeque, rc::Rc};

use serde::{Deserialize, Serialize};

use super::{Halt, Reason, Remark, Run, Step, Undone};
use crate::{
    Command, ControlName, Effect, Frame, Intent, Node, Surface,
    consequence::opens,
    digest,
    memory::destination,
    spot::{Sighting, Spot},
    words::{mentions, words},
};

/// What is to become of a control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Deed {
    /// It is clicked.
    Press,
    /// It is turned on or off, unless it is so already.
    Turn(bool),
    /// It is given this value.
    Enter(String),
    /// Enter is pressed in it.
    Submit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub spot: Spot,
    pub deed: Deed,
    /// It is left out unless this control still holds what has this digest.
    pub only_if: Option<(ControlName, u32)>,
    /// A model's earlier word on the same control.
    pub is_harmless: Option<bool>,
    /// Its form is saved afterwards.
    pub saves: bool,
    /// It only leads to the next step's control, which may be in view already.
    pub is_skippable: bool,
}

impl Planned {
    pub fn new(spot: Spot, deed: Deed) -> Self {
        Self { spot, deed, only_if: None, is_harmless: None, saves: false, is_skippable: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    steps: VecDeque<Planned>,
    /// For an undo, the turn that it is of and how it has gone so far.
    pub undoing: Option<(u32, Undone)>,
    must_save: bool,
}

impl Plan {
    pub fn of(steps: impl IntoIterator<Item = Planned>) -> Self {
        Self { steps: steps.into_iter().collect(), ..Self::default() }
    }

    fn report(&mut self, control: &ControlName, list: fn(&mut Undone) -> &mut Vec<String>) {
        self.undoing.iter_mut().for_each(|(_, undone)| list(undone).push(control.name.clone()));
    }
}

/// A digest of a control's state or value.
pub(super) fn holding(node: &Node, surface: &dyn Surface) -> Option<u32> {
    node.is_on().map(u32::from).or_else(|| Some(digest_of_value(&surface.value(node)?)))
}

/// An app may show 200 as "200.0" once it has saved it.
pub(super) fn digest_of_value(value: &str) -> u32 {
    let is_a_decimal = value
        .split_once('.')
        .is_some_and(|(whole, part)| whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit()));
    digest(0, if is_a_decimal { value.trim_end_matches('0').trim_end_matches('.') } else { value })
}

impl Run<'_> {
    fn plan(&mut self) -> &mut Plan {
        self.progress.plan.get_or_insert_default()
    }

    pub(super) fn begin_undo(&mut self, turn: Option<u32>) -> Result<(), Halt> {
        let deeds = self.agent.conversation.borrow().deeds_to_undo(turn);
        let (turn, deeds) = deeds.ok_or_else(|| self.stop(Reason::Abstained, Remark::NothingToUndo))?;
        let undoing = Some((turn, Undone { lasting: deeds.lasting, ..Undone::default() }));
        *self.plan() = Plan { undoing, ..Plan::of(deeds.changes.into_iter().rev().map(|change| change.back)) };
        Ok(())
    }

    /// Takes the plan's next action, and gives the frame after it.
    pub(super) async fn play(&mut self, mut frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        self.skip_the_way(&frame);
        let next = self.plan().steps.front().cloned();
        let stays = next.as_ref().is_some_and(|next| next.saves && matches!(next.spot.find(&frame), Sighting::One(_)));
        if !stays && std::mem::take(&mut self.plan().must_save) {
            frame = self.uncovered(frame).await?;
            if let Some(button) = self.save_button(&frame) {
                return self.take(Step::planned(Intent::new(button.clone(), Command::Click), None)).await;
            }
        }
        let Some(next) = next else { return self.finish_plan(frame).await };
        let target = match next.spot.find(&frame) {
            Sighting::One(target) => target,
            Sighting::Several => return self.give_up_on(&next, frame, Remark::Which),
            Sighting::None => {
                let Spot { control, instead, .. } = &next.spot;
                let name = instead.as_ref().or(control.within.last()).unwrap_or(&control.name).clone();
                let nearer = self.approach(&next.spot, &frame).await?;
                return nearer.map_or_else(|| self.give_up_on(&next, frame, Remark::NotFound(name)), Ok);
            }
        };
        self.plan().steps.pop_front();
        self.progress.search = Default::default();
        let named = next.only_if.as_ref().map_or(&next.spot.control, |(changed, _)| changed);
        if !self.is_as_it_was_left(&next, &frame) {
            self.plan().report(named, |undone| &mut undone.changed_since);
            return Ok(frame);
        }
        self.plan().report(named, |undone| &mut undone.restored);
        let command = match next.deed {
            Deed::Turn(on) if target.is_on() == Some(on) => return Ok(frame),
            Deed::Press | Deed::Turn(_) => Command::Click,
            Deed::Enter(value) => Command::Fill(value),
            Deed::Submit => Command::Key("Enter".to_owned()),
        };
        self.plan().must_save |= next.saves;
        self.take(Step::planned(Intent::new(target.clone(), command), next.is_harmless)).await
    }

    fn skip_the_way(&mut self, frame: &Frame) {
        let steps = &mut self.plan().steps;
        let reach = steps.iter().take_while(|step| step.is_skippable).count();
        let is_in_view =
            |at: &usize| steps.get(*at).is_some_and(|step| matches!(step.spot.find(frame), Sighting::One(_)));
        // "Save" or "Name" may be another form's, so a link that is in view is still taken.
        steps.drain(..(0..=reach).find(is_in_view).unwrap_or(0));
    }

    fn is_as_it_was_left(&self, planned: &Planned, frame: &Frame) -> bool {
        planned.only_if.as_ref().is_none_or(|(changed, left)| {
            let node = frame.interactive().find(|node| ControlName::from(*node) == *changed);
            node.and_then(|node| holding(node, &*self.agent.executor.surface)) == Some(*left)
        })
    }

    /// Gets nearer to a control that is not on this screen.
    pub(super) async fn approach(&mut self, spot: &Spot, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let routes = || frame.interactive().filter(|node| self.may_look_behind(node));
        let elsewhere = spot.pin.as_ref().filter(|_| !spot.is_on(frame));
        let direct = || {
            routes()
                .find(|node| elsewhere.is_some_and(|pin| destination(&frame.route, node).as_ref() == Some(&pin.place)))
        };
        let mapped = || {
            let controls = self.agent.memory.borrow().annotate(frame);
            let door = controls.into_iter().find(|door| door.behind.contains(&spot.control.name))?;
            routes().find(|node| node.handle == door.id)
        };
        if let Some(route) = direct() {
            return self.look_behind(route).await.map(Some);
        }
        let is_untried = |node: &&Node| !self.progress.search.visited.contains(&(*node).into());
        let named =
            |name: &ControlName| frame.interactive().filter(is_untried).find(|node| ControlName::from(*node) == *name);
        // Whatever else the user had pressed may have changed something.
        let only_opens =
            |node: &&Node| node.effect == Effect::Navigation || (node.effect <= Effect::Write && opens(node.label()));
        let pressed = |label: &String| {
            let mut fitting =
                frame.interactive().filter(is_untried).filter(only_opens).filter(|node| node.label() == label);
            fitting.next().filter(|_| elsewhere.is_none() && fitting.next().is_none())
        };
        // Its row may show the value that was changed, but a title such as "Edit Nail trim" says which it is.
        let reworded = |name: &ControlName| {
            let record = spot.control.within.last()?.strip_prefix(&name.name)?;
            let is_its_row = |node: &&Node| node.label() == name.name && mentions(node.row(), record);
            let mut fitting = frame.interactive().filter(only_opens).filter(is_its_row);
            fitting.next().filter(is_untried).filter(|_| fitting.next().is_none())
        };
        // A section's label may start with a status that the change has altered, and ends with the name that its dialog has too.
        let restated = |label: &String| {
            let name =
                words(label).last().filter(|name| spot.control.within.iter().any(|title| mentions(title, name)))?;
            let is_it = |node: &&Node| node.state.expanded == Some(false) && words(node.label()).last() == Some(name);
            let mut fitting = frame.interactive().filter(only_opens).filter(is_it);
            fitting.next().filter(is_untried).filter(|_| elsewhere.is_none() && fitting.next().is_none())
        };
        let opener = (spot.way.iter().rev().find_map(named))
            .or_else(|| spot.way.last().and_then(reworded))
            .or_else(|| spot.after.iter().rev().find_map(pressed))
            .or_else(|| spot.after.iter().rev().find_map(restated));
        match (opener, mapped()) {
            // What opened a dialog may look like a write, so the gate judges it afresh.
            (Some(opener), _) if opener.effect > Effect::Navigation => {
                self.progress.search.visited.push(opener.into());
                let step = Step { is_harmless: None, ..Step::look(opener, Command::Click) };
                return self.take(step).await.map(Some);
            }
            (Some(route), _) | (None, Some(route)) => return self.look_behind(route).await.map(Some),
            (None, None) => {}
        }
        match (elsewhere.and_then(|pin| pin.landmark.as_ref()), spot.control.within.last()) {
            (Some(landmark), _) if !std::mem::replace(&mut self.progress.search.has_returned, true) => {
                self.return_to(landmark).await
            }
            (_, Some(row)) if spot.pin.is_none() => self.seek(row, frame).await,
            _ => Ok(None),
        }
    }

    /// An undo goes on with its other changes. Anything else cannot.
    fn give_up_on(&mut self, planned: &Planned, frame: Rc<Frame>, why: Remark) -> Result<Rc<Frame>, Halt> {
        if self.plan().undoing.is_none() {
            return Err(self.stop(Reason::Abstained, why));
        }
        self.plan().steps.pop_front();
        self.plan().report(&planned.spot.control, |undone| &mut undone.missing);
        Ok(frame)
    }

    async fn finish_plan(&mut self, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let undoing = self.plan().undoing.take().filter(|_| self.progress.unsaved.is_none());
        let Some((turn, undone)) = undoing else { return self.finish(frame).await };
        self.agent.conversation.borrow_mut().mark_undone(turn);
        let is_whole = undone.changed_since.is_empty() && undone.missing.is_empty() && undone.lasting.is_empty();
        Err(self.stop(if is_whole { Reason::Completed } else { Reason::Abstained }, Remark::Undone(undone)))
    }
}
