//! A program that misbehaves gets a verdict that says how.

use crate::learner::{FIRST_TOOL, Learner, Run};

const IN_THE_HANDLER: &str = "let count =";
const IN_MAIN: &str = "let server =";

fn check_first_tool_with(statement: &str, place: &str) -> Run {
    let learner = Learner::who_compiles();
    learner.solve_with(FIRST_TOOL, place, &format!("{statement}\n{place}"));
    learner.run(&["check", "first_tool"])
}

#[test]
fn one_that_does_not_compile_gets_the_compiler_s_words() {
    check_first_tool_with("let _: u8 = nothing;", IN_MAIN)
        .assert_failed()
        .says("cannot find value `nothing`")
        .says("first_tool does not compile");
}

#[test]
fn a_broken_manifest_gets_cargo_s_words() {
    let learner = Learner::who_compiles();
    learner.write("tools/Cargo.toml", "[package");
    learner.run(&["check", "first_tool"]).assert_failed().says("tools/Cargo.toml").says("unclosed");
}

#[test]
fn a_handler_that_hangs_and_prints_without_end_is_stopped() {
    let run = check_first_tool_with(r#"while args.word != "" { println!("on"); }"#, IN_THE_HANDLER);
    run.assert_failed().says("the model called count_letter").says("your server hangs");
    assert!(run.text.len() < 2000, "{}", run.text);
}

#[test]
fn a_host_that_hangs_is_stopped() {
    let learner = Learner::who_compiles();
    let waiting = "std::future::pending::<()>().await; let city =";
    learner.solve_with("host/src/bin/three_seats.rs", "let city =", waiting);
    learner.run(&["check", "three_seats"]).assert_failed().says("it hangs");
}

#[test]
fn a_panic_is_quoted_with_its_place_in_a_handler_and_in_main() {
    for place in [IN_THE_HANDLER, IN_MAIN] {
        check_first_tool_with(r#"assert!(std::process::id() == 0, "no luck");"#, place)
            .assert_failed()
            .says("a panic at tools/src/bin/first_tool.rs:")
            .says("no luck");
    }
}

#[test]
fn a_server_that_exits_is_told_so_with_its_last_words() {
    check_first_tool_with(r#""x".parse::<u8>()?;"#, IN_MAIN)
        .assert_failed()
        .says("your server has exited")
        .says("InvalidDigit");
}

#[test]
fn a_line_on_stdout_fails_an_answer_that_is_otherwise_right() {
    check_first_tool_with(r#"println!("Starting up");"#, IN_MAIN)
        .assert_failed()
        .says(r#"Came "Starting up""#)
        .says("prints to stdout");
}

#[test]
fn what_a_handler_prints_does_no_harm_and_is_shown_with_a_warning() {
    check_first_tool_with(r#"println!("counting");"#, IN_THE_HANDLER)
        .assert_passed()
        .says("| counting")
        .says("stdout belongs to the protocol");
}
