use mcp_protocol::prompts::{GetPrompt, GetPromptParams};

fn misuse(seats: mcp_host::Seats) {
    let _ = seats.application.send(GetPrompt, GetPromptParams::new("plan_booking"));
}

fn main() {}
