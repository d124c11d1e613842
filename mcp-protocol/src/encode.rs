//! The last step of a result: its JSON, for one revision.

use serde::Serialize;

use crate::{Downgrade, Revision, downgrade::allows_output, tools::StructuredResult};

/// What can be sent as a result. Whatever is `Serialize` and [`Downgrade`] is.
pub trait Encode {
    /// Appends it as `revision` has it.
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()>;
}

impl<T: Serialize + Downgrade> Encode for T {
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()> {
        self.downgrade(revision);
        serde_json::to_writer(out, self)
    }
}

/// A value that is JSON already.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Encoded(String);

impl Encoded {
    /// Encodes `value`.
    pub fn new(value: &impl Serialize) -> serde_json::Result<Self> {
        serde_json::to_string(value).map(Self)
    }

    /// Its JSON.
    pub fn json(&self) -> &str {
        &self.0
    }
}

impl Encode for StructuredResult {
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()> {
        out.extend_from_slice(br#"{"content":[{"type":"text","text":"#);
        serde_json::to_writer(&mut *out, self.0.json())?;
        out.extend_from_slice(b"}]");
        if allows_output(revision, self.0.json().starts_with('{')) {
            out.extend_from_slice(br#","structuredContent":"#);
            out.extend_from_slice(self.0.json().as_bytes());
        }
        out.push(b'}');
        Ok(())
    }
}
