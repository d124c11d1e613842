//! Reading the headers that must be sent once, such as `MCP-Protocol-Version`.

use http::{HeaderMap, StatusCode};
use mcp_protocol::{Revision, headers::PROTOCOL_VERSION};

use super::refusal::Refusal;
use crate::connection::{AmbiguousHeader, Headers, parse_revision};

impl Headers for HeaderMap {
    fn single(&self, name: &str) -> Result<Option<&str>, AmbiguousHeader> {
        let mut values = self.get_all(name).iter();
        let Some(first) = values.next() else { return Ok(None) };
        if values.next().is_some() {
            return Err(AmbiguousHeader);
        }
        let text = first.to_str().map_err(|_| AmbiguousHeader)?;
        Ok(Some(text.trim_ascii()))
    }
}

/// The revision that `MCP-Protocol-Version` names, if it is there.
pub(super) fn named_revision(headers: &HeaderMap) -> Result<Option<Revision>, Refusal> {
    let Ok(version) = headers.single(PROTOCOL_VERSION) else {
        let why = "Send one `MCP-Protocol-Version`, in plain ASCII.";
        return Err(Refusal::new(StatusCode::BAD_REQUEST, why));
    };
    let revision = version.map(parse_revision).transpose();
    revision.map_err(|unknown| {
        Refusal::with_error(StatusCode::BAD_REQUEST, &unknown.into_wire("", Revision::LATEST))
    })
}
