fn misuse(seats: mcp_host::Seats) {
    let _ = seats.user.call_tool("get_quote", serde_json::json!({}));
}

fn main() {}
