#![doc = include_str!("../docs/sign-in.md")]

mod addresses;
mod attempts;
pub(crate) mod authorizer;
mod browser;
mod callback;
pub(crate) mod challenge;
mod client;
mod discovery;
mod failure;
mod fetch;
mod file_store;
mod grants;
mod keeper;
mod registration;
mod settings;
mod store;
mod token_endpoint;

pub use client::Client;
pub use file_store::FileStore;
pub use settings::{IdentityProvider, OAuth};
pub use store::{Credentials, MemoryStore, StoreLock, TokenStore};
