//! What comes out of a tool: a result for the model, even when it fails.

use mcp_protocol::{Content, tools::CallToolResult};
use mcp_runtime::{
    BuildError, Error, ErrorKind, Reply,
    schema::{JsonSchema, Schema},
};
use serde::Serialize;
use serde_json::{Value, value::RawValue};

use self::sealed::Output;

/// A result whose structured part is encoded already, once, for both of its places.
type Encoded = CallToolResult<Box<RawValue>>;

/// What a [`Tool`](crate::Tool) can return: a `String`, a [`Content`], a `Vec` of those, a [`Structured`]
/// value, or a whole [`CallToolResult`].
#[diagnostic::on_unimplemented(
    message = "a tool cannot return `{Self}`",
    note = "return a `String`, `Content` or `Vec<Content>`, or wrap your own type: `Structured<{Self}>`"
)]
pub trait ToolOutput: Output + Send + 'static {}

impl ToolOutput for String {}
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
    use super::{BuildError, Encoded, Error, Schema};

    pub trait Output {
        fn schema() -> Option<Result<Schema, BuildError>> {
            None
        }

        fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error>;
    }
}

impl Output for String {
    fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error> {
        Content::text(self).into_result(schema)
    }
}

impl Output for Content {
    fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error> {
        vec![self].into_result(schema)
    }
}

impl Output for Vec<Content> {
    fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error> {
        match schema {
            None => Ok(Encoded::new(self)),
            Some(_) => {
                Err(Error::internal("a tool with an output schema returned no structured content"))
            }
        }
    }
}

impl<T: Serialize + JsonSchema> Output for Structured<T> {
    fn schema() -> Option<Result<Schema, BuildError>> {
        Some(Schema::output::<T>())
    }

    fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error> {
        let json = encode(&self.0, schema)?;
        Ok(Encoded::new(vec![Content::text(json.get())]).structured_content(json))
    }
}

impl Output for CallToolResult {
    fn into_result(self, schema: Option<&Schema>) -> Result<Encoded, Error> {
        let failed = self.failed();
        let mut result = match self.structured_content {
            // A failure is text alone: a host would check anything structured against the schema.
            _ if failed => Encoded::new(self.content),
            None => self.content.into_result(schema)?,
            Some(data) => {
                let (mut content, json) = (self.content, encode(&data, schema)?);
                let mut texts = content.iter().filter_map(Content::as_text);
                if !texts.any(|text| serde_json::from_str::<Value>(text).is_ok_and(|it| it == data))
                {
                    content.push(Content::text(json.get()));
                }
                Encoded::new(content).structured_content(json)
            }
        };
        (result.is_error, result.meta) = (self.is_error, self.meta);
        Ok(result)
    }
}

fn encode(data: &impl Serialize, schema: Option<&Schema>) -> Result<Box<RawValue>, Error> {
    match schema {
        Some(schema) => schema.encode(data),
        None => serde_json::value::to_raw_value(data).map_err(Error::internal),
    }
}

/// A host shows a protocol error to the user, if to anyone. The model sees results, so every failure that
/// it could mend by calling again is a result.
pub(crate) fn reply(outcome: Result<Encoded, Error>) -> Result<Reply, Error> {
    use ErrorKind::{CannotAsk, InputRequired, Internal, MissingScope, Protocol};
    let mut result = match outcome {
        Ok(result) => result,
        Err(error)
            if matches!(
                error.kind(),
                CannotAsk | InputRequired | Internal | MissingScope | Protocol
            ) =>
        {
            return Err(error);
        }
        Err(error) => Encoded::error(error.message()),
    };
    let (meta, failed) = (result.meta.take(), result.failed());
    Ok(Reply::new(result).meta(meta).failure(failed))
}
