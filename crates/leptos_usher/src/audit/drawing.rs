//! Draws a frame: each node's exact box, with its name.

use leptos::prelude::*;
use usher_core::{Bounds, Frame, Node};

/// About how wide a character of a name is drawn, in the frame's pixels.
const CHARACTER_WIDTH: f64 = 8.5;
const MARGIN: f64 = 12.0;

/// Why a node stands out in a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The action was on it.
    Target,
    /// It is new.
    Added,
    /// It is about to go.
    Removed,
    /// Its name or state changes.
    Changed,
}

fn extent(nodes: &[Node]) -> String {
    let least = |edge: fn(&Bounds) -> f64| {
        nodes.iter().map(|node| edge(&node.bounds)).reduce(f64::min).unwrap_or_default() - MARGIN
    };
    let (left, top) = (least(|bounds| bounds.x), least(|bounds| bounds.y));
    let (right, bottom) = (-least(|bounds| -bounds.right()), -least(|bounds| -bounds.bottom()));
    format!("{left} {top} {} {}", right - left, bottom - top)
}

/// A frame as an SVG picture with this accessible name.
pub fn draw(frame: &Frame, label: &str, mark: &dyn Fn(&Node) -> Option<Mark>) -> impl IntoView + use<> {
    let draw = |node: &Node| {
        let Bounds { x, y, width, height } = node.bounds;
        let name: String = node.label().chars().take((width / CHARACTER_WIDTH) as usize).collect();
        let mark = mark(node).map(|mark| match mark {
            Mark::Target => "target",
            Mark::Added => "added",
            Mark::Removed => "removed",
            Mark::Changed => "changed",
        });
        view! {
            <g data-mark=mark data-node=node.id.clone() class:control=node.interactive class:off=!node.enabled>
                <rect x=x y=y width=width.max(0.0) height=height.max(0.0) rx="6"></rect>
                <text x={x + width / 2.0} y={y + height / 2.0}>{name}</text>
            </g>
        }
    };
    let nodes = frame.nodes.iter().map(draw).collect_view();
    view! { <svg class="usher-drawing" role="img" aria-label=label.to_owned() viewBox=extent(&frame.nodes)>{nodes}</svg> }
}
