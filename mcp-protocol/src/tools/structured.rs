//! A tool's result that is one JSON value.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

use crate::{Encode, Encoded, Revision, downgrade::output_feature, jsonrpc::write::Envelope};

/// A [`CallToolResult`](super::CallToolResult) that is one JSON value, both as `structuredContent` and as text. It is
/// encoded once.
#[derive(Debug, Clone)]
pub struct StructuredResult(pub Encoded);

#[skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OnTheWire<'a> {
    content: [TextBlock<'a>; 1],
    structured_content: Option<&'a RawValue>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "text")]
struct TextBlock<'a> {
    text: &'a str,
}

impl StructuredResult {
    fn on_the_wire(&self, revision: Revision) -> OnTheWire<'_> {
        let Self(value) = self;
        let is_object = value.json().starts_with('{');
        let can_be_structured = revision.has(output_feature(is_object));
        OnTheWire {
            content: [TextBlock { text: value.json() }],
            structured_content: can_be_structured.then_some(value.as_raw_value()),
        }
    }
}

impl Encode for StructuredResult {
    fn encode(&mut self, revision: Revision, out: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(out, &self.on_the_wire(revision))
    }

    fn encode_in(&mut self, envelope: &Envelope<'_>, out: &mut Vec<u8>) -> serde_json::Result<()> {
        envelope.write(&self.on_the_wire(envelope.revision), out)
    }
}
