//! A fourth primitive, as small as one gets: bulletins, which the **application** decides to put on
//! screen.
//!
//! It has its own method, capability and decider, and none of the other crates has heard of it.
//! `cargo run --example beside_the_three` mounts it beside tools, resources and prompts.

use std::future::ready;

use mcp_protocol::{Application, Downgrade, Empty, Method};
use mcp_runtime::{Mount, Primitive, Route};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The id under which a server advertises bulletins.
pub const EXTENSION: &str = "com.example/bulletins";

/// `bulletins/list`: what should people know right now?
#[derive(Debug, Clone, Copy)]
pub struct ListBulletins;

impl Method for ListBulletins {
    const NAME: &'static str = "bulletins/list";
    const CACHEABLE: bool = true;
    // This line says who decides. A host can send the method only from that decider's seat.
    type Decider = Application;
    type Params = Empty;
    type Result = Bulletins;
}

/// The bulletins of a server.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bulletins {
    /// Their texts.
    pub bulletins: Vec<String>,
}

// The result is the same on every revision of the protocol, so there is nothing to take out.
impl Downgrade for Bulletins {}

impl Bulletins {
    /// Adds one.
    #[must_use]
    pub fn with(mut self, text: impl Into<String>) -> Self {
        self.bulletins.push(text.into());
        self
    }
}

impl Primitive for Bulletins {
    fn mount(self, mount: &mut Mount) {
        mount.extension(EXTENSION, json!({}));
        let list = move |_params, _context| ready(Ok(self.clone()));
        mount.route(Route::new(ListBulletins, list));
    }
}
