//! Notes what each action changes: for undo, for "it", and for whether a form is still to be saved.

use super::{
    Deed, Planned, Run, Step,
    plan::{digest_of_value, holding},
    setback::Before,
};
use crate::{
    Command, Commit, ControlName, Effect, Frame, Intent, Node, Referent,
    consequence::{creates, opens, saves},
    conversation::{Change, Topic},
    spot::Spot,
    words::{is_any, mentions, words},
};

const MAX_NEIGHBOURS: usize = 30;

impl Run<'_> {
    pub(super) fn before(&self, step: &Step) -> Before {
        let surface = &self.agent.executor.surface;
        Before { value: surface.value(&step.intent.target), landmark: surface.landmark() }
    }

    fn is_undoing(&self) -> bool {
        self.progress.plan.as_ref().is_some_and(|plan| plan.undoing.is_some())
    }

    /// This comes first, since the action may load another page.
    pub(super) fn note_invoked(&mut self, step: &Step, before: Before, frame: &Frame) {
        let Intent { target, command, .. } = &step.intent;
        let is_entry = matches!(command, Command::Fill(_) | Command::Type(_)) || target.is_on().is_some();
        if step.is_look || target.to_control().is_search() || target.effect_of(command) == Effect::Navigation {
            self.progress.way.extend((*command == Command::Click).then(|| target.into()));
        } else if is_entry && !matches!(command, Command::Key(_)) {
            self.progress.search.start_afresh();
            self.note_change(step, before, frame);
        } else {
            self.progress.search.start_afresh();
            self.note_press(target, command, frame);
        }
    }

    fn note_change(&mut self, step: &Step, Before { value, landmark }: Before, frame: &Frame) {
        let Intent { target, command, .. } = &step.intent;
        if self.is_undoing() {
            return;
        }
        self.speak_of(target, frame, false);
        let is_its_rival = |node: &&Node| node.is_radio() && node.is_on() == Some(true) && node.within == target.within;
        let back = match (command, target.is_on()) {
            (Command::Fill(new), _) => value.map(|old| (target, Deed::Enter(old), digest_of_value(new))),
            (Command::Click, Some(_)) if target.is_radio() => {
                let mut rivals = frame.interactive().filter(is_its_rival);
                rivals.next().filter(|_| rivals.next().is_none()).map(|rival| (rival, Deed::Turn(true), 1))
            }
            (Command::Click, Some(was_on)) => Some((target, Deed::Turn(was_on), u32::from(!was_on))),
            _ => None,
        };
        let mut conversation = self.agent.conversation.borrow_mut();
        if matches!(command, Command::Fill(_)) {
            conversation.topic.iter_mut().for_each(|topic| topic.deed = self.deed_to_repeat(command, target));
        }
        let deeds = conversation.deeds_of(self.progress.turn);
        let Some((node, deed, left)) = back else { return deeds.lasting.push(self.progress.masked(target).name) };
        let spot = self.spot_of(node, frame, landmark);
        let changed = self.progress.masked(target);
        let back = Planned {
            only_if: Some((changed.clone(), left)),
            // A judgement of one option says nothing of another.
            is_harmless: step.is_harmless.filter(|_| target.options.is_empty() && !target.is_radio()),
            ..Planned::new(Spot { control: self.progress.masked(node), ..spot }, deed)
        };
        deeds.note(Change { back, changed, asked: step.part.clone() });
    }

    fn note_press(&mut self, target: &Node, command: &Command, frame: &Frame) {
        let sends = |(button, _): &mut (ControlName, usize)| {
            *button == target.into() || saves(target.label()) || matches!(command, Command::Key(_))
        };
        let sent = self.progress.unsaved.take_if(sends);
        if self.is_undoing() || target.role == "option" {
            return;
        }
        // A row that is closed shows no buttons, but the list around it has its like.
        let is_in_a_row = target.within.len() > 1;
        let is_in_each_row = is_in_a_row
            || frame.interactive().any(|other| other.label() == target.label() && other.within != target.within);
        if sent.is_none() && is_in_each_row {
            self.speak_of(target, frame, false);
        }
        let mut conversation = self.agent.conversation.borrow_mut();
        let Some((_, count)) = sent else {
            conversation.topic.take_if(|_| !is_in_each_row);
            conversation.topic.iter_mut().for_each(|topic| topic.deed = Some(Deed::Press));
            return conversation.deeds_of(self.progress.turn).lasting.push(self.progress.masked(target).name);
        };
        let made_a_record = self.makes_a_record(target, frame);
        conversation.topic.take_if(|_| made_a_record);
        conversation.topic.iter_mut().for_each(|topic| topic.was_saved = true);
        conversation.deeds_of(self.progress.turn).note_saved(count, made_a_record, target.label());
    }

    pub(super) fn note_settled(&mut self, step: &Step, before: &Frame, after: &Frame) {
        let Intent { target, command, .. } = &step.intent;
        let is_entry = matches!(command, Command::Fill(_) | Command::Type(_)) || target.is_on().is_some();
        self.progress.has_opened_a_dialog = after.modal && !before.modal;
        if step.is_look || target.effect == Effect::Navigation || target.to_control().is_search() {
            return;
        }
        if !is_entry {
            self.follow_its_row(target, before, after);
        }
        // A dialog that follows the sending of a form tells how that went.
        let has_sent =
            self.progress.has_entered() && self.progress.unsaved.is_none() && self.agent.executor.surface.has_written();
        let has_opened = (self.progress.has_opened_a_dialog && !has_sent)
            || (opens(target.label()) && !after.reads_the_same_as(before));
        if !is_entry && has_opened && !self.is_undoing() {
            // It has done nothing yet but lead to the dialog.
            self.agent.conversation.borrow_mut().deeds_of(self.progress.turn).lasting.pop();
            if target.effect <= Effect::Write && !saves(target.label()) && !creates(target.label()) {
                self.progress.note_a_passage();
            }
            return self.progress.way.push(target.into());
        }
        let same =
            after.by_handle(&target.handle).or_else(|| after.interactive().find(|node| node.element == target.element));
        let surface = &*self.agent.executor.surface;
        // An editor that has opened in its place may wait for a Save of its own.
        if same.is_none() && matches!(command, Command::Fill(_)) && !surface.has_written() {
            let button = after.new_since(before, Node::label).into_iter().find(|node| saves(node.label()));
            self.progress.unsaved = button.map(|button| (button.into(), 1)).or(self.progress.unsaved.take());
        }
        let Some(now) = same.filter(|_| is_entry && !matches!(command, Command::Key(_))) else { return };
        let button = match surface.commit(now) {
            Some(Commit::Button(handle)) => after.by_handle(&handle).map(ControlName::from),
            Some(Commit::Covered(name)) => Some(ControlName { role: "button".to_owned(), name, ..now.into() }),
            None if surface.has_written() => None,
            None => self.button_for_the_verb(now, after).map(ControlName::from),
        };
        if let Some(button) = button {
            let count = self.progress.unsaved.as_ref().map_or(0, |(_, count)| *count);
            self.progress.unsaved = Some((button, count + 1));
        }
        if self.is_undoing() {
            return;
        }
        // The app may have reformatted the value, or reworded the row.
        let was_saved = self.agent.conversation.borrow().topic.as_ref().is_some_and(|topic| topic.was_saved);
        self.speak_of(now, after, false);
        let mut conversation = self.agent.conversation.borrow_mut();
        let deed = self.deed_to_repeat(command, now);
        conversation.topic.iter_mut().for_each(|topic| (topic.was_saved, topic.deed) = (was_saved, deed.clone()));
        let (was, changed) = (self.progress.masked(target), self.progress.masked(now));
        for change in
            conversation.deeds_of(self.progress.turn).changes.iter_mut().filter(|change| change.changed == was)
        {
            if !now.is_radio() {
                let spot = self.spot_of(now, after, surface.landmark());
                change.back.spot = Spot { control: changed.clone(), ..spot };
            }
            change.back.only_if = Some((changed.clone(), holding(now, surface).unwrap_or_default()));
        }
    }

    /// A press may reword its row, as "Draft" becomes "Published".
    fn follow_its_row(&self, pressed: &Node, before: &Frame, after: &Frame) {
        let reworded = after.new_since(before, Node::row);
        let Some(first) = reworded.first().filter(|first| words(first.row()).next() == words(pressed.row()).next())
        else {
            return;
        };
        let place = |frame: &Frame, row: &Node| frame.interactive().position(|node| node.within == row.within);
        let is_in_its_place =
            place(before, pressed) == place(after, first) && reworded.iter().all(|node| node.within == first.within);
        let mut conversation = self.agent.conversation.borrow_mut();
        if let Some(topic) =
            conversation.topic.as_mut().filter(|topic| is_in_its_place && topic.spot.control == pressed.into())
        {
            topic.spot.control.within.clone_from(&first.within);
        }
    }

    /// "Freeze membership" beside the field that "freeze it for two months" has filled.
    fn button_for_the_verb<'a>(&self, field: &Node, frame: &'a Frame) -> Option<&'a Node> {
        let part = Some(self.progress.last_part()).filter(|part| !part.is_empty()).unwrap_or(self.progress.goal());
        let verb = words(part).next().filter(|verb| field.editable && !is_any(verb, "set change make"))?;
        let after = frame.interactive().skip_while(|node| node.handle != field.handle).skip(1).enumerate();
        let mut beside =
            after.filter(|(at, node)| *at == 0 || (!node.within.is_empty() && node.within == field.within));
        let bears_it =
            |node: &Node| node.role == "button" && mentions(node.label(), verb) && mentions(part, node.label());
        beside.find(|(_, node)| bears_it(node)).map(|(_, button)| button)
    }

    /// Only the user's own words are kept.
    fn deed_to_repeat(&self, command: &Command, now: &Node) -> Option<Deed> {
        match command {
            Command::Fill(value) => self.progress.is_the_users(value, now).then(|| Deed::Enter(value.clone())),
            _ => now.is_on().map(Deed::Turn),
        }
    }

    pub(super) fn spot_of(&self, node: &Node, frame: &Frame, landmark: Option<String>) -> Spot {
        let mut after = self.agent.executor.surface.last_pressed();
        after.iter_mut().for_each(|label| self.progress.mask_values(label));
        Spot { after, ..Spot::of(node, frame, landmark, self.progress.way.clone()) }
    }

    /// Makes `node` what "it" means in the next message.
    pub(super) fn speak_of(&self, node: &Node, frame: &Frame, awaits_value: bool) {
        let mut control = node.to_control();
        control.texts_mut().for_each(|text| self.progress.mask_values(text));
        let spot = self.spot_of(node, frame, self.agent.executor.surface.landmark());
        let spot = Spot { control: (&control).into(), ..spot };
        let (referent, keeping) = (Referent { control, awaits_value }, self.progress.keeping);
        let fields = frame.interactive().filter(|field| field.editable && !field.to_control().is_search());
        let neighbours = fields.take(MAX_NEIGHBOURS).map(|field| self.progress.masked(field).name).collect();
        let topic = Topic {
            referent,
            spot,
            was_saved: false,
            keeping,
            deed: None,
            is_only_shown: false,
            neighbours,
            turn: self.progress.turn,
        };
        self.agent.conversation.borrow_mut().topic = Some(topic);
    }
}
