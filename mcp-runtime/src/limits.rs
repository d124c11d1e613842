//! The bounds on what a client can make a server hold.

use std::time::Duration;

/// The bounds on what a client can make a server hold. Change them with
/// [`ServerBuilder::limits`](crate::ServerBuilder::limits).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest line or body, in bytes.
    pub frame_bytes: usize,
    /// The most values in one frame: items of arrays and members of objects. Parsed, each takes 100 bytes or so.
    pub frame_values: usize,
    /// How deep arrays and objects may nest.
    pub nesting: usize,
    /// Requests running at once. A large request counts once more for every 256 KiB.
    pub requests_in_flight: usize,
    /// Over HTTP: requests a minute from one signed-in caller. After a quiet minute they may all come at once.
    pub requests_per_minute: u32,
    /// The same for a stdio connection, and for all callers over HTTP who have no identity.
    pub local_requests_per_minute: u32,
    /// Over HTTP: requests and streams that one signed-in caller has open at once. They may have as many
    /// sessions, and as many bodies on their way.
    pub open_per_caller: usize,
    /// Output waiting for a client, in bytes. Past it, nothing more is read from that client.
    pub queued_output_bytes: usize,
    /// Items in one page of a list.
    pub page_size: usize,
    /// Streams of change notifications that are open at once.
    pub subscriptions: usize,
    /// Items that one stream or session may subscribe to.
    pub subscribed_items: usize,
    /// Rounds of questions in one request.
    pub question_rounds: u32,
    /// How long a question waits for its answer.
    pub answer_timeout: Duration,
    /// How long running requests may go on once the server is closing.
    pub drain_timeout: Duration,
    /// Over HTTP: sessions of the handshake era. At the limit, the one idle for longest makes room.
    pub sessions: usize,
    /// Over HTTP: how long a session is kept with no request and no stream.
    pub session_idle_timeout: Duration,
    /// Over HTTP: connections open at once. At the limit, those that have been idle for longest make room.
    pub connections: usize,
    /// Over HTTP: how long a client may take to send its headers or its body, or stall in reading.
    pub client_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            frame_bytes: 16 << 20,
            frame_values: 250_000,
            nesting: 64,
            requests_in_flight: 1024,
            requests_per_minute: 600,
            local_requests_per_minute: 600_000_000,
            open_per_caller: 64,
            queued_output_bytes: 4 << 20,
            // Some hosts never ask for a second page.
            page_size: 1000,
            subscriptions: 4096,
            subscribed_items: 256,
            question_rounds: 16,
            answer_timeout: Duration::from_secs(600),
            drain_timeout: Duration::from_secs(30),
            sessions: 4096,
            session_idle_timeout: Duration::from_secs(24 * 3600),
            connections: 8192,
            client_timeout: Duration::from_secs(30),
        }
    }
}
