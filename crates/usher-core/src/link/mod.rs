//! What a tab and the gateway share: contracts, and the messages between them.

mod contract;
mod messages;

pub use self::{
    contract::{Condition, Contract, field_schema},
    messages::{
        Admission, Answer, CloseCode, CutOff, FromTab, InboxEntry, Invoke, Order, Petition, Receipt, Report, Reported,
        ToTab, Via,
    },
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
    if current.state != seen.state {
        return Err("the target's state has changed");
    }
    let acts_alike = (&current.action_id, &current.submit_action) == (&seen.action_id, &seen.submit_action);
    if !acts_alike || current.effect_of(command) > seen.effect_of(command) {
        return Err("the target now does something else");
    }
    Ok(current)
}

/// Whether a page at `origin` may call the server at `host`: it is that server's own, or it is listed.
pub fn is_trusted_origin(origin: &str, host: Option<&str>, listed: &[String]) -> bool {
    origin.split_once("://").zip(host).is_some_and(|((_, named), host)| named.eq_ignore_ascii_case(host))
        || listed.iter().any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin))
}
