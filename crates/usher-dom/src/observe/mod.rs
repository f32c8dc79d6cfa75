//! From a page to the controls that a person could use.

mod alarms;
mod beside;
mod boxes;
mod columns;
mod commit;
mod cover;
mod date_parts;
mod drawn_state;
mod effect;
mod for_record;
mod found;
mod frame;
mod gauges;
mod gestures;
mod groups;
mod hint;
mod kept;
mod kind;
mod naming;
mod news;
mod plain_rows;
mod privacy;
mod prose;
mod reach;
mod scope;
mod seal;
mod secret;
mod stand_in;
mod state;
mod text;
mod tone;
mod tooltips;
mod typed;

use std::rc::Rc;

use usher_core::ViewContext;

pub(crate) use self::{
    alarms::Alarm,
    boxes::boxes_from,
    date_parts::{DatePart, date_parts},
    effect::default_button,
    found::Found,
    frame::build_frame,
    gauges::{Gauge, figure_in, stars_lit},
    gestures::Gesture,
    kept::Kept,
    news::{Earlier, Place},
    privacy::typed_value,
    scope::overlays,
    secret::is_secret,
    tone::{sounds_right, sounds_wrong},
    typed::typed_values,
};
use self::{groups::Groups, kind::Kind, reach::Reach, scope::Scope};
use crate::{
    aria::{self, Audience},
    page::{Attr, Id, Page, Tag},
};

/// The controls of one moment, with the page that they were read from.
#[derive(Clone)]
pub(crate) struct Observation {
    pub page: Page,
    pub controls: Vec<Found>,
    /// The lists whose rows had to be inferred, here or earlier.
    pub lists: Vec<u32>,
    scope: Scope,
    secrets: Vec<String>,
}

impl Observation {
    /// `opened` are the identities of the popups that appeared after an action in this root.
    pub fn of(mut page: Page, opened: &[u32], known_lists: &[u32]) -> Self {
        page.reveal_hover_actions();
        let reach = Reach::new(&page);
        let scope = Scope::new(&page, &reach, opened);
        let mut candidates = kind::candidates(&page, &scope);
        gestures::add(&page, &scope, &mut candidates);
        boxes::merge(&page, &mut candidates);
        gauges::add(&page, &scope, &mut candidates);
        candidates.retain_mut(|candidate| reach.face(candidate.id).map(|face| candidate.face = face).is_some());
        cover::drop_covered(&page, &reach, &mut candidates);

        let mut controls: Vec<Found> = Vec::with_capacity(candidates.len());
        let (nowhere, groups) = (Rc::new(Vec::new()), Groups::new(&page, &scope));
        for kind @ Kind { id, role, .. } in candidates {
            let mut found = describe(&page, &reach, kind, nowhere.clone());
            if found.guessed || found.gesture != Gesture::Click {
                gestures::describe(&page, &groups, &mut found);
            }
            gauges::describe(&page, &mut found);
            drawn_state::describe(&page, &mut found);
            stand_in::describe_a_picker(&page, &mut found);
            if found.name.is_empty() || (found.guessed && found.gesture == Gesture::Click) {
                stand_in::describe(&page, &mut found);
            }
            // `<li role="tab"><a href>` is one control to a person.
            let is_outer_half = |outer: &&mut Found| {
                let are_plain = outer.gesture == Gesture::Click && found.gesture == Gesture::Click;
                are_plain
                    && page.contains(outer.id, id)
                    && outer.name == found.name
                    && !found.editable
                    && !role.is_checkable()
            };
            match controls.last_mut().filter(is_outer_half) {
                Some(outer) => outer.absorb(found),
                None if is_secret(&page, id, &found.name)
                    || stand_in::is_a_drawn_value(&page, &found)
                    || (found.gesture == Gesture::Boxes && found.name.is_empty()) => {}
                None => controls.push(found),
            }
        }
        naming::complete(&page, &mut controls);
        date_parts::add(&page, &mut controls);

        let lists = groups.place(&mut controls, known_lists);
        let secrets = privacy::secrets(&page, &controls);
        privacy::scrub(&page, &mut controls, &secrets);
        Found::note_meanings(&page, &mut controls);
        Self { page, controls, lists, scope, secrets }
    }

    pub fn by_handle(&self, handle: &str) -> Option<&Found> {
        let number: u32 = handle.strip_prefix('c')?.parse().ok()?;
        self.controls.iter().find(|found| found.handle == number)
    }

    /// Whether a modal is in front of it.
    pub fn is_blocked(&self, id: Id) -> bool {
        !self.scope.admits(&self.page, id)
    }

    /// The view is named by its root or its main heading, and its location by the nearest name around it.
    pub fn context(&self) -> ViewContext {
        let page = &self.page;
        let name = |id| Some(aria::name(page, id, Audience::Agent, false).0).filter(|name| !name.is_empty());
        let label =
            |id| (page.has(id, Attr::AriaLabel) || page.has(id, Attr::AriaLabelledBy)).then(|| name(id)).flatten();
        let heading = |level: Tag| {
            page.descendants(page.root)
                .filter(|id| page.tag(*id) == level && self.scope.shows(page, *id))
                .find_map(name)
        };
        let title = || Some(aria::tidy(&page.document().title(), Audience::Agent)).filter(|title| !title.is_empty());
        let mut view = label(page.root)
            .or_else(|| heading(Tag::H1))
            .or_else(title)
            .or_else(|| [Tag::H2, Tag::H3].into_iter().find_map(heading))
            .unwrap_or_default();
        privacy::scrub_secrets(&self.secrets, &mut view);
        // An outlet names the view's place even inside a chat that is hidden from agents.
        let place = |id| label(id).or_else(|| Some(aria::tidy(page.said(id, Attr::AriaLabel)?, Audience::Agent)));
        ViewContext { view, location: page.ancestors(page.root).find_map(place).unwrap_or_else(|| "Main".to_owned()) }
    }
}

fn describe(
    page: &Page,
    reach: &Reach,
    Kind { id, face, role, guessed, gesture }: Kind,
    within: Rc<Vec<String>>,
) -> Found {
    let (name, title_is_name) = aria::name(page, id, Audience::Agent, guessed);
    let mut state = state::state(page, id, role);
    state.disabled |= !reach.takes_pointer(face);
    state.read_only &= !(gesture.takes_value() && page.tag(id) == Tag::Input);
    let description =
        Some(aria::description(page, id, title_is_name)).filter(|description| *description != name).unwrap_or_default();
    let editable = (kind::takes_value(page, id) || gesture.takes_value()) && !state.read_only;
    Found {
        id,
        face,
        role,
        name,
        description,
        hint: String::new(),
        guessed,
        gesture,
        editable,
        state,
        within,
        inferred_row: None,
        record: 0,
        guard: 0,
        meaning: (0, 0),
        handle: 0,
    }
}
