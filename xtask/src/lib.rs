//! What `cargo xtask` and its `explore` share. This is the project's tooling, and no API to build on.

pub mod cargo;
pub mod screen;
pub mod site;
