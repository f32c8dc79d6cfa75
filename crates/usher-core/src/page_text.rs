//! What a page says beside its controls. It is read to answer a question, and only its captions leave the browser.

/// A value with the words that say what it is: a term and its definition, a table's cell, a figure and its caption.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fact {
    /// What the value is.
    pub label: String,
    /// The row or the section that it belongs to.
    pub row: String,
    /// The value.
    pub value: String,
}

/// A row of a [`Listing`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedRow {
    /// Its text.
    pub text: String,
    /// The state of its checkbox, if it has one.
    pub checked: Option<bool>,
}

/// A table or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// Its own name, or the heading above it.
    pub name: String,
    /// The rows that are showing.
    pub rows: Vec<ListedRow>,
}

/// The facts and the lists of one screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PageText {
    /// In document order.
    pub facts: Vec<Fact>,
    /// In document order.
    pub listings: Vec<Listing>,
    /// The labels of those facts that the markup sets apart as labels, each once.
    pub captions: Vec<String>,
}
