//! This makes doctests of the Rust in the docs.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../primitives.md")]
struct Primitives;

#[cfg(doctest)]
#[doc = include_str!("../../extending.md")]
struct Extending;
