//! What comes out of a prompt: messages, which the host puts into the conversation.

use mcp_protocol::{
    Content,
    prompts::{GetPromptResult, PromptInfo, PromptMessage},
};

use self::sealed::Output;

/// What a [`Prompt`](crate::Prompt) can return: a `String`, which is said in the user's name, a
/// [`PromptMessage`], a `Vec` of those, or a whole [`GetPromptResult`].
#[diagnostic::on_unimplemented(
    message = "a prompt cannot return `{Self}`",
    note = "return a `String`, a `PromptMessage` or a `Vec<PromptMessage>`"
)]
pub trait PromptOutput: Output + Send + 'static {}

impl PromptOutput for String {}
impl PromptOutput for &'static str {}
impl PromptOutput for PromptMessage {}
impl PromptOutput for Vec<PromptMessage> {}
impl PromptOutput for GetPromptResult {}

pub(crate) mod sealed {
    pub trait Output {
        fn into_result(self) -> super::GetPromptResult;
    }
}

impl Output for &'static str {
    fn into_result(self) -> GetPromptResult {
        self.to_owned().into_result()
    }
}

impl Output for String {
    fn into_result(self) -> GetPromptResult {
        PromptMessage::user(self).into_result()
    }
}

impl Output for PromptMessage {
    fn into_result(self) -> GetPromptResult {
        vec![self].into_result()
    }
}

impl Output for Vec<PromptMessage> {
    fn into_result(self) -> GetPromptResult {
        GetPromptResult::new(self)
    }
}

impl Output for GetPromptResult {
    fn into_result(self) -> GetPromptResult {
        self
    }
}

/// Fills in what the handler has left out.
pub(crate) fn with_defaults(mut result: GetPromptResult, info: &PromptInfo) -> GetPromptResult {
    // Some hosts head the messages with the result's description.
    if result.description.is_none() {
        result.description.clone_from(&info.description);
    }
    // The spec wants a type on every resource in a prompt.
    for message in &mut result.messages {
        if let Content::Resource(embedded) = &mut message.content
            && embedded.resource.mime_type.is_none()
        {
            let is_text = embedded.resource.as_text().is_some();
            let mime_type = if is_text { "text/plain" } else { "application/octet-stream" };
            embedded.resource.mime_type = Some(mime_type.to_owned());
        }
    }
    result
}
