//! What a tab and the gateway share: contracts, and the messages between them.

mod contract;
mod messages;
mod origin;
mod secrets;
mod via;

#[doc(hidden)]
pub use self::messages::{
    Admission, Answer, CloseCode, CutOff, FromTab, InboxEntry, Invoke, Order, Petition, Receipt, Report, Reported,
    ToTab,
};
#[doc(hidden)]
pub use self::secrets::Secrets;
pub use self::{
    contract::{Condition, Contract, field_schema},
    origin::{is_origin, is_trusted_origin},
    via::Via,
};
use crate::{Command, Frame, Node};

/// Finds a target that was seen on `route` in a later frame, or says what has changed.
///
/// Scrolling, layout and changes elsewhere on the page do not count.
pub fn find_unchanged<'a>(
    route: &str,
    seen: &Node,
    command: &Command,
    now: &'a Frame,
) -> Result<&'a Node, &'static str> {
    if route != now.route {
        return Err("the route has changed");
    }
    let current = now.find_same(seen).ok_or("the target has gone, or now acts on another record")?;
    if !current.keeps_the_state_of(seen, command) {
        return Err("the target's state has changed");
    }
    let acts_alike = (&current.action_id, &current.submit_action) == (&seen.action_id, &seen.submit_action);
    if !acts_alike || current.effect_of(command) > seen.effect_of(command) {
        return Err("the target now does something else");
    }
    Ok(current)
}
