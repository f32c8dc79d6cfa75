//! What a field's new value still needs before the app keeps it.

use usher_core::{
    Commit, Effect,
    consequence::{backs_out, creates, is_a_tick, is_grave_name, saves},
};

use super::{
    Found, Observation, Reach, default_button,
    effect::{sending, submission, submit_button},
    hint::spaced,
    kind,
    naming::is_dressed_as_a_chip,
    typed::was_typed_in,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Tag},
    settle::Heard,
};

/// The most nodes around a field and the "Add" that belongs to it, where no form says so.
const MAX_ADDER_NODES: usize = 30;
/// How far around a form its Save may be.
const FOOTER_DEPTH: usize = 3;
const MAX_NODES_TO_ADVICE: usize = 4;
const MAX_NODES_TO_A_SHORTCUT: usize = 10;

/// It may be a link that is drawn as a button.
fn is_a_save(found: &Found) -> bool {
    let label = found.label().to_lowercase();
    matches!(found.role, Role::Button | Role::Link)
        && ["save", "save changes", "save settings"].contains(&label.as_str())
}

/// Whether a form's button does nothing grave, and has no name by which a policy could speak of it.
fn is_plain((effect, action): (Effect, Option<&str>)) -> bool {
    effect <= Effect::Write && action.is_none()
}

impl Observation {
    pub fn commit(&self, field: &Found, heard: &Heard) -> Option<Commit> {
        let page = &self.page;
        // A field that has saved itself needs no button that is only near it, or that has nothing left to do.
        let is_needed =
            |button: &&Found| !heard.has_written || (page.form(button.id).is_some() && !button.state.disabled);
        let (button, covered) =
            (self.save_button(field), self.covered_save_button(field).filter(|_| !heard.has_written));
        // An "Add comment" in the same form does not stand in for a Save that is covered.
        if let Some(button) = button.filter(|button| covered.is_none() || saves(button.label())) {
            return Some(button).filter(is_needed).map(|button| Commit::Button(button.to_node(page).handle));
        }
        if let Some(name) = covered {
            return Some(Commit::Covered(name));
        }
        // A button that is grave, such as "Subscribe", may be the only way to send the text.
        let sender = default_button(page, field.id).filter(|_| field.editable && !heard.has_written);
        let sender = self.controls.iter().find(|found| Some(found.id) == sender);
        let button = sender.or_else(|| {
            self.dialogs_button(field)
                .or_else(|| self.pages_button(field))
                .or_else(|| self.lists_button(field, heard))
                .filter(|_| !heard.has_written)
        });
        button.map(|button| Commit::Button(button.to_node(page).handle))
    }

    /// Whether the button saves a field that has been typed into.
    pub fn sends_a_text(&self, button: &Found) -> bool {
        let is_its_button = |field: &Found| self.save_button(field).is_some_and(|own| own.id == button.id);
        let is_typed_in = |field: &&Found| field.editable && was_typed_in(&self.page.element(field.id));
        button.role == Role::Button && self.controls.iter().filter(is_typed_in).any(is_its_button)
    }

    /// Whether the field is all that its form holds, and that form's button does nothing grave.
    pub fn is_its_own_form(&self, field: &Found) -> bool {
        let page = &self.page;
        let holds_no_other = |form: Id| page.descendants(form).all(|id| id == field.id || !kind::takes_value(page, id));
        page.form(field.id).is_some_and(holds_no_other) && submission(page, field.id).is_none_or(is_plain)
    }

    /// Whether the control is neither grave nor marked by the host as needing a yes.
    pub fn is_unmarked(&self, control: &Found) -> bool {
        sending(&self.page, control.id).0 <= Effect::Write
    }

    /// The button of such a form, for a list, in which Enter sends nothing.
    pub fn own_forms_button(&self, list: &Found) -> Option<&Found> {
        let button = submit_button(&self.page, self.page.form(list.id).filter(|_| self.is_its_own_form(list))?)?;
        self.controls
            .iter()
            .find(|found| found.id == button && !found.state.disabled && is_plain(sending(&self.page, button)))
    }

    /// The key on which the field takes its text, if it has yet to.
    pub fn key_to_send(&self, field: &Found, heard: &Heard) -> Option<&'static str> {
        let page = &self.page;
        let is_no_field = |id: &Id| !kind::takes_value(page, *id);
        let after = (page.end(field.id)..page.end(page.root)).take(MAX_NODES_TO_A_SHORTCUT).take_while(is_no_field);
        let advice = self.advice(field, after);
        let has_lines = page.tag(field.id) == Tag::Textarea || page.is_editing_host(field.id);
        // The chord may be the one for a new line.
        match has_lines && advice.contains("ctrl enter") && !advice.contains("line") {
            true => (!heard.has_written && self.commit(field, heard).is_none()).then_some("Control+Enter"),
            false => self.wants_enter(field, heard).then_some("Enter"),
        }
    }

    /// The words of a field's placeholder, and of the texts among these nodes.
    fn advice(&self, field: &Found, nodes: impl Iterator<Item = Id>) -> String {
        let page = &self.page;
        let texts = nodes.filter(|id| page.tag(*id) == Tag::Text && page.presence(*id).is_shown());
        let texts = page.attr(field.id, Attr::Placeholder).into_iter().chain(texts.map(|id| page.value(id)));
        spaced(&texts.collect::<Vec<_>>().join(" "))
    }

    fn wants_enter(&self, field: &Found, heard: &Heard) -> bool {
        let page = &self.page;
        let holds_no_other =
            |outer: &Id| page.descendants(*outer).all(|id| id == field.id || !kind::takes_value(page, id));
        let wrapper = page.ancestors(field.id).take(2).take_while(holds_no_other).last().unwrap_or(field.id);
        let advice = self.advice(field, (page.end(field.id)..page.end(wrapper)).take(MAX_NODES_TO_ADVICE));
        let says_so = advice.contains("press enter") || advice.contains("hit enter");
        let is_sent = |form: Id| {
            default_button(page, field.id).is_none()
                && (page.hears_keys(form) || page.element(form).has_attribute("action"))
        };
        let listens = || {
            (page.hears_keys(field.id) || page.form(field.id).is_some_and(is_sent))
                && !heard.has_new_content
                && self.commit(field, heard).is_none()
        };
        let is_text = page.tag(field.id) == Tag::Input && field.role == Role::TextBox && !field.gesture.takes_value();
        // The form's Save would keep only the tags that have been made.
        let makes_tags = || {
            page.hears_keys(field.id)
                && page
                    .element_before(field.id)
                    .is_some_and(|before| page.tag(before) != Tag::Label && is_dressed_as_a_chip(page, before))
        };
        // Anywhere else in a text area, Enter only starts a line.
        let is_a_composer =
            || page.tag(field.id) == Tag::Textarea && field.label().to_lowercase().contains("message") && listens();
        !heard.has_written && if is_text { says_so || listens() || makes_tags() } else { is_a_composer() }
    }

    /// The button that sends the form of a list whose new choice has changed nothing on the page, whatever its verb.
    fn lists_button(&self, list: &Found, heard: &Heard) -> Option<&Found> {
        let form =
            self.page.form(list.id).filter(|_| self.page.tag(list.id) == Tag::Select && !heard.has_new_content)?;
        let button = submit_button(&self.page, form)?;
        self.controls
            .iter()
            .find(|found| found.id == button && !backs_out(found.label()) && !is_grave_name(found.label()))
    }

    /// The one Save of a page, in a header or a bar outside the section that `field` is in.
    fn pages_button(&self, field: &Found) -> Option<&Found> {
        let page = &self.page;
        let is_apart = |outer: Id| {
            let is_a_part = matches!(page.tag(outer), Tag::Section | Tag::Article | Tag::Form | Tag::Li | Tag::Tr);
            (is_a_part || page.role(outer).is_dialog()) && !page.contains(outer, field.id)
        };
        let mut buttons =
            self.controls.iter().filter(|found| is_a_save(found) && !page.ancestors(found.id).any(is_apart));
        buttons.next().filter(|button| !button.state.disabled && buttons.next().is_none())
    }

    /// The one button beside "Cancel" in the dialog that `field` is in, such as "Move".
    fn dialogs_button(&self, field: &Found) -> Option<&Found> {
        let dialog = self.page.ancestors(field.id).find(|outer| self.page.role(*outer).is_dialog())?;
        let buttons =
            self.controls.iter().filter(|found| found.role == Role::Button && self.page.contains(dialog, found.id));
        let (ways_out, others): (Vec<&Found>, Vec<&Found>) = buttons.partition(|button| backs_out(button.label()));
        let cancels = ways_out.iter().any(|button| button.label().eq_ignore_ascii_case("cancel"));
        others.first().copied().filter(|_| cancels && others.len() == 1)
    }

    /// The name of a form's Save that is drawn, and is none of the controls.
    fn covered_save_button(&self, field: &Found) -> Option<String> {
        let button = submit_button(&self.page, self.page.form(field.id)?)?;
        let (name, _) = aria::name(&self.page, button, Audience::Agent, false);
        ((saves(&name) || creates(&name))
            && self.controls.iter().all(|found| found.id != button)
            && Reach::new(&self.page).face(button).is_some())
        .then_some(name)
    }

    /// The button that saves the form that `field` is in, whether or not the page marks that up as one.
    pub fn save_button(&self, field: &Found) -> Option<&Found> {
        let page = &self.page;
        let form = page.form(field.id);
        let buttons_of = |form: Option<Id>| {
            self.controls
                .iter()
                .filter(move |found| (found.role == Role::Button || is_a_save(found)) && page.form(found.id) == form)
        };
        let takes_text = field.editable && !field.gesture.takes_value();
        if let Some(own) = form {
            let default = default_button(page, field.id);
            let sends = |button: &&Found| {
                creates(button.label()) || (Some(button.id) == default && !is_grave_name(button.label()))
            };
            let is_in_a_row = page.ancestors(field.id).any(|outer| page.role(outer) == Role::Row) && !takes_text;
            // A dialog often has its Save in a footer, outside the form, and often has no role.
            let panel = || page.ancestors(own).take(FOOTER_DEPTH).take_while(|outer| *outer != page.root).last();
            let dialog = page.ancestors(own).find(|outer| page.role(*outer).is_dialog());
            let dialog = dialog
                .or_else(|| panel().filter(|_| default.is_none() && !field.to_node(page).to_control().is_search()));
            let in_the_footer =
                buttons_of(None).filter(|button| dialog.is_some_and(|dialog| page.contains(dialog, button.id)));
            return (buttons_of(form).chain(in_the_footer).find(|button| saves(button.label())))
                .or_else(|| buttons_of(form).filter(|_| !is_in_a_row).rfind(sends));
        }
        let is_a_border = |outer: Id| {
            outer == page.root || page.role(outer).is_dialog() || matches!(page.tag(outer), Tag::Section | Tag::Article)
        };
        let mut has_ended = false;
        let mut around =
            page.ancestors(field.id).take_while(|outer| !std::mem::replace(&mut has_ended, is_a_border(*outer)));
        around.find_map(|outer| {
            let adds = |button: &Found| {
                takes_text
                    && !(page.tag(field.id) == Tag::Select && page.lineage(outer).any(|row| kind::is_row(page, row)))
                    && button.id > field.id
                    && (creates(button.label()) || button.label() == "+" || is_a_tick(button.label()))
                    && page.descendants(outer).len() <= MAX_ADDER_NODES
            };
            buttons_of(None).find(|button| page.contains(outer, button.id) && (saves(button.label()) || adds(button)))
        })
    }
}
