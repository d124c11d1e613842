//! What comes out of a tool: a result for the model, even when it fails.

use mcp_protocol::{
    Content, Encoded,
    tools::{CallToolResult, StructuredResult},
};
use mcp_runtime::{
    BuildError, Error, ErrorKind, Reply,
    schema::{JsonSchema, Schema},
};
use serde::Serialize;
use serde_json::Value;

use self::sealed::Output;

/// What a [`Tool`](crate::Tool) can return: a `String`, a [`Content`], a `Vec` of those, a [`Structured`]
/// value, or a whole [`CallToolResult`].
#[diagnostic::on_unimplemented(
    message = "a tool cannot return `{Self}`",
    note = "return a `String`, `Content` or `Vec<Content>`, or wrap your own type: `Structured<{Self}>`"
)]
pub trait ToolOutput: Output + Send + 'static {}

impl ToolOutput for String {}
impl ToolOutput for &'static str {}
impl ToolOutput for Content {}
impl ToolOutput for Vec<Content> {}
impl ToolOutput for CallToolResult {}
impl<T: Serialize + JsonSchema + Send + 'static> ToolOutput for Structured<T> {}

/// A result that programs can read. `T` and its doc comments become the output schema.
///
/// It is sent twice, as `structuredContent` and as text, because some hosts read only the one and some only
/// the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Structured<T>(pub T);

pub(crate) mod sealed {
    use super::{BuildError, Error, Reply, Schema};

    pub trait Output {
        fn schema() -> Option<Result<Schema, BuildError>> {
            None
        }

        fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error>;
    }
}

impl Output for &'static str {
    fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error> {
        self.to_owned().into_reply(schema)
    }
}

impl Output for String {
    fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error> {
        Content::text(self).into_reply(schema)
    }
}

impl Output for Content {
    fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error> {
        vec![self].into_reply(schema)
    }
}

impl Output for Vec<Content> {
    fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error> {
        CallToolResult::new(self).into_reply(schema)
    }
}

impl<T: Serialize + JsonSchema> Output for Structured<T> {
    fn schema() -> Option<Result<Schema, BuildError>> {
        Some(Schema::output::<T>())
    }

    fn into_reply(self, schema: Option<&Schema>) -> Result<Reply, Error> {
        encode(&self.0, schema).map(|json| Reply::new(StructuredResult(json)))
    }
}

impl Output for CallToolResult {
    fn into_reply(mut self, schema: Option<&Schema>) -> Result<Reply, Error> {
        let (meta, failed) = (self.meta.take(), self.failed());
        match self.structured_content.take() {
            // A failure is text alone: a host would check anything structured against the schema.
            _ if failed => {}
            None if schema.is_none() => {}
            None => {
                return Err(Error::internal(
                    "a tool with an output schema returned no structured content",
                ));
            }
            Some(data) => {
                let encoded = encode(&data, schema)?;
                let mut texts = self.content.iter().filter_map(Content::as_text);
                if !texts.any(|text| serde_json::from_str::<Value>(text).is_ok_and(|it| it == data))
                {
                    self.content.push(Content::text(encoded.json()));
                }
                self.structured_content = Some(serde_json::from_str(encoded.json())?);
            }
        }
        Ok(Reply::new(self).meta(meta).failure(failed))
    }
}

fn encode(data: &impl Serialize, schema: Option<&Schema>) -> Result<Encoded, Error> {
    match schema {
        Some(schema) => schema.encode(data),
        None => Encoded::new(data).map_err(Error::internal),
    }
}

/// A host shows a protocol error to the user, if to anyone. The model sees results, so every failure that
/// it could mend by calling again is a result.
pub(crate) fn show_to_model(error: Error) -> Result<Reply, Error> {
    use ErrorKind::{CannotAsk, InputRequired, Internal, MissingScope, Protocol};
    if matches!(error.kind(), CannotAsk | InputRequired | Internal | MissingScope | Protocol) {
        return Err(error);
    }
    CallToolResult::error(error.message()).into_reply(None)
}
