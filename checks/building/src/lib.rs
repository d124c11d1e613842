//! This file makes doctests of the Rust in `docs/building.md`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/building.md")]
struct Building;
