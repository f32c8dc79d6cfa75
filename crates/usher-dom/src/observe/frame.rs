//! Turns an observation into a frame: ids, bounds, effects and business actions.

use itertools::Itertools;
use usher_core::{Effect, Frame, FrameAction, Node, PATH_ID_PREFIX};

use super::{Observation, effect, for_record, privacy};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, HEADINGS, Id, Page, Tag},
};

/// `url` is the address that the page's links are relative to. With a `salt`, the frame is fit to be stored.
pub(crate) fn build_frame(observation: &Observation, url: &web_sys::Url, salt: Option<&str>) -> Frame {
    let page = &observation.page;
    let (base, origin) = (url.href(), url.origin());
    let mut controls = observation.controls.iter().peekable();
    let mut form_effects: Vec<(Id, _)> = Vec::new();
    let (mut ids, mut nodes) = (Vec::new(), Vec::new());
    let mut wanted = page.having(&[Attr::Role, Attr::UsherId], &HEADINGS, &[]);
    // An element is in the frame once for each control that it is, and otherwise at most once.
    wanted.retain(|id| observation.controls.binary_search_by_key(id, |found| found.id).is_err());
    wanted.extend(observation.controls.iter().map(|found| found.id));
    for id in wanted.into_iter().filter(|id| observation.scope.holds(page, *id)).sorted_unstable() {
        let (face, mut node) = match controls.next_if(|found| found.id == id) {
            Some(found) => (found.face, found.to_node(page)),
            None => match message(observation, id) {
                Some(node) => (id, node),
                None => continue,
            },
        };
        node.path = path(observation, id);
        if ids.last() == Some(&id) {
            // A second way to operate the element goes by a path of its own.
            node.path.push(u32::MAX - ids.iter().rev().take_while(|last| **last == id).count() as u32);
        }
        if page.is_live {
            node.bounds = page.rect(id);
            node.hit_target = if face == id { node.bounds } else { page.rect(face) };
        }
        if node.interactive {
            node.action_id = page.said(id, Attr::UsherAction).map(str::to_owned);
            node.href = effect::route_of(page, if page.has(face, Attr::Href) { face } else { id }, &base, &origin);
        }
        if let Some(form) = page.form(id).filter(|_| page.tag(id) == Tag::Input) {
            if form_effects.last().is_none_or(|known| known.0 != form) {
                form_effects.push((form, effect::submission(page, id)));
            }
            if let Some((effect, action)) = form_effects.last().and_then(|known| known.1) {
                (node.submit_effect, node.submit_action) = (Some(effect), action.map(str::to_owned));
            }
        }
        if node.interactive {
            node.effect = effect::effect(page, id, &node);
            node.key = page.lineage(id).find_map(|outer| page.said(outer, Attr::UsherKey)).map(str::to_owned);
        }
        ids.push(id);
        nodes.push(node);
    }
    let duplicate_ids = assign_ids(page, &ids, &mut nodes);
    let actions = ids.iter().zip(&nodes).filter_map(|(id, node)| action(page, *id, node)).collect();
    let root_bounds = if page.is_live { page.rect(page.root) } else { Default::default() };
    let route = url.pathname() + &url.search() + &url.hash();
    let mut frame = Frame {
        route,
        context: observation.context(),
        root_bounds,
        nodes,
        actions,
        duplicate_ids,
        modal: observation.scope.has_modal(),
        ..Frame::default()
    };
    if let Some(salt) = salt {
        for_record::prepare(observation, &ids, &mut frame, salt);
    }
    frame
}

/// A text that says where the user is or what happened, or an element that the host gave an id.
fn message(Observation { page, scope, secrets, .. }: &Observation, id: Id) -> Option<Node> {
    let role = page.role(id);
    let is_message = matches!(role, Role::Heading | Role::Alert | Role::Status) && page.tag(id) != Tag::Output;
    let is_named = page.has(id, Attr::UsherId) && super::kind::declared_role(page, id).is_none();
    if !(is_message || is_named) || !scope.shows(page, id) || !page.presence(id).is_exposed() || !scope.admits(page, id)
    {
        return None;
    }
    let mut name = aria::name(page, id, Audience::Agent, is_message).0;
    privacy::scrub_secrets(secrets, &mut name);
    (is_named || !name.is_empty()).then(|| Node {
        role: role.as_str().to_owned(),
        name,
        visible: true,
        enabled: true,
        effect: Effect::Navigation,
        ..Node::default()
    })
}

/// A popup that the root owns counts as one more of its children.
fn path(Observation { page, scope, .. }: &Observation, id: Id) -> Vec<u32> {
    let mut path = Vec::new();
    for step in page.lineage(id) {
        match scope.roots.iter().position(|root| *root == step) {
            Some(0) => break,
            Some(place) => {
                path.push(
                    (page.children(page.root).filter(|child| page.tag(*child) != Tag::Text).count() + place - 1) as u32,
                );
                break;
            }
            None => path.push(page.position(step)),
        }
    }
    path.reverse();
    path
}

/// Gives each node the id that it claims, or its path. Returns the ids that are claimed twice.
fn assign_ids(page: &Page, ids: &[Id], nodes: &mut [Node]) -> Vec<String> {
    let claim = |id: Id| {
        [Attr::UsherId, Attr::UsherAction, Attr::UsherKey, Attr::Id].into_iter().find_map(|attr| page.said(id, attr))
    };
    let claims: Vec<Option<&str>> = ids
        .iter()
        .enumerate()
        .map(|(at, id)| claim(*id).filter(|claim| !claim.starts_with(PATH_ID_PREFIX) && ids[..at].last() != Some(id)))
        .collect();
    let claimants = claims.iter().flatten().copied().counts();
    let duplicates = claims.iter().flatten().filter(|claim| claimants[*claim] > 1).unique();
    for (claim, node) in claims.iter().zip(nodes) {
        if let Some(claim) = claim.filter(|claim| claimants[claim] == 1) {
            claim.clone_into(&mut node.id);
            continue;
        }
        node.claimed_id = claim.map(str::to_owned);
        node.id = format!("{PATH_ID_PREFIX}{}", node.path.iter().format("."));
    }
    duplicates.map(ToString::to_string).collect()
}

fn action(page: &Page, id: Id, node: &Node) -> Option<FrameAction> {
    Some(FrameAction {
        id: node.action_id.clone()?,
        kind: page.attr(id, Attr::UsherKind).and_then(|kind| kind.parse().ok()).unwrap_or_default(),
        risk: effect::risk(page, id),
        requires_confirmation: node.effect >= Effect::Consequential,
        enabled: node.enabled,
        bounds: node.bounds,
    })
}
