fn misuse(seats: mcp_host::Seats) {
    let _ = seats.model.read_resource("reservo://policies/cancellation-policy");
}

fn main() {}
