//! The one path to an action, whoever asks.
//!
//! A caller hands the [`Executor`] an [`Intent`] and an [`Authority`]. Nothing can be operated without a [`Clearance`],
//! which only this module can make.

mod authority;
mod clearance;
mod condition;
mod confirmation;
mod executor;
mod intent;
mod via;

pub use self::{
    authority::{Admitting, Authority, Leave, Overseer, Permit},
    clearance::Clearance,
    condition::Condition,
    confirmation::{ConfirmPolicy, ConfirmReason, Confirmation, Subject},
    executor::{Executor, Invoked},
    intent::{Address, Intent},
    via::Via,
};
