//! The tools that ask. Each is written once, and the suite runs some of them in each era.
#![allow(dead_code, reason = "answers are echoed through `Debug`")]

use mcp_runtime::{
    ErrorKind,
    ask::{Answer, CreateMessage, Form, Roots, SamplingMessage},
};
use mcp_tools::{Context, Error, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::tools::plain;

#[derive(Deserialize, JsonSchema)]
struct Prompted {
    prompt: String,
}

#[derive(Deserialize, JsonSchema)]
struct Message {
    message: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Account {
    /// User's response
    username: String,
    /// User's email address
    email: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Name {
    name: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Colour {
    color: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Agreed {
    ok: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
struct Profile {
    name: String,
    age: u8,
    score: f64,
    status: Status,
    verified: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: "John Doe".to_owned(),
            age: 30,
            score: 95.5,
            status: Status::Active,
            verified: true,
        }
    }
}

#[derive(Debug, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Active,
    Inactive,
    Pending,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Choices {
    untitled_single: Untitled,
    titled_single: Titled,
    #[schemars(extend("enum" = ["opt1", "opt2", "opt3"], "enumNames" = ["Option One", "Option Two", "Option Three"]))]
    legacy_enum: String,
    untitled_multi: Vec<Untitled>,
    titled_multi: Vec<Titled>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Untitled {
    Option1,
    Option2,
    Option3,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Titled {
    #[schemars(title = "First Option")]
    Value1,
    #[schemars(title = "Second Option")]
    Value2,
    #[schemars(title = "Third Option")]
    Value3,
}

pub(crate) fn add_to(tools: Tools) -> Tools {
    tools
        .with(from_fn(
            ToolInfo::new("test_sampling", "Asks the model."),
            |args: Prompted, cx| async move {
                Ok(format!("LLM response: {}", cx.ask("reply", sample(&args.prompt))?.text()))
            },
        ))
        .with(from_fn(
            ToolInfo::new("test_elicitation", "Asks the user."),
            |args: Message, cx| async move {
                Ok(format!(
                    "User response: {:?}",
                    cx.ask("account", Form::<Account>::new(args.message))?
                ))
            },
        ))
        .with(plain("test_elicitation_sep1034_defaults", fill_in::<Profile>))
        .with(plain("test_elicitation_sep1330_enums", fill_in::<Choices>))
        .with(plain("test_streaming_elicitation", greet))
        .with(plain("test_missing_capability", capital))
        .with(plain("test_input_required_result_elicitation", greet))
        .with(plain("test_input_required_result_sampling", capital))
        .with(plain("test_input_required_result_list_roots", |cx| async move {
            Ok(format!("{:?}", cx.ask("client_roots", Roots)?))
        }))
        .with(plain("test_input_required_result_request_state", confirm))
        .with(plain("test_input_required_result_tampered_state", confirm))
        .with(plain("test_input_required_result_multiple_inputs", three_at_once))
        .with(plain("test_input_required_result_multi_round", two_in_turn))
        .with(plain("test_input_required_result_capabilities", whoever_can_answer))
}

fn sample(text: &str) -> CreateMessage {
    CreateMessage::new([SamplingMessage::user(text)], 100)
}

fn name() -> Form<Name> {
    Form::new("What is your name?").answerable_in_advance()
}

async fn fill_in<T: std::fmt::Debug + JsonSchema + serde::de::DeserializeOwned>(
    cx: Context,
) -> Result<String, Error> {
    Ok(format!(
        "Elicitation completed: {:?}",
        cx.ask("form", Form::<T>::new("Please review these."))?
    ))
}

async fn greet(cx: Context) -> Result<String, Error> {
    Ok(match cx.ask("user_name", name())? {
        Answer::Accepted(Name { name }) => format!("Hello, {name}!"),
        _ => "Hello, stranger!".to_owned(),
    })
}

async fn capital(cx: Context) -> Result<String, Error> {
    Ok(cx.ask("capital_question", sample("What is the capital of France?"))?.text())
}

/// An answer gets this far only with a state that the runtime has verified.
async fn confirm(cx: Context) -> Result<String, Error> {
    Ok(format!("state-ok: {:?}", cx.ask("confirm", Form::<Agreed>::new("Please confirm"))?))
}

async fn three_at_once(cx: Context) -> Result<String, Error> {
    let asked = (
        cx.ask("user_name", name()),
        cx.ask("greeting", sample("Generate a greeting")),
        cx.ask("client_roots", Roots),
    );
    Ok(format!("{:?} {} {:?}", asked.0?, asked.1?.text(), asked.2?))
}

async fn two_in_turn(cx: Context) -> Result<String, Error> {
    let name = cx.ask("step1", Form::<Name>::new("Step 1: What is your name?"))?;
    let colour = cx.ask("step2", Form::<Colour>::new("Step 2: What is your favorite color?"))?;
    Ok(format!("{name:?} {colour:?}"))
}

async fn whoever_can_answer(cx: Context) -> Result<String, Error> {
    match cx.ask("user_name", name()) {
        Err(error) if error.kind() == ErrorKind::CannotAsk => {
            Ok(cx.ask("guess", sample("Guess my name."))?.text())
        }
        answer => Ok(format!("{:?}", answer?)),
    }
}
