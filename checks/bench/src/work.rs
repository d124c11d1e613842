//! The requests that servers are sent, and the answers that they must give.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

/// The revision with no handshake.
pub const STATELESS: &str = "2026-07-28";
/// The revision that most hosts spoke before it.
pub const HANDSHAKE: &str = "2025-06-18";

/// The sample venue's rooms, with their rates in cents.
pub const ROOMS: [(&str, u64); 3] = [("Focus", 2500), ("Studio", 4000), ("Boardroom", 8000)];
/// Its tiers, with the percentage that each pays.
pub const TIERS: [(&str, u64); 2] = [("basic", 100), ("pro", 80)];

/// A request, with the `_meta` that a real client of `revision` sends.
pub fn request(revision: &str, id: impl Into<Value>, method: &str, mut params: Value) -> String {
    if revision == STATELESS {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": revision,
            "io.modelcontextprotocol/clientInfo": { "name": "bench", "version": "1.0.0" },
            "io.modelcontextprotocol/clientCapabilities": { "elicitation": {} },
        });
    }
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params }).to_string()
}

/// A stateless call of a tool.
pub fn call(id: impl Into<Value>, tool: &str, arguments: Value) -> String {
    request(STATELESS, id, "tools/call", json!({ "name": tool, "arguments": arguments }))
}

/// The first request of the handshake.
pub fn initialize() -> String {
    let client = json!({ "name": "bench", "version": "1.0.0" });
    let params = json!({ "protocolVersion": HANDSHAKE, "capabilities": { "elicitation": {} }, "clientInfo": client });
    request(HANDSHAKE, "hello", "initialize", params)
}

/// A number that jumps about as `id` counts up.
pub fn scatter(id: usize) -> usize {
    id.wrapping_mul(0x9E37_79B9) >> 8
}

/// The arguments of the quote `id`, one of 96, and its price.
fn wish(id: usize) -> (Value, u64) {
    let pick = scatter(id);
    let ((room, rate), (tier, percent), halves) =
        (ROOMS[pick % 3], TIERS[pick / 3 % 2], pick as u64 / 6 % 16 + 1);
    let hours = if halves % 2 == 0 { json!(halves / 2) } else { json!(halves as f64 / 2.0) };
    (json!({ "room": room, "tier": tier, "hours": hours }), rate * percent * halves / 200)
}

/// The request for the quote `id`.
pub fn quote(revision: &str, id: usize) -> String {
    request(revision, id, "tools/call", json!({ "name": "get_quote", "arguments": wish(id).0 }))
}

/// Checks that `result` is that of the quote `id`, both as data and as text.
pub fn check_quote(id: usize, result: &Value) -> Result<()> {
    let expected = json!({ "price_cents": wish(id).1, "currency": "USD" });
    let text: Value =
        result["content"][0]["text"].as_str().unwrap_or_default().parse().unwrap_or_default();
    ensure!(result["structuredContent"] == expected && text == expected, "quote {id} is {result}");
    Ok(())
}

/// The id and the result of a response.
pub fn open(response: &[u8]) -> Result<(usize, Value)> {
    let mut response: Value = serde_json::from_slice(response)?;
    let id = response["id"].as_u64().filter(|_| response["result"].is_object());
    let id = id.ok_or_else(|| anyhow::anyhow!("no result in {:.500}", response.to_string()))?;
    Ok((id.try_into()?, response["result"].take()))
}
