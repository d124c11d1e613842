//! `cargo xtask study`: one primitive, on its own crate's example server.
//!
//! The commentary is written here. Every frame is shown as it passes between a real host and that
//! server.

mod lesson;
mod prompts;
mod resources;
mod tools;

use anyhow::Result;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Primitive {
    /// The model decides
    Tools,
    /// The application decides
    Resources,
    /// The user decides
    Prompts,
}

pub(crate) async fn run(primitive: Primitive) -> Result<()> {
    match primitive {
        Primitive::Tools => tools::walk().await,
        Primitive::Resources => resources::walk().await,
        Primitive::Prompts => prompts::walk().await,
    }
}
