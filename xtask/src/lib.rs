//! What `cargo xtask`, `explore`, `release` and their tests share.
//!
//! This is the project's own tooling, and no API to build on.

pub mod cargo;
pub mod model_flags;
pub mod piped;
pub mod screen;
pub mod site;
