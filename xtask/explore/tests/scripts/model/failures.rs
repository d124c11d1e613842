//! An endpoint that is down or fails, and keys that are missing, refused or repeated.

use std::net::TcpListener;

use axum::http::StatusCode;

use super::mock::{Mock, Reply, assert_in_order, run, with_providers_at};

const KEY: &str = "sk-test-0123456789abcdef";

#[test]
fn an_endpoint_that_is_down_gets_one_line_and_the_other_commands_still_work() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    drop(listener);

    let ollama = (vec!["--model", "tiny"], "`ollama serve`, or check OLLAMA_HOST");
    let compatible = (vec!["--model", "tiny", "--model-url", &url], "check --model-url");
    for (flags, advice) in [ollama, compatible] {
        let script = "say Hello?\ncall get_quote Focus pro 3\n";
        let run = run(with_providers_at(&url).args(flags), script);

        assert!(!run.succeeded);
        let line = run.stdout.lines().find(|line| line.starts_with("error: ")).unwrap();
        assert_in_order(line, &["cannot reach", &url, advice]);
        assert_in_order(&run.stdout, &[line, "6000"]);
    }
}

#[test]
fn a_missing_key_is_named_before_anything_is_sent() {
    let mock = Mock::start([]);
    for (model, variable) in
        [("gpt-4o", "OPENAI_API_KEY"), ("claude-haiku-4-5", "ANTHROPIC_API_KEY")]
    {
        let mut command = with_providers_at(&mock.url);
        command.args(["--model", model]);
        let unset = run(&mut command, "say Hello?\n");
        let blank = run(command.env(variable, " "), "say Hello?\n");
        for run in [unset, blank] {
            assert!(!run.succeeded);
            assert_in_order(&run.stderr, &[&format!("error: {model} needs a key: set {variable}")]);
        }
    }
    assert!(mock.requests().is_empty());
}

#[test]
fn an_endpoint_that_wants_a_key_is_answered_with_the_variable() {
    let mock = Mock::start([Reply::error(StatusCode::UNAUTHORIZED, "Invalid API Key")]);
    assert_in_order(&mock.explore("say Hello?\n").stdout, &["wants a key; set MODEL_API_KEY"]);
}

#[test]
fn a_key_that_the_endpoint_repeats_is_never_shown() {
    let start_of_key = &KEY[..12];
    let masked = format!("Incorrect API key provided: {start_of_key}****");
    // A long message is cut, here in the middle of the key.
    let long = format!("{} {KEY}", "x".repeat(285));
    let mock = Mock::start([
        Reply::error(StatusCode::UNAUTHORIZED, &masked),
        Reply::error(StatusCode::FORBIDDEN, &format!("{KEY} has no access")),
        Reply::error(StatusCode::INTERNAL_SERVER_ERROR, &long),
        Reply::text(&format!("Your key is {KEY}.")),
    ]);
    let script = "wire\nsay Hello?\nsay\nsay\nsay\ncontext\nhelp\n";
    let run = run(mock.command().env("MODEL_API_KEY", KEY), script);

    let shown = [
        "refused the key; check MODEL_API_KEY",
        "403 Forbidden: [key] has no access",
        "x [key]",
        "Your key is [key].",
    ];
    assert_in_order(&run.stdout, &shown);
    assert!(!format!("{run:?}").contains(start_of_key), "{run:?}");
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::start([Reply::text("Hello.")]);
    let mock = Mock::start([Reply::Redirect(elsewhere.url.clone())]);
    let run = run(mock.command().env("MODEL_API_KEY", KEY), "say Hello?\n");

    assert_in_order(&run.stdout, &["no redirect is followed"]);
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn any_other_failure_says_what_to_do() {
    for (reply, advice) in [
        (Reply::error(StatusCode::NOT_FOUND, "no such model"), "no such model; check --model"),
        (Reply::error(StatusCode::TOO_MANY_REQUESTS, "slow\ndown"), "slow down; `say` asks again"),
        (Reply::Html("<h1>Welcome</h1>"), "did not answer in JSON"),
        (Reply::text(" "), "replied with neither text nor a call"),
    ] {
        let run = Mock::start([reply]).explore("say Hello?\n");
        assert!(!run.succeeded);
        assert_in_order(&run.stdout, &["error: ", advice]);
    }
}

#[test]
fn an_endpoint_that_never_replies_is_given_up() {
    let mock = Mock::start([Reply::Never]);
    let run = run(mock.command().args(["--model-timeout", "1"]), "say Hello?\n");
    assert_in_order(&run.stdout, &["error: tiny did not reply within 1s; --model-timeout"]);
}
