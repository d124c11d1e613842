//! The server's questions, answered by hand from the seat that they are put to.

use anyhow::Result;
use mcp_host::{Asked, Model, User};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult, FieldKind, FormField, FormSchema},
    sampling::{Block, Blocks, CreateMessageResult},
};
use serde_json::{Number, Value};

use crate::{arguments::text, keyboard::Keyboard, show};

pub(crate) fn ask_the_user(keyboard: &mut Keyboard, asked: Asked<User>) -> Result<()> {
    let question = asked.question();
    show::decided::<User>(&format!("is asked: {}", question.message));
    let answer = match &question.requested_schema {
        Some(form) => {
            show::indented("(/decline or /cancel leaves the form)");
            fill_in(keyboard, form)?
        }
        None => {
            show::indented(question.url.as_deref().unwrap_or_default());
            ElicitResult::new(match keyboard.answer("  will you open it yourself? (yes/no)> ")? {
                Some(typed) if yes_or_no(&typed) == Some(true) => Action::Accept,
                Some(_) => Action::Decline,
                None => Action::Cancel,
            })
        }
    };
    asked.answer(answer);
    Ok(())
}

pub(crate) fn ask_the_model(keyboard: &mut Keyboard, asked: Asked<Model>) -> Result<()> {
    show::decided::<Model>("is asked to continue:");
    for message in &asked.question().messages {
        for block in message.content.as_slice() {
            show::indented(if let Block::Text(block) = block { &block.text } else { "[not text]" });
        }
    }
    if let Some(reply) = keyboard.answer("  as the model> ")? {
        asked.answer(CreateMessageResult::new("a person", Blocks::text(reply)));
    }
    Ok(())
}

fn fill_in(keyboard: &mut Keyboard, form: &FormSchema) -> Result<ElicitResult> {
    let mut content = JsonObject::new();
    for (name, field) in &form.properties {
        let required = form.required.iter().flatten().any(|it| it == name);
        field.description.as_deref().inspect(|description| show::indented(description));
        let default =
            field.default.as_ref().map(|it| format!(" [{}]", text(it))).unwrap_or_default();
        let optional = if required { "" } else { ", optional" };
        let prompt = format!(
            "  {} ({}{optional}){default}> ",
            field.title.as_deref().unwrap_or(name),
            hint(field)
        );
        let value = loop {
            let typed = keyboard.answer(&prompt)?;
            match typed.as_deref().map(str::trim) {
                None | Some("/cancel") => return Ok(ElicitResult::new(Action::Cancel)),
                Some("/decline") => return Ok(ElicitResult::new(Action::Decline)),
                Some("") if field.default.is_some() || !required => break field.default.clone(),
                Some(typed) => match read(field, typed) {
                    None => show::indented(&format!("That does not fit. Enter {}.", hint(field))),
                    value => break value,
                },
            }
        };
        content.extend(value.map(|value| (name.clone(), value)));
    }
    Ok(ElicitResult::new(Action::Accept).content(content))
}

/// The values that can be picked, in any of the spellings that forms have for them.
fn choices(field: &FormField) -> Vec<String> {
    let items = Value::from(field.items.clone().unwrap_or_default());
    let many = [&items["enum"], &items["anyOf"]].into_iter().filter_map(Value::as_array).flatten();
    let many = many.map(|choice| text(choice.get("const").unwrap_or(choice)));
    let titled = field.one_of.iter().flatten().map(|choice| choice.value.clone());
    field.values.iter().flatten().cloned().chain(titled).chain(many).collect()
}

fn hint(field: &FormField) -> String {
    let kind = match (field.kind, choices(field).join(", ")) {
        (FieldKind::Boolean, _) => "yes/no".to_owned(),
        (FieldKind::Integer, _) => "a whole number".to_owned(),
        (FieldKind::Number, _) => "a number".to_owned(),
        (FieldKind::Array, choices) => format!("any of {choices}"),
        (_, choices) if !choices.is_empty() => format!("one of {choices}"),
        _ => field.format.clone().unwrap_or_else(|| "text".to_owned()),
    };
    let bounds = [("from", &field.minimum), ("up to", &field.maximum)];
    bounds
        .iter()
        .filter_map(|(word, bound)| Some(format!(" {word} {}", bound.as_ref()?)))
        .fold(kind, |hint, it| hint + &it)
}

fn read(field: &FormField, typed: &str) -> Option<Value> {
    let choices = choices(field);
    let pick = |typed: &str| {
        choices.iter().find(|it| it.eq_ignore_ascii_case(typed.trim())).cloned().map(Value::from)
    };
    let in_bounds = |number: &Number| {
        let (least, most) = (field.minimum.as_ref(), field.maximum.as_ref());
        least.is_none_or(|it| it.as_f64() <= number.as_f64())
            && most.is_none_or(|it| number.as_f64() <= it.as_f64())
    };
    match field.kind {
        FieldKind::Boolean => yes_or_no(typed).map(Value::from),
        FieldKind::Integer => {
            typed.parse::<i64>().ok().map(Number::from).filter(in_bounds).map(Value::from)
        }
        FieldKind::Number => typed.parse::<Number>().ok().filter(in_bounds).map(Value::from),
        FieldKind::Array => typed.split(',').map(pick).collect(),
        _ if choices.is_empty() => (!typed.is_empty()).then(|| typed.into()),
        _ => pick(typed),
    }
}

fn yes_or_no(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "y" | "yes" | "true" => Some(true),
        "n" | "no" | "false" => Some(false),
        _ => None,
    }
}
