//! A user and a model who agree to everything.

use mcp_host::{Asked, Model, User};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult, FieldKind, FormSchema},
    sampling::{Blocks, CreateMessageResult},
};

pub(crate) fn answer_as_the_user(asked: Asked<User>) {
    let mut answer = ElicitResult::new(Action::Accept);
    answer.content = asked.question().requested_schema.as_ref().map(fill_in);
    if let Some(url) = asked.question().url.clone() {
        tokio::spawn(open_in_a_browser(url));
    }
    asked.answer(answer);
}

/// The user leaves each default as it is, and ticks every other box.
fn fill_in(form: &FormSchema) -> JsonObject {
    let mut fields = JsonObject::new();
    for (name, field) in &form.properties {
        if field.kind == FieldKind::Boolean {
            fields.insert(name.clone(), true.into());
        }
    }
    fields.extend(form.defaults().map(|(name, default)| (name.to_owned(), default)));
    fields
}

/// The suite's sign-in page asks nothing, and redirects straight back to the host.
async fn open_in_a_browser(url: String) -> reqwest::Result<()> {
    let browser = reqwest::Client::builder().no_proxy().build()?;
    browser.get(url).send().await?;
    Ok(())
}

pub(crate) fn answer_as_the_model(asked: Asked<Model>) {
    asked.answer(CreateMessageResult::new("scripted", Blocks::text("Yes.")));
}
