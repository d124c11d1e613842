//! The last step of a result: its JSON, for one revision.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Downgrade, Revision, jsonrpc::write::Envelope};

/// What can be sent as a result. Whatever is `Serialize` and [`Downgrade`] is.
pub trait Encode {
    /// Appends it as `revision` has it.
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()>;

    /// Appends the whole response that has it as its result.
    #[doc(hidden)]
    fn encode_in(&mut self, envelope: &Envelope<'_>, out: &mut Vec<u8>) -> serde_json::Result<()> {
        encode_by_reading_back(self, envelope, out)
    }
}

impl<T: Serialize + Downgrade> Encode for T {
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()> {
        self.downgrade(revision);
        serde_json::to_writer(out, self)
    }

    fn encode_in(&mut self, envelope: &Envelope<'_>, out: &mut Vec<u8>) -> serde_json::Result<()> {
        self.downgrade(envelope.revision);
        let start = out.len();
        if envelope.try_write(self, out).is_ok() {
            return Ok(());
        }
        out.truncate(start);
        encode_by_reading_back(self, envelope, out)
    }
}

/// For a result that shows its members only as JSON text: one that encodes itself, or wraps a [`RawValue`].
fn encode_by_reading_back(
    result: &mut (impl Encode + ?Sized),
    envelope: &Envelope<'_>,
    out: &mut Vec<u8>,
) -> serde_json::Result<()> {
    let mut json = Vec::new();
    result.encode(envelope.revision, &mut json)?;
    let members: BTreeMap<String, &RawValue> = serde_json::from_slice(&json)?;
    envelope.write(&members, out)
}

/// A value that is JSON already.
#[derive(Debug, Clone)]
pub struct Encoded(Box<RawValue>);

impl Encoded {
    /// Encodes `value`.
    pub fn new(value: &impl Serialize) -> serde_json::Result<Self> {
        to_raw_value(value).map(Self)
    }

    /// Its JSON.
    pub fn json(&self) -> &str {
        self.0.get()
    }

    pub(crate) fn as_raw_value(&self) -> &RawValue {
        &self.0
    }
}

impl PartialEq for Encoded {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl Eq for Encoded {}
