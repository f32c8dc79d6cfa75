//! Whether what was concluded from a page still holds for a later snapshot of it.

use super::{Id, Page, Snapshot, Tag};

/// Which nodes the rules have read.
pub(crate) struct Consulted(Vec<bool>);

impl Page {
    pub(super) fn consult(&self, id: Id) {
        self.entries[id].is_consulted.set(true);
    }

    /// For a rule that reads the page in a way that leaves no note.
    pub fn forbid_renewal(&self) {
        self.is_renewable.set(false);
    }

    /// What has been read so far. The snapshot keeps what the browser was asked.
    pub fn seal(&self) -> Consulted {
        self.snapshot.seal();
        Consulted(self.entries.iter().map(|entry| entry.is_consulted.get()).collect())
    }

    /// The nodes that `later` has changed, if it gives the same answer to everything that was read before the seal.
    pub fn unread_changes(&self, later: &Snapshot, Consulted(consulted): &Consulted) -> Option<Vec<Id>> {
        let changed = later.changed_since(&self.snapshot).filter(|_| self.is_renewable.get())?;
        (!changed.iter().any(|id| consulted[*id]) && later.answers_as(&self.snapshot)).then_some(changed)
    }

    /// Takes on a snapshot that has only [`unread_changes`](Self::unread_changes).
    pub fn renew(&mut self, later: Snapshot, changed: &[Id]) {
        self.snapshot = later;
        if changed.iter().any(|id| self.tag(*id) == Tag::Text) {
            self.read_strings();
        }
        // These may have been read after the seal.
        for entry in &mut self.entries {
            entry.role.set(None);
            entry.placement.take();
        }
    }
}
