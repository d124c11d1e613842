//! Signing in, against an authorization server that can be made to misbehave.

mod provider;
mod refusals;
mod renewing;
mod stores;
