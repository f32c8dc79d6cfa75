//! The tags and attributes that the rules read. The snapshot sends each as its index here.

macro_rules! vocabulary {
    ($name:ident { $first:ident = $first_word:literal $(, $variant:ident = $word:literal)* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $first $(, $variant)* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[Self::$first $(, Self::$variant)*];
            #[allow(dead_code, reason = "only tags and attributes go to the snapshot")]
            pub(crate) const WORDS: &str = concat!($first_word $(, " ", $word)*);
            #[allow(dead_code, reason = "only roles are turned back into words")]
            const WORD_LIST: &[&str] = &[$first_word $(, $word)*];
        }
    };
}
pub(crate) use vocabulary;

vocabulary!(Tag {
    Text = "#text", Other = "#other", A = "a", Address = "address", Area = "area", Article = "article", Aside = "aside",
    Blockquote = "blockquote", Body = "body", Br = "br", Button = "button", Caption = "caption", Code = "code",
    Datalist = "datalist", Dd = "dd", Del = "del", Details = "details", Dfn = "dfn", Dialog = "dialog", Div = "div", Dt = "dt",
    Em = "em", Fieldset = "fieldset", Figcaption = "figcaption", Figure = "figure", Footer = "footer", Form = "form",
    H1 = "h1", H2 = "h2", H3 = "h3", H4 = "h4", H5 = "h5", H6 = "h6", Header = "header", Hgroup = "hgroup", Hr = "hr",
    Html = "html", Iframe = "iframe", Img = "img", Input = "input", Ins = "ins", Label = "label", Legend = "legend",
    Li = "li", Main = "main", Mark = "mark", Math = "math", Menu = "menu", Meter = "meter", Nav = "nav", Ol = "ol",
    Optgroup = "optgroup", Option = "option", Output = "output", P = "p", Progress = "progress", S = "s",
    Search = "search", Section = "section", Select = "select", Slot = "slot", Strong = "strong", Sub = "sub",
    Summary = "summary", Sup = "sup", Svg = "svg", Table = "table", Tbody = "tbody", Td = "td", Textarea = "textarea",
    Tfoot = "tfoot", Th = "th", Thead = "thead", Time = "time", Title = "title", Tr = "tr", Ul = "ul",
});

// `Value` is a text node's text or a field's current value, never the attribute.
vocabulary!(Attr {
    Value = "#value", Alt = "alt", Autocomplete = "autocomplete", ContentEditable = "contenteditable",
    Disabled = "disabled", Download = "download", For = "for", Form = "form", Hidden = "hidden", Href = "href", Id = "id",
    Inert = "inert", Label = "label", List = "list", MaxLength = "maxlength", Multiple = "multiple", Name = "name",
    Open = "open", Placeholder = "placeholder", Popover = "popover", PopoverTarget = "popovertarget",
    ReadOnly = "readonly", Role = "role", Scope = "scope", Size = "size", TabIndex = "tabindex", Target = "target",
    Title = "title", Type = "type", AriaChecked = "aria-checked", AriaControls = "aria-controls",
    AriaCurrent = "aria-current", AriaDescribedBy = "aria-describedby", AriaDescription = "aria-description",
    AriaDisabled = "aria-disabled", AriaExpanded = "aria-expanded", AriaHasPopup = "aria-haspopup",
    AriaHidden = "aria-hidden", AriaLabel = "aria-label", AriaLabelledBy = "aria-labelledby", AriaLive = "aria-live",
    AriaModal = "aria-modal", AriaOwns = "aria-owns", AriaPlaceholder = "aria-placeholder",
    AriaPressed = "aria-pressed", AriaReadOnly = "aria-readonly", AriaSelected = "aria-selected",
    AriaValueNow = "aria-valuenow", AriaValueText = "aria-valuetext", DataId = "data-id", DataKey = "data-key",
    DataMethod = "data-method", DataTurboMethod = "data-turbo-method", UsherAction = "data-usher-action", UsherConfirm = "data-usher-confirm",
    UsherId = "data-usher-id", UsherIgnore = "data-usher-ignore", UsherKey = "data-usher-key",
    UsherKind = "data-usher-kind", UsherRisk = "data-usher-risk", UsherSafe = "data-usher-safe",
    UsherView = "data-usher-view",
});

// A node's attributes are summarised in 64 bits.
const _: () = assert!(Attr::ALL.len() <= 64);

pub(crate) const HEADINGS: [Tag; 6] = [Tag::H1, Tag::H2, Tag::H3, Tag::H4, Tag::H5, Tag::H6];
