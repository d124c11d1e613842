//! `cargo xtask learn`, as a learner uses it.
#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod exercises;
mod learner;
mod watching;
mod work;
