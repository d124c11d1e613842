//! What comes out of a prompt: messages, which the host puts into the conversation.

use mcp_protocol::{
    Content,
    prompts::{GetPromptResult, PromptInfo, PromptMessage},
};
use mcp_runtime::Reply;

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

/// Some hosts head the messages with the result's description, so it falls back on the prompt's own.
pub(crate) fn reply(mut result: GetPromptResult, info: &PromptInfo) -> Reply {
    result.description = result.description.or_else(|| info.description.clone());
    for message in &mut result.messages {
        // The spec wants a type on every resource in a prompt.
        if let Content::Resource(embedded) = &mut message.content {
            let plainest =
                embedded.resource.as_text().map_or("application/octet-stream", |_| "text/plain");
            embedded.resource.mime_type.get_or_insert_with(|| plainest.to_owned());
        }
    }
    Reply::new(result)
}
