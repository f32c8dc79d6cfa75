//! Keeps an element for each turn.

use leptos::{html::Div, prelude::*};

use super::turn::turn_view;
use crate::{Usher, tag::effect};

pub(super) fn keep_transcript(usher: Usher, log: NodeRef<Div>) {
    // A turn outlives the run of the effect that draws it, so it gets an owner of its own.
    let (chat, mut drawn) = (Owner::new(), Vec::<(usize, Owner, web_sys::Element)>::new());
    effect(Box::new(move || {
        let (Some(log), turns) = (log.get(), usher.turns.get()) else { return };
        drawn.retain(|(number, owner, element)| {
            let is_kept = turns.first().is_some_and(|oldest| oldest.number <= *number);
            if !is_kept {
                owner.cleanup();
                element.remove();
            }
            is_kept
        });
        for turn in turns.into_iter().skip(drawn.len()) {
            let (number, owner) = (turn.number, chat.child());
            let element = owner.with(|| turn_view(usher, turn)).0;
            // It fails only if the element is the log's own ancestor.
            let _ = log.append_child(&element);
            drawn.push((number, owner, element));
        }
    }));
}
