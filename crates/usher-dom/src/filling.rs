//! What a person does around typing a value: focuses the field first, and afterwards opens its list or moves on.

use usher_core::{ActionError, Command, Node, Surface};

use crate::{
    Inspector,
    aria::{self, Audience, Role},
    inspector::confirm_entry,
    observe::{Found, Observation},
    page::{Attr, Id, Page, Tag},
    settle::{Watch, sleep},
    touch::{self, Entered},
    user::FocusLoan,
};

const SUGGESTS: &str = "[aria-autocomplete=list],[class*=autocomplete i],[class*=auto-complete i],[class*=typeahead i],\
    .dropdown>input.search,.selection.dropdown>.menu,[class*=suggestion i],:has(>[class*=suggestion i])";
const MAX_WRAPPER_NODES: usize = 4;
/// An option's second line starts below this share of its height.
const SECOND_LINE: f64 = 0.45;

impl Inspector {
    /// A field may redraw itself as it takes the focus, which would wipe a value that was entered in the same task.
    pub(crate) async fn focus_ahead(&self, handle: &str) {
        let Ok(observation) = self.look() else { return };
        let _focus = FocusLoan::take();
        if let Some(field) = observation
            .by_handle(handle)
            .filter(|field| field.editable && !field.state.disabled && !field.gesture.takes_value())
            && touch::focused(&observation).is_none_or(|focused| focused.id != field.id)
            && self.touch(&observation, field, &Command::Focus).is_ok()
        {
            sleep(0.0).await;
        }
    }

    /// All that follows the typing of a value.
    pub(crate) async fn see_it_entered(
        &self,
        field: &Node,
        entered: &Entered,
        watch: &mut Watch,
    ) -> Result<(), ActionError> {
        let ending = async {
            entered.confirm().await?;
            self.finish_filling(field, entered, watch).await
        };
        match ending.await {
            Err(ActionError::Rejected(_)) if self.may_want_keys(field, entered, watch) => entered.retype().await,
            ending => ending,
        }
    }

    /// Many fields take a value only when they lose the focus, and a combobox only when its option is picked.
    async fn finish_filling(&self, field: &Node, entered: &Entered, watch: &mut Watch) -> Result<(), ActionError> {
        let filters_a_list = self.filters_a_list(field);
        if !field.options.is_empty() || (field.to_control().is_search() && !filters_a_list) {
            return Ok(());
        }
        let typed = entered.value().trim().to_lowercase();
        let is_a_choice = (field.state.expanded.is_some() || filters_a_list) && !typed.is_empty();
        let completes = self.completes_text(field);
        // What the page has begun to read may be its suggestions.
        if is_a_choice || completes || watch.is_reading() {
            self.settled(watch).await?;
            let frame = self.observe()?;
            if let Some(closed) = frame.by_handle(&field.handle).filter(|field| field.state.expanded == Some(false)) {
                self.send(closed, &Command::Key("ArrowDown".to_owned()))?;
                self.settled(watch).await?;
            }
        }
        let observation = self.look()?;
        let suggested = self.suggestions(&observation, &field.handle);
        match observation.by_handle(&field.handle) {
            Some(field) if is_a_choice && (filters_a_list || !suggested.is_empty()) => {
                return Err(unpicked(&observation, field, &suggested, &typed));
            }
            // A plain field's suggestions stay open for whoever chooses next. The app may keep only one that was picked.
            Some(field) if !suggested.is_empty() => {
                if let exact @ ActionError::Unpicked { is_exact: true, .. } =
                    unpicked(&observation, field, &suggested, &typed)
                {
                    return Err(exact);
                }
            }
            _ => self.leave(field, entered).await?,
        }
        Ok(())
    }

    /// Opens a list that stands in for a cell's editor. Picking the option is an action of its own.
    pub(crate) async fn open_for(
        &self,
        observation: &Observation,
        list: &Found,
        value: &str,
    ) -> Result<(), ActionError> {
        let mut watch = Watch::begin();
        if list.state.expanded != Some(true) {
            self.touch(observation, list, &Command::Click)?;
        }
        self.settled(&mut watch).await?;
        let (identity, now) = (observation.page.identity(list.id), self.look()?);
        let list = now.controls.iter().find(|found| now.page.identity(found.id) == identity);
        let list = list.ok_or(ActionError::Rejected("its list did not stay open"))?;
        let options = self.suggestions(&now, &list.to_node(&now.page).handle);
        Err(unpicked(&now, list, &options, &value.trim().to_lowercase()))
    }

    /// A field that takes its text on Enter may drop it as it loses the focus. It is then typed again, and keeps the focus.
    async fn leave(&self, field: &Node, entered: &Entered) -> Result<(), ActionError> {
        let left = entered.leave().await;
        if left.is_err() && entered.was_put_back() && self.look().is_ok() && self.key_to_send(field).is_some() {
            return confirm_entry(self.send(field, &Command::Fill(entered.value().to_owned()))?.as_ref()).await;
        }
        left
    }

    /// Whether a field that has put its old value back may be a mask which hears only keys.
    fn may_want_keys(&self, field: &Node, entered: &Entered, watch: &Watch) -> bool {
        let Some(observation) = self.latest() else { return false };
        let page = &observation.page;
        let is_a_mask = |found: &Found| {
            found.role == Role::TextBox
                && page.tag(found.id) == Tag::Input
                && page.hears_keys(found.id)
                && !page.is_input(found.id, "email")
        };
        entered.was_put_back()
            && !watch.heard().has_written
            && observation.by_handle(&field.handle).is_some_and(is_a_mask)
    }

    /// Whether a library has dressed a plain field as one that suggests.
    fn completes_text(&self, field: &Node) -> bool {
        let Some(observation) = self.latest() else { return false };
        observation.by_handle(&field.handle).is_some_and(|field| is_dressed_to_suggest(&observation.page, field.id))
    }

    /// Whether it is the search of a combobox that is open: inside that, or in the popup that it has opened.
    fn filters_a_list(&self, field: &Node) -> bool {
        let Some(observation) = self.latest() else { return false };
        let (page, Some(field)) = (&observation.page, observation.by_handle(&field.handle)) else { return false };
        let is_in_a_popup = || page.ancestors(field.id).any(|outer| self.has_opened(page.identity(outer)));
        observation
            .controls
            .iter()
            .filter(|list| list.role == Role::ComboBox && !list.editable)
            .any(|list| page.contains(list.id, field.id) || (list.state.expanded == Some(true) && is_in_a_popup()))
    }

    /// The options of a list that the field controls, or that an action has opened beside it.
    fn suggestions<'a>(&self, observation: &'a Observation, field: &str) -> Vec<&'a Found> {
        let (page, Some(field)) = (&observation.page, observation.by_handle(field)) else { return Vec::new() };
        let is_its_list = |list: Id| {
            (page.role(list) == Role::ListBox && self.has_opened(page.identity(list)))
                || [Attr::AriaControls, Attr::AriaOwns]
                    .iter()
                    .any(|link| page.references(field.id, *link).any(|id| id == list))
        };
        let is_suggested = |found: &&Found| found.role == Role::Option && page.ancestors(found.id).any(is_its_list);
        let options: Vec<&Found> = observation.controls.iter().filter(is_suggested).collect();
        // Some lists draw their options as plain elements, in a popup of their own.
        let is_its_popup = |outer: Id| {
            let is_dressed_as_one = || page.element(outer).matches(SUGGESTS) == Ok(true);
            !page.contains(outer, field.id)
                && (is_its_list(outer) || self.has_opened(page.identity(outer)) || is_dressed_as_one())
        };
        let is_drawn = |found: &&Found| found.guessed && page.lineage(found.id).take(7).any(is_its_popup);
        if options.is_empty() && (field.state.expanded == Some(true) || is_dressed_to_suggest(page, field.id)) {
            observation.controls.iter().filter(is_drawn).collect()
        } else {
            options
        }
    }
}

fn is_dressed_to_suggest(page: &Page, field: Id) -> bool {
    let wrapper = page.parent(field).filter(|outer| page.descendants(*outer).len() <= MAX_WRAPPER_NODES);
    wrapper.into_iter().chain([field]).any(|id| page.element(id).matches(SUGGESTS) == Ok(true))
}

fn first_line(page: &Page, option: Id) -> String {
    let whole = page.rect(option);
    let starts_a_line =
        |part: &Id| page.tag(*part) != Tag::Text && page.rect(*part).y > whole.y + whole.height * SECOND_LINE;
    let mut past_a_text = page.descendants(option).skip_while(|part| page.value(*part).trim().is_empty());
    let end = past_a_text.find(starts_a_line).unwrap_or(page.end(option));
    let texts = (option..end).filter(|id| page.tag(*id) == Tag::Text);
    texts.map(|text| page.value(text)).collect::<String>().trim().to_owned()
}

fn unpicked(
    Observation { page, controls, .. }: &Observation,
    field: &Found,
    suggested: &[&Found],
    typed: &str,
) -> ActionError {
    // "2 selected" does not say which.
    let shows_another = || {
        let is_open =
            |list: &&Found| list.role == Role::ComboBox && !list.editable && list.state.expanded == Some(true);
        let shown = |list: &Found| page.element(list.id).text_content().unwrap_or_default().to_lowercase();
        controls
            .iter()
            .find(is_open)
            .is_some_and(|list| !shown(list).contains(typed) && !shown(list).contains(char::is_numeric))
    };
    // `aria-selected` may mark the highlighted option. Otherwise it is chosen already, and a click may undo that.
    let would_be_chosen = |option: &Found| {
        let highlighted = page.element(field.id).get_attribute("aria-activedescendant");
        let is_highlighted =
            highlighted.is_some_and(|id| page.attr(option.id, Attr::Id) == Some(&id)) || shows_another();
        let takes_one = matches!(page.element(option.id).closest("[aria-multiselectable=true]"), Ok(None));
        !option.state.disabled && (option.state.selected != Some(true) || (is_highlighted && takes_one))
    };
    // The observed name may have had the typed text removed, as a possible echo.
    let name = |option: &Found| aria::name(page, option.id, Audience::Agent, true).0.to_lowercase();
    let mut options: Vec<&Found> = suggested.iter().copied().filter(|option| name(option) == typed).collect();
    if options.is_empty() {
        // A second line may only describe it, as a town does under a street.
        options.extend(suggested.iter().copied().filter(|option| first_line(page, option.id).to_lowercase() == typed));
    }
    let is_exact = matches!(options[..], [only] if would_be_chosen(only));
    if options.is_empty() {
        options.extend(suggested.iter().filter(|option| name(option).contains(typed)));
    }
    ActionError::Unpicked { options: options.iter().map(|option| option.to_node(page).handle).collect(), is_exact }
}
