#![doc = include_str!("../README.md")]

mod bridge;
mod check;
#[cfg(feature = "host")]
pub mod host;
mod methods;
mod registry;
mod view;
mod wire;

pub use registry::Apps;
pub use view::View;
pub use wire::{Csp, EXTENSION, MIME_TYPE, Permission, ToolMeta, ViewMeta, Visibility};
