//! The README, held to the code that it shows.

#[test]
fn it_shows_compose_and_main_as_they_are() {
    let readme = include_str!("../../README.md");
    for (source, function) in [
        (include_str!("../../src/server.rs"), "pub fn compose("),
        (include_str!("../../src/main.rs"), "fn main("),
    ] {
        let code = &source[source.find(function).unwrap()..];
        assert!(readme.contains(code), "README.md should show:\n{code}");
    }
}
