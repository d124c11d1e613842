//! The tools that use elicitation, sampling or roots. Each is written once, for both eras.
#![allow(dead_code, reason = "answers are echoed through `Debug`")]

use std::fmt::Debug;

use mcp_runtime::{
    ErrorKind,
    ask::{Answer, CreateMessage, Form, Roots, SamplingMessage},
};
use mcp_tools::{Context, Error, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::tools::text_tool;

#[derive(Deserialize, JsonSchema)]
struct SamplingArgs {
    prompt: String,
}

#[derive(Deserialize, JsonSchema)]
struct ElicitationArgs {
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
struct Confirmation {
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

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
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
    #[schemars(extend("enum" = ["opt1", "opt2", "opt3"]))]
    #[schemars(extend("enumNames" = ["Option One", "Option Two", "Option Three"]))]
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
        .with(from_fn(ToolInfo::new("test_sampling", "Asks the model."), ask_the_model))
        .with(from_fn(ToolInfo::new("test_elicitation", "Asks the user."), ask_the_user))
        .with(text_tool("test_elicitation_sep1034_defaults", fill_in::<Profile>))
        .with(text_tool("test_elicitation_sep1330_enums", fill_in::<Choices>))
        .with(text_tool("test_streaming_elicitation", greet))
        .with(text_tool("test_missing_capability", ask_for_a_capital))
        .with(text_tool("test_input_required_result_elicitation", greet))
        .with(text_tool("test_input_required_result_sampling", ask_for_a_capital))
        .with(text_tool("test_input_required_result_list_roots", list_roots))
        .with(text_tool("test_input_required_result_request_state", confirm))
        .with(text_tool("test_input_required_result_tampered_state", confirm))
        .with(text_tool("test_input_required_result_multiple_inputs", three_at_once))
        .with(text_tool("test_input_required_result_multi_round", two_in_turn))
        .with(text_tool("test_input_required_result_capabilities", whoever_can_answer))
}

fn sampling(text: &str) -> CreateMessage {
    CreateMessage::new([SamplingMessage::user(text)], 100)
}

fn name_form() -> Form<Name> {
    Form::new("What is your name?").answerable_in_advance()
}

async fn ask_the_model(args: SamplingArgs, cx: Context) -> Result<String, Error> {
    let reply = cx.ask("reply", sampling(&args.prompt))?;
    Ok(format!("LLM response: {}", reply.text()))
}

async fn ask_the_user(args: ElicitationArgs, cx: Context) -> Result<String, Error> {
    let answer = cx.ask("account", Form::<Account>::new(args.message))?;
    Ok(format!("User response: {answer:?}"))
}

async fn fill_in<T: Debug + JsonSchema + DeserializeOwned>(cx: Context) -> Result<String, Error> {
    let answer = cx.ask("form", Form::<T>::new("Please review these."))?;
    Ok(format!("Elicitation completed: {answer:?}"))
}

async fn greet(cx: Context) -> Result<String, Error> {
    match cx.ask("user_name", name_form())? {
        Answer::Accepted(Name { name }) => Ok(format!("Hello, {name}!")),
        _ => Ok("Hello, stranger!".to_owned()),
    }
}

async fn ask_for_a_capital(cx: Context) -> Result<String, Error> {
    let reply = cx.ask("capital_question", sampling("What is the capital of France?"))?;
    Ok(reply.text())
}

async fn list_roots(cx: Context) -> Result<String, Error> {
    let roots = cx.ask("client_roots", Roots)?;
    Ok(format!("{roots:?}"))
}

/// An answer gets this far only with a `requestState` that the runtime has verified.
async fn confirm(cx: Context) -> Result<String, Error> {
    let answer = cx.ask("confirm", Form::<Confirmation>::new("Please confirm"))?;
    Ok(format!("state-ok: {answer:?}"))
}

/// All three are asked before the first `?`, so they go out together.
async fn three_at_once(cx: Context) -> Result<String, Error> {
    let name = cx.ask("user_name", name_form());
    let greeting = cx.ask("greeting", sampling("Generate a greeting"));
    let roots = cx.ask("client_roots", Roots);
    Ok(format!("{:?} {} {:?}", name?, greeting?.text(), roots?))
}

async fn two_in_turn(cx: Context) -> Result<String, Error> {
    let name = cx.ask("step1", Form::<Name>::new("Step 1: What is your name?"))?;
    let colour = cx.ask("step2", Form::<Colour>::new("Step 2: What is your favorite color?"))?;
    Ok(format!("{name:?} {colour:?}"))
}

async fn whoever_can_answer(cx: Context) -> Result<String, Error> {
    match cx.ask("user_name", name_form()) {
        Ok(answer) => Ok(format!("{answer:?}")),
        Err(error) if error.kind() == ErrorKind::CannotAsk => {
            let guess = cx.ask("guess", sampling("Guess my name."))?;
            Ok(guess.text())
        }
        Err(error) => Err(error),
    }
}
