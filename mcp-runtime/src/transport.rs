//! Transports that carry a message a line: stdio, and any other pair of byte streams.

mod lines;
mod stdio;
mod stream;
