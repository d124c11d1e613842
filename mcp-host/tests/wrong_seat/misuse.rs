//! Must not compile: each line uses a seat for what another decides.

use mcp_protocol::prompts::{GetPrompt, GetPromptParams};

fn misuse(seats: mcp_host::Seats) {
    let _ = seats.user.call_tool("get_quote", serde_json::json!({}));
    let _ = seats.model.read_resource("reservo://policies/cancellation-policy");
    let _ = seats.application.send(GetPrompt, GetPromptParams::new("plan_booking"));
}
