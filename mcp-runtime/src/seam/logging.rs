//! The `logging` capability, which a server opts into.

use super::{Mount, Primitive};

/// Lets handlers [log](crate::Reporter::log) to the client, and advertises that.
///
/// The spec deprecates this in favour of stderr, where `tracing` writes, so a server opts in.
#[derive(Debug, Clone, Copy)]
pub struct Logging;

impl Primitive for Logging {
    fn mount(self, mount: &mut Mount) {
        mount.logging();
    }
}
