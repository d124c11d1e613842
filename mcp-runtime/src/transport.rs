//! Moving frames between a client and [dispatch](crate::dispatch).

mod lines;
mod stdio;
mod stream;
