//! Has the linker put the functions that every start and every call runs next to each other.
//!
//! Linux maps a program in blocks of many pages, so a few hundred functions strewn among those for TLS, SQL and
//! templates would bring nearly all of it into memory. `cargo xtask hot-code` writes the list. One that is out of
//! date costs some memory and nothing else.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=hot-code.ld");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    // The default linkers read such a script. mold and gold do not.
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let has_own_linker = flags.contains("link")
        || ["RUSTC_LINKER", "MOLD_PATH"].iter().any(|it| env::var_os(it).is_some());
    if setting("CARGO_CFG_TARGET_OS") == "linux"
        && setting("PROFILE") == "release"
        && !has_own_linker
    {
        println!("cargo::rustc-link-arg-bins=-T{}/hot-code.ld", setting("CARGO_MANIFEST_DIR"));
    }
}
