//! The answers are in `examples/`. This file has the Rust in the docs compiled as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../primitives.md")]
struct Primitives;

#[cfg(doctest)]
#[doc = include_str!("../../extending.md")]
struct Extending;
