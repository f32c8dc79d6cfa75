//! The command guard's data and figures.

pub mod lessons;
pub mod proposals;
mod slips;
