//! `--model`, against a mock endpoint on loopback that replies as it is told to.

mod context;
mod failures;
mod guards;
mod many;
mod mock;
mod providers;
mod sampling;
mod turn;
