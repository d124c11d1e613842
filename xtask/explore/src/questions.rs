//! The server's questions, answered by hand: elicitation as the user, sampling as the model.

use anyhow::Result;
use mcp_host::{Asked, Model, User};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult, FormField, FormSchema},
    sampling::{Blocks, CreateMessageResult},
};
use serde_json::Value;
use xtask::screen::DIM;

use crate::{field, keyboard::Keyboard, show};

pub(crate) enum Question {
    ForTheUser(Box<Asked<User>>),
    ForTheModel(Box<Asked<Model>>),
}

impl Question {
    pub(crate) fn is_withdrawn(&self) -> bool {
        match self {
            Self::ForTheUser(asked) => asked.is_withdrawn(),
            Self::ForTheModel(asked) => asked.is_withdrawn(),
        }
    }
}

pub(crate) fn say_which_server(server: Option<&str>) {
    if let Some(name) = server {
        show::styled(DIM, &format!("This is for the server {name}."));
    }
}

pub(crate) fn ask_the_user(keyboard: &mut Keyboard, asked: Asked<User>) -> Result<()> {
    say_which_server(asked.server());
    let question = asked.question();
    let url = question.url.as_deref().unwrap_or_default();
    show::decided::<User>(&format!("is asked: {}", question.message));
    let answer = match &question.requested_schema {
        Some(form) => {
            show::indented("(/decline or /cancel leaves the form)");
            fill_in(keyboard, form)?
        }
        None if asked.is_sign_in() => offer_sign_in(keyboard, url)?,
        None => offer_url(keyboard, url)?,
    };
    asked.answer(answer);
    Ok(())
}

pub(crate) fn ask_the_model(keyboard: &mut Keyboard, asked: Asked<Model>) -> Result<()> {
    show::decided::<Model>("is asked to continue:");
    for message in &asked.question().messages {
        for block in message.content.as_slice() {
            show::indented(show::sampling_block(block));
        }
    }
    if let Some(reply) = keyboard.answer("  as the model> ")? {
        asked.answer(CreateMessageResult::new("a person", Blocks::text(reply)));
    }
    Ok(())
}

fn offer_url(keyboard: &mut Keyboard, url: &str) -> Result<ElicitResult> {
    show::indented(url);
    let action = match keyboard.answer("  will you open it yourself? (yes/no)> ")? {
        Some(typed) if field::yes_or_no(&typed) == Some(true) => Action::Accept,
        Some(_) => Action::Decline,
        None => Action::Cancel,
    };
    Ok(ElicitResult::new(action))
}

/// A browser on another machine cannot come back to this one, so its last address can be pasted.
fn offer_sign_in(keyboard: &mut Keyboard, url: &str) -> Result<ElicitResult> {
    show::indented(url);
    show::indented(
        "Say yes, and open that. Or sign in elsewhere, and paste the address you end at.",
    );
    match keyboard.answer("  will you sign in? (yes/no/address)> ")? {
        Some(typed) if typed.contains("://") => Ok(ElicitResult::accept([("redirect", typed)])),
        Some(typed) if field::yes_or_no(&typed) == Some(true) => {
            show::styled(DIM, "Waiting for the browser…");
            Ok(ElicitResult::new(Action::Accept))
        }
        Some(_) | None => Ok(ElicitResult::decline()),
    }
}

/// What the user does with one field of a form.
enum Input {
    Filled(Value),
    Skipped,
    LeftTheForm(Action),
}

fn fill_in(keyboard: &mut Keyboard, form: &FormSchema) -> Result<ElicitResult> {
    let mut content = JsonObject::new();
    for (name, field) in &form.properties {
        let is_required = form.required.iter().flatten().any(|required| required == name);
        match ask_for_field(keyboard, name, field, is_required)? {
            Input::Filled(value) => {
                content.insert(name.clone(), value);
            }
            Input::Skipped => {}
            Input::LeftTheForm(action) => return Ok(ElicitResult::new(action)),
        }
    }
    Ok(ElicitResult::new(Action::Accept).content(content))
}

/// Asks again until the input fits.
fn ask_for_field(
    keyboard: &mut Keyboard,
    name: &str,
    field: &FormField,
    is_required: bool,
) -> Result<Input> {
    if let Some(description) = &field.description {
        show::indented(description);
    }
    let prompt = field::prompt(name, field, is_required);
    loop {
        let line = keyboard.answer(&prompt)?;
        let typed = match line.as_deref().map(str::trim) {
            None | Some("/cancel") => return Ok(Input::LeftTheForm(Action::Cancel)),
            Some("/decline") => return Ok(Input::LeftTheForm(Action::Decline)),
            Some(typed) => typed,
        };
        if typed.is_empty() {
            match &field.default {
                Some(default) => return Ok(Input::Filled(default.clone())),
                None if !is_required => return Ok(Input::Skipped),
                None => {}
            }
        }
        match field::parse(field, typed) {
            Some(value) => return Ok(Input::Filled(value)),
            None => show::indented(&format!("That does not fit. Enter {}.", field::hint(field))),
        }
    }
}
