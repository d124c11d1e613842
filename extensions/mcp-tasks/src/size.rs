//! About how much memory parsed JSON takes.

use serde_json::Value;

/// A parsed value takes this much beside its text, however short it is on the wire.
const BYTES_PER_VALUE: usize = 80;

pub(crate) fn size_in_memory(value: &Value) -> usize {
    let inside = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size_in_memory).sum(),
        Value::Object(members) => {
            members.iter().map(|(name, member)| name.len() + size_in_memory(member)).sum()
        }
        _ => 0,
    };
    BYTES_PER_VALUE + inside
}
