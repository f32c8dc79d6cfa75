//! Shows a supervisor who did what to which record, who approved it and what changed.
//!
//! Read a [`Packet`] from what `Gateway::history`, `replay` or `export` gives, and hand it to an [`AuditViewer`].

mod drawing;
mod packet;
mod story;
mod viewer;

pub use self::{
    drawing::{Mark, draw},
    packet::{Packet, PacketError},
    viewer::AuditViewer,
};
