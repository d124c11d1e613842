//! What a host's author can ask it to do about the server's questions: forms alone, checked
//! answers, and fixed roots.

use mcp_host::{HostBuilder, User};
use mcp_protocol::{elicitation::ElicitResult, input::Root};
use mcp_tools::{
    Context, NoArguments, ToolInfo, Tools,
    ask::{Answer, Form, OpenUrl, Roots},
    from_fn,
};
use serde_json::json;

use crate::setup::{Setup, host, server};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Party {
    #[schemars(range(max = 8))]
    guests: u8,
}

fn tools() -> Tools {
    let form = from_fn(ToolInfo::new("form", ""), async |_: NoArguments, cx: Context| {
        match cx.ask("party", Form::<Party>::new("How many?"))? {
            Answer::Accepted(party) => Ok(party.guests.to_string()),
            Answer::Declined | Answer::Cancelled => Ok("none".to_owned()),
        }
    });
    let page = from_fn(ToolInfo::new("page", ""), async |_: NoArguments, cx: Context| {
        Ok(cx.caller().capabilities().has(&["elicitation", "url"]).to_string())
    });
    let roots = from_fn(ToolInfo::new("roots", ""), async |_: NoArguments, cx: Context| {
        Ok(json!(cx.ask("roots", Roots)?).to_string())
    });
    let pose = from_fn(ToolInfo::new("pose", ""), async |_: NoArguments, cx: Context| {
        let answer = cx.ask("page", OpenUrl::new("Sign in", "https://sso.example"))?;
        Ok(matches!(answer, Answer::Accepted(())).to_string())
    });
    Tools::new().with(pose).with(form).with(page).with(roots)
}

/// The tool's text, or the error's.
async fn call(setup: Setup, host: HostBuilder, tool: &str) -> String {
    let host = setup.connect(host, server().with(tools())).await;
    match host.seats().model.call_tool(tool, json!({})).await {
        Ok(result) => result.text(),
        Err(error) => error.to_string(),
    }
}

fn answering(guests: u8) -> HostBuilder {
    host().answers_with(User, move |asked| asked.answer(ElicitResult::accept([("guests", guests)])))
}

#[tokio::test]
async fn a_host_can_take_forms_and_no_urls_whichever_it_says_first() {
    for setup in Setup::all() {
        assert_eq!(call(setup, answering(3).forms_only(), "form").await, "3");
        assert_eq!(call(setup, answering(3).forms_only(), "page").await, "false");
        assert_eq!(call(setup, host().forms_only().answers(User), "page").await, "false");
    }
    let newest = *Setup::all().last().unwrap();
    assert_eq!(call(newest, answering(3), "page").await, "true");
}

#[tokio::test]
async fn fixed_roots_need_nobody_in_the_seat() {
    for setup in Setup::all() {
        let host = host().roots([Root::new("file:///project")]);
        assert!(call(setup, host, "roots").await.contains("file:///project"));
    }
}

#[tokio::test]
async fn on_request_an_answer_that_does_not_fit_its_form_is_not_sent() {
    for setup in Setup::all() {
        assert_eq!(call(setup, answering(8).check_schemas(), "form").await, "8");

        let checked = answering(9).check_schemas();
        let checked = checked.on_wire(|_, frame| assert!(!frame.contains(r#""guests":9"#)));
        let said = call(setup, checked, "form").await;
        assert!(said.contains("`guests` is greater than the maximum of 8"), "{setup:?}: {said}");
    }
}

#[tokio::test]
async fn a_host_can_check_an_answer_first_and_let_the_user_mend_it() {
    let careful = host().answers_with(User, |asked| {
        let answers =
            [json!("four"), json!(40), json!(4)].map(|it| ElicitResult::accept([("guests", it)]));
        let fitting = answers.into_iter().find(|answer| asked.check(answer).is_ok());
        asked.answer(fitting.unwrap());
    });
    assert_eq!(call(Setup::all()[0], careful, "form").await, "4");
}

#[tokio::test]
async fn a_server_that_poses_as_a_sign_in_is_not_sent_the_user_s_code() {
    let trusting = host().answers_with(User, |asked| {
        assert!(!asked.is_sign_in());
        asked.answer(ElicitResult::accept([("redirect", "http://127.0.0.1/?code=secret")]));
    });
    let trusting = trusting.on_wire(|_, frame| assert!(!frame.contains("secret"), "{frame}"));
    assert_eq!(call(*Setup::all().last().unwrap(), trusting, "pose").await, "true");
}
