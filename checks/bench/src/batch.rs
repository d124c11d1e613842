//! The record of a batch of requests, which is checked when the clock has stopped.

use std::time::Instant;

/// What was sent and received, and when.
#[derive(Debug, Default)]
pub struct Batch {
    /// When each request was sent.
    pub sent: Vec<Instant>,
    /// Each response, in the order in which they came.
    pub received: Vec<Received>,
}

/// One response.
#[derive(Debug)]
pub struct Received {
    /// When it came.
    pub at: Instant,
    /// Its JSON.
    pub bytes: Vec<u8>,
}

impl Batch {
    /// Records a response that has just come.
    pub fn receive(&mut self, bytes: Vec<u8>) {
        self.received.push(Received { at: Instant::now(), bytes });
    }
}
