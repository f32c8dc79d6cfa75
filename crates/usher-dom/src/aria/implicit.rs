//! The role that HTML gives an element: <https://www.w3.org/TR/html-aam-1.0/#html-element-role-mappings>

use super::Role;
use crate::page::{Attr, Id, Page, Tag};

impl Page {
    pub(super) fn implicit_role(&self, id: Id) -> Role {
        let when = |applies: bool, role| if applies { role } else { Role::Generic };
        match self.tag(id) {
            Tag::A | Tag::Area => when(self.has(id, Attr::Href), Role::Link),
            Tag::Address | Tag::Details | Tag::Fieldset | Tag::Hgroup | Tag::Optgroup => Role::Group,
            Tag::Article => Role::Article,
            Tag::Aside => when(self.has_author_name(id) || !self.is_in_section(id, false), Role::Complementary),
            Tag::Blockquote => Role::Blockquote,
            Tag::Button => Role::Button,
            Tag::Caption => Role::Caption,
            Tag::Code => Role::Code,
            Tag::Datalist => Role::ListBox,
            Tag::Dd => Role::Definition,
            Tag::Del | Tag::S => Role::Deletion,
            Tag::Dfn | Tag::Dt => Role::Term,
            Tag::Dialog => Role::Dialog,
            Tag::Em => Role::Emphasis,
            Tag::Figure => Role::Figure,
            Tag::Footer => when(!self.is_in_section(id, true), Role::ContentInfo),
            Tag::Form => when(self.has_author_name(id), Role::Form),
            Tag::H1 | Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6 => Role::Heading,
            Tag::Header => when(!self.is_in_section(id, true), Role::Banner),
            Tag::Hr => Role::Separator,
            Tag::Img if self.attr(id, Attr::Alt) == Some("") && !self.resists_presentation(id) => Role::None,
            Tag::Img => Role::Image,
            Tag::Input => self.input_role(id),
            Tag::Ins => Role::Insertion,
            Tag::Li if self.parent(id).is_some_and(|list| self.explicit_role(list) == Some(Role::None)) => Role::None,
            Tag::Li => Role::ListItem,
            Tag::Main => Role::Main,
            Tag::Mark => Role::Mark,
            Tag::Math => Role::Math,
            Tag::Menu | Tag::Ol | Tag::Ul => Role::List,
            Tag::Meter => Role::Meter,
            Tag::Nav => Role::Navigation,
            Tag::Option => Role::Option,
            Tag::Output => Role::Status,
            Tag::P => Role::Paragraph,
            Tag::Progress => Role::ProgressBar,
            Tag::Search => Role::Search,
            Tag::Section => when(self.has_author_name(id), Role::Region),
            Tag::Select if self.has(id, Attr::Multiple) => Role::ListBox,
            Tag::Select if self.has(id, Attr::Size) && !self.attr_in(id, Attr::Size, " 0 1") => Role::ListBox,
            Tag::Select => Role::ComboBox,
            Tag::Strong => Role::Strong,
            Tag::Sub => Role::Subscript,
            Tag::Sup => Role::Superscript,
            Tag::Table => Role::Table,
            Tag::Tbody | Tag::Td | Tag::Tfoot | Tag::Th | Tag::Thead | Tag::Tr => self.table_part_role(id),
            Tag::Textarea => Role::TextBox,
            Tag::Time => Role::Time,
            _ => Role::Generic,
        }
    }

    fn is_in_section(&self, id: Id, main_counts: bool) -> bool {
        self.ancestors(id).any(|outer| match (self.tag(outer), self.explicit_role(outer)) {
            (Tag::Article | Tag::Aside | Tag::Nav | Tag::Section, None) => true,
            (_, Some(Role::Article | Role::Complementary | Role::Navigation | Role::Region)) => true,
            (Tag::Main, None) | (_, Some(Role::Main)) => main_counts,
            _ => false,
        })
    }

    /// HTML-AAM gives dates, colours and files no role. They get the one that says how they are operated.
    fn input_role(&self, id: Id) -> Role {
        match self.attr(id, Attr::Type).unwrap_or_default().to_ascii_lowercase().as_str() {
            "button" | "file" | "image" | "reset" | "submit" => Role::Button,
            "checkbox" => Role::Checkbox,
            "hidden" => Role::None,
            "number" => Role::SpinButton,
            "radio" => Role::Radio,
            "range" => Role::Slider,
            _ if self.references(id, Attr::List).any(|list| self.tag(list) == Tag::Datalist) => Role::ComboBox,
            "search" => Role::SearchBox,
            _ => Role::TextBox,
        }
    }

    fn table_part_role(&self, id: Id) -> Role {
        let table = self.ancestors(id).find(|outer| self.tag(*outer) == Tag::Table);
        match (self.tag(id), table.map(|table| self.role(table))) {
            (_, Some(Role::None)) => Role::None,
            (Tag::Tr, _) => Role::Row,
            (Tag::Td, Some(Role::Grid | Role::TreeGrid)) => Role::GridCell,
            (Tag::Td, _) => Role::Cell,
            (Tag::Th, _) if self.heads_a_row(id) => Role::RowHeader,
            (Tag::Th, _) => Role::ColumnHeader,
            _ => Role::RowGroup,
        }
    }

    fn heads_a_row(&self, id: Id) -> bool {
        let has_data = |row| {
            self.child(row, Tag::Td).is_some() && self.parent(row).map(|group| self.tag(group)) != Some(Tag::Thead)
        };
        self.attr_in(id, Attr::Scope, "row rowgroup")
            || (!self.attr_in(id, Attr::Scope, "col colgroup") && self.parent(id).is_some_and(has_data))
    }
}
