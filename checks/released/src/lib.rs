//! Uses every documented item of each release, and so stops compiling when one is removed or
//! changed. None of this code runs.
//!
//! **The files of a release are frozen.** If one no longer compiles, a user's program has broken in
//! the same way, so fix the library. A moved or renamed item keeps its old path by a `pub use`, a
//! type alias or a deprecated wrapper.
//!
//! A later release adds a module beside `v0_1_0` for the items that are new in it, and names its
//! new features in `Cargo.toml`. It also copies the snapshots of `reservo-server` to
//! `snapshots/<release>/`, and joins `RELEASES` in `tests/snapshots/main.rs`.
//!
//! Each type or trait has one function, named after it, that holds its checks:
//!
//! | Form | What it keeps |
//! |---|---|
//! | `implements!(Type: Trait)` | A trait implementation |
//! | `same_type!(Path, Type)` | A re-export or a type alias |
//! | `let _: fn(A) -> B = Type::method` | A signature |
//! | A function that only calls its namesake | A generic, `async` or `const` signature |
//! | `fn fields` | The public fields and their types |
//! | `fn literal`, `fn exhaustive` | That a struct gains no field, and an enum no variant |
//! | `struct Minimal` | That a trait requires no more items, and no tighter bounds |
//! | `struct Full` | The signatures of a trait's provided items |
//! | `fn implied` | What generic code may assume of a trait |
//! | `fn dyn_compatible` | That `dyn Trait` is a type |

// Nothing here is called, a deprecated item is still there, and signatures are spelled out in full.
#![allow(dead_code, deprecated)]
#![allow(clippy::extra_unused_lifetimes, clippy::type_complexity)]

/// Compiles only if the type meets the bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<Checked: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// Compiles only if the two are one type.
macro_rules! same_type {
    ($left:ty, $right:ty) => {
        let _: std::marker::PhantomData<$left> = std::marker::PhantomData::<$right>;
    };
}

mod v0_1_0;
