//! The shape of the workspace, as `docs/architecture.md` describes it.
//!
//! `crates`, `circles`, `layers` and `width` hold the rules. `modules`, `resolve` and `imports`
//! work out which source file imports which, and `made_up` tests them.
#![allow(clippy::panic, clippy::unwrap_used)]

mod circles;
mod crates;
mod imports;
mod layers;
mod made_up;
mod modules;
mod resolve;
mod width;
mod workspace;
