//! The runtime through its public API, with a small primitive made for the purpose.
#![allow(clippy::unwrap_used, clippy::panic)]

mod asking;
mod changes;
mod concurrency;
mod eras;
mod fixture;
mod framing;
mod http;
mod middleware;
mod reporting;
mod schema;
mod seam;
