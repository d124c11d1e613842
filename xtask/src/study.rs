//! `cargo xtask study`: one primitive, on its own crate's example server.
//!
//! The commentary is written here. The Rust is read from the example, and the frames are those that
//! have passed between a real host and that server.

mod excerpt;
mod lesson;
mod prompts;
mod resources;
mod tools;
mod wire;

use anyhow::Result;
use mcp_host::Revision;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Primitive {
    /// The model decides
    Tools,
    /// The application decides
    Resources,
    /// The user decides
    Prompts,
}

pub(crate) async fn run(primitive: Primitive, revision: Option<Revision>) -> Result<()> {
    match primitive {
        Primitive::Tools => tools::walk(revision).await,
        Primitive::Resources => resources::walk(revision).await,
        Primitive::Prompts => prompts::walk(revision).await,
    }
}
