//! Opaque cursors.
//!
//! A cursor is the position of the next entry, tagged with its list. Positions are never reused, so it
//! stays good while the list changes. It holds no secret and needs no signature: a forged one shows a
//! caller only entries that the caller may list anyway.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};

use crate::Error;

pub(super) fn encode(list: &str, position: u64) -> String {
    BASE64.encode(format!("{list}@{position}"))
}

pub(super) fn decode(list: &str, cursor: &str) -> Result<u64, Error> {
    position_in(list, cursor).ok_or_else(|| {
        Error::invalid_argument(format!(
            "Invalid cursor: pass the `nextCursor` of an earlier `{list}`, \
             or none for the first page."
        ))
    })
}

fn position_in(list: &str, cursor: &str) -> Option<u64> {
    let bytes = BASE64.decode(cursor).ok()?;
    let text = String::from_utf8(bytes).ok()?;
    let position = text.strip_prefix(list)?.strip_prefix('@')?;
    position.parse().ok()
}
