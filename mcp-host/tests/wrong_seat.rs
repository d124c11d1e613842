//! The wrong seat does not compile, and the compiler says why in a learner's words.

#[test]
fn the_wrong_seat_is_refused() {
    trybuild::TestCases::new().compile_fail("tests/wrong_seat/*.rs");
}
