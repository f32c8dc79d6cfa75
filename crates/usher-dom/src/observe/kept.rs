//! Keeps the last observation for as long as nothing changes that it was concluded from.

use std::{cell::Cell, rc::Rc};

use wasm_bindgen_futures::spawn_local;

use super::Observation;
use crate::{
    page::{Consulted, Id, Page, Snapshot},
    settle::sleep,
};

/// It has what the fields held, so it is let go within this time.
const KEPT_MS: f64 = 30_000.0;

thread_local! {
    static IS_TIMED: Cell<bool> = const { Cell::new(false) };
    static KEPT: Cell<Option<Kept>> = const { Cell::new(None) };
}

pub(crate) struct Kept {
    pub observation: Rc<Observation>,
    opened: Vec<u32>,
    consulted: Consulted,
}

impl Kept {
    pub fn new(page: Page, opened: &[u32], known_lists: &[u32]) -> Self {
        let observation = Observation::of(page, opened, known_lists);
        Self { consulted: observation.page.seal(), observation: Rc::new(observation), opened: opened.to_vec() }
    }

    /// The last observation, brought up to `snapshot`, if its controls are still what the rules would find.
    pub fn renewed(snapshot: &Snapshot, root: Id, opened: &[u32]) -> Option<Self> {
        let mut kept = KEPT.take().filter(|kept| kept.observation.page.root == root && kept.opened == opened)?;
        let changed = kept.observation.page.unread_changes(snapshot, &kept.consulted)?;
        Rc::make_mut(&mut kept.observation).page.renew(snapshot.clone(), &changed);
        Some(kept)
    }

    pub fn forget() {
        KEPT.set(None);
    }

    pub fn keep(self) -> Rc<Observation> {
        let observation = self.observation.clone();
        KEPT.set(Some(self));
        if !IS_TIMED.replace(true) {
            spawn_local(async {
                sleep(KEPT_MS).await;
                Self::forget();
                IS_TIMED.set(false);
            });
        }
        observation
    }
}
