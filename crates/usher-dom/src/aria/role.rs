//! The ARIA roles, and which one an element has.

use crate::page::{Attr, Id, Page, Tag, vocabulary};

vocabulary!(Role {
    Generic = "generic", Button = "button", Link = "link", Checkbox = "checkbox", Radio = "radio", Switch = "switch",
    Tab = "tab", MenuItem = "menuitem", MenuItemCheckbox = "menuitemcheckbox", MenuItemRadio = "menuitemradio",
    Option = "option", TreeItem = "treeitem", TextBox = "textbox", SearchBox = "searchbox", ComboBox = "combobox",
    Slider = "slider", SpinButton = "spinbutton", None = "none", Alert = "alert", AlertDialog = "alertdialog",
    Application = "application", Article = "article", Banner = "banner", Blockquote = "blockquote", Caption = "caption",
    Cell = "cell", Code = "code", ColumnHeader = "columnheader", Complementary = "complementary",
    ContentInfo = "contentinfo", Definition = "definition", Deletion = "deletion", Dialog = "dialog",
    Document = "document", Emphasis = "emphasis", Feed = "feed", Figure = "figure", Form = "form", Grid = "grid",
    GridCell = "gridcell", Group = "group", Heading = "heading", Image = "image", Insertion = "insertion", List = "list",
    ListBox = "listbox", ListItem = "listitem", Log = "log", Main = "main", Mark = "mark", Marquee = "marquee",
    Math = "math", Menu = "menu", MenuBar = "menubar", Meter = "meter", Navigation = "navigation", Note = "note",
    Paragraph = "paragraph", ProgressBar = "progressbar", RadioGroup = "radiogroup", Region = "region", Row = "row",
    RowGroup = "rowgroup", RowHeader = "rowheader", ScrollBar = "scrollbar", Search = "search", Separator = "separator",
    Status = "status", Strong = "strong", Subscript = "subscript", Superscript = "superscript", Table = "table",
    TabList = "tablist", TabPanel = "tabpanel", Term = "term", Time = "time", Timer = "timer", Toolbar = "toolbar",
    Tooltip = "tooltip", Tree = "tree", TreeGrid = "treegrid",
});

impl Role {
    pub fn as_str(self) -> &'static str {
        Self::WORD_LIST[self as usize]
    }

    fn parse(token: &str) -> Option<Self> {
        let synonyms = [("img", Self::Image), ("presentation", Self::None), ("directory", Self::List)];
        let mut known = Self::WORD_LIST.iter().copied().zip(Self::ALL.iter().copied()).chain(synonyms);
        known.find(|(word, _)| word.eq_ignore_ascii_case(token)).map(|(_, role)| role)
    }

    /// Whether a person operates it directly. These roles come first in the list.
    pub fn is_widget(self) -> bool {
        (Self::Button as u8..=Self::SpinButton as u8).contains(&(self as u8))
    }

    pub fn is_checkable(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio | Self::Switch | Self::MenuItemCheckbox | Self::MenuItemRadio)
    }

    /// Whether what it shows is a value, and not a label.
    pub fn holds_value(self) -> bool {
        matches!(
            self,
            Self::TextBox | Self::SearchBox | Self::ComboBox | Self::ListBox | Self::Slider | Self::SpinButton
        )
    }

    pub fn is_dialog(self) -> bool {
        matches!(self, Self::Dialog | Self::AlertDialog)
    }

    /// <https://www.w3.org/TR/wai-aria-1.2/#namefromcontent>
    pub fn is_named_by_content(self) -> bool {
        use Role::{Cell, ColumnHeader, GridCell, Heading, Row, RowHeader, Tooltip};
        (self.is_widget() && !self.holds_value())
            || matches!(self, Cell | ColumnHeader | GridCell | Heading | Row | RowHeader | Tooltip)
    }
}

impl Page {
    pub fn role(&self, id: Id) -> Role {
        let cached = self.cached_role(id);
        cached.get().unwrap_or_else(|| {
            let role = self.explicit_role(id).unwrap_or_else(|| self.implicit_role(id));
            cached.set(Some(role));
            role
        })
    }

    /// The first token that is a role and applies: <https://www.w3.org/TR/wai-aria-1.2/#document-handling_author-errors_roles>
    pub(super) fn explicit_role(&self, id: Id) -> Option<Role> {
        let mut roles = self.attr(id, Attr::Role)?.split_ascii_whitespace().filter_map(Role::parse);
        let role = roles.find(|role| !matches!(role, Role::Region | Role::Form) || self.has_author_name(id))?;
        (role != Role::None || !self.resists_presentation(id)).then_some(role)
    }

    /// <https://www.w3.org/TR/wai-aria-1.2/#conflict_resolution_presentation_none>
    pub(super) fn resists_presentation(&self, id: Id) -> bool {
        let globals = [Attr::AriaLabel, Attr::AriaDescribedBy, Attr::AriaControls, Attr::AriaLive, Attr::AriaOwns];
        self.is_focusable(id)
            || self.references(id, Attr::AriaLabelledBy).next().is_some()
            || globals.into_iter().any(|attr| self.said(id, attr).is_some())
    }

    pub fn has_author_name(&self, id: Id) -> bool {
        self.said(id, Attr::AriaLabel).or(self.said(id, Attr::Title)).is_some()
            || self
                .references(id, Attr::AriaLabelledBy)
                .any(|label| self.has_text(label) || self.has(label, Attr::AriaLabel))
    }

    pub fn is_natively_disabled(&self, id: Id) -> bool {
        matches!(self.tag(id), Tag::Button | Tag::Input | Tag::Select | Tag::Textarea)
            && (self.has(id, Attr::Disabled) || self.presence(id).in_disabled_fieldset)
    }

    pub fn is_focusable(&self, id: Id) -> bool {
        let by_nature = match self.tag(id) {
            Tag::A | Tag::Area => self.has(id, Attr::Href),
            Tag::Button | Tag::Input | Tag::Select | Tag::Summary | Tag::Textarea => true,
            _ => self.is_editing_host(id),
        };
        (by_nature || self.tab_index(id).is_some()) && !self.is_natively_disabled(id)
    }

    pub fn tab_index(&self, id: Id) -> Option<i32> {
        self.attr(id, Attr::TabIndex)?.trim_ascii().parse().ok()
    }

    pub fn is_editing_host(&self, id: Id) -> bool {
        self.presence(id).editable && !self.parent(id).is_some_and(|parent| self.presence(parent).editable)
    }
}
