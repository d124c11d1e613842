//! The official examples, each decoded into our types and encoded again.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use mcp_protocol::{
    Capabilities, Content, Empty, JsonObject, Method, Notification, PageParams, Revision, User,
    completion::{Complete, CompleteParams, CompleteResult},
    elicitation::{Elicit, ElicitResult, FormField},
    input::{InputRequest, InputRequired, ListRootsResult, Root},
    jsonrpc::{ErrorObject, Frame, Malformed, Message, RequestId, write},
    lifecycle::{Cancelled, Discover, DiscoverResult},
    meta::{RequestFields, ResultFields},
    prompts::{
        GetPrompt, GetPromptParams, GetPromptResult, ListPrompts, ListPromptsResult,
        PromptListChanged,
    },
    reporting::{LogMessage, Progress},
    resources::{
        ListResources, ListResourcesResult, ListTemplates, ListTemplatesResult, ReadResource,
        ReadResourceResult, ResourceContents, ResourceInfo, ResourceListChanged, ResourceUpdated,
        UriParams,
    },
    sampling::{Block, CreateMessage, CreateMessageResult, ModelPreferences, SamplingMessage},
    subscriptions::{Acknowledged, Listen},
    tools::{
        CallTool, CallToolParams, CallToolResult, ListTools, ListToolsResult, ToolInfo,
        ToolListChanged,
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// Returns how many there were.
pub(crate) fn check_all(folder: &Path) -> Result<usize> {
    let mut count = 0;
    for kind in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let kind = kind?;
        for file in fs::read_dir(kind.path())? {
            let path = file?.path();
            let example: Value = serde_json::from_slice(&fs::read(&path)?)?;
            let again = round_trip(&kind.file_name().to_string_lossy(), &example)
                .with_context(|| path.display().to_string())?;
            ensure!(same(&example, &again), "{} came back as {again:#}", path.display());
            count += 1;
        }
    }
    ensure!(count > 0, "no examples in {}", folder.display());
    Ok(count)
}

fn round_trip(kind: &str, example: &Value) -> Result<Value> {
    let through: fn(&Value) -> Result<Value> = match kind {
        "CallToolRequest" | "CallToolResultResponse" => message::<CallTool>,
        "CompleteRequest" | "CompleteResultResponse" => message::<Complete<User>>,
        "DiscoverRequest" | "DiscoverResultResponse" => message::<Discover>,
        "GetPromptRequest" | "GetPromptResultResponse" => message::<GetPrompt>,
        "ListPromptsRequest" | "ListPromptsResultResponse" => message::<ListPrompts>,
        "ListResourcesRequest" | "ListResourcesResultResponse" => message::<ListResources>,
        "ListResourceTemplatesRequest" | "ListResourceTemplatesResultResponse" => {
            message::<ListTemplates>
        }
        "ListToolsRequest" | "ListToolsResultResponse" => message::<ListTools>,
        "ReadResourceRequest" | "ReadResourceResultResponse" => message::<ReadResource>,
        "SubscriptionsListenRequest" | "SubscriptionsListenResultResponse" => message::<Listen>,
        "HeaderMismatchError"
        | "MissingRequiredClientCapabilityError"
        | "UnsupportedProtocolVersionError" => message::<CallTool>,

        "CancelledNotification" => notification::<Cancelled>,
        "LoggingMessageNotification" => notification::<LogMessage>,
        "ProgressNotification" => notification::<Progress>,
        "PromptListChangedNotification" => notification::<PromptListChanged>,
        "ResourceListChangedNotification" => notification::<ResourceListChanged>,
        "ResourceUpdatedNotification" => notification::<ResourceUpdated>,
        "SubscriptionsAcknowledgedNotification" => notification::<Acknowledged>,
        "ToolListChangedNotification" => notification::<ToolListChanged>,

        "CallToolRequestParams" => beside::<CallToolParams, RequestFields>,
        "CompleteRequestParams" => beside::<CompleteParams, RequestFields>,
        "GetPromptRequestParams" => beside::<GetPromptParams, RequestFields>,
        "PaginatedRequestParams" => beside::<PageParams, RequestFields>,
        "CallToolResult" => beside::<CallToolResult, ResultFields>,
        "CompleteResult" => beside::<CompleteResult, ResultFields>,
        "DiscoverResult" => beside::<DiscoverResult, ResultFields>,
        "GetPromptResult" => beside::<GetPromptResult, ResultFields>,
        "InputRequiredResult" => beside::<InputRequired, ResultFields>,
        "ListPromptsResult" => beside::<ListPromptsResult, ResultFields>,
        "ListResourcesResult" => beside::<ListResourcesResult, ResultFields>,
        "ListResourceTemplatesResult" => beside::<ListTemplatesResult, ResultFields>,
        "ListToolsResult" => beside::<ListToolsResult, ResultFields>,
        "ReadResourceResult" => beside::<ReadResourceResult, ResultFields>,
        "SubscriptionsListenResult" => beside::<Empty, ResultFields>,

        "CreateMessageRequest" | "ElicitRequest" | "ListRootsRequest" => beside::<InputRequest, Id>,
        "InputRequests" => alone::<BTreeMap<String, InputRequest>>,
        "InputResponses" => alone::<BTreeMap<String, InputResponse>>,
        "CreateMessageRequestParams" => alone::<CreateMessage>,
        "CreateMessageResult" => alone::<CreateMessageResult>,
        "ElicitRequestFormParams" | "ElicitRequestURLParams" => alone::<Elicit>,
        "ElicitResult" => alone::<ElicitResult>,
        "ListRootsResult" => alone::<ListRootsResult>,
        "ModelPreferences" => alone::<ModelPreferences>,
        "Root" => alone::<Root>,
        "SamplingMessage" => alone::<SamplingMessage>,
        "ToolResultContent" | "ToolUseContent" => alone::<Block>,

        "AudioContent" | "EmbeddedResource" | "ImageContent" | "ResourceLink" | "TextContent" => {
            alone::<Content>
        }
        "BlobResourceContents" | "TextResourceContents" => alone::<ResourceContents>,
        "CancelledNotificationParams" => alone::<Cancelled>,
        "ClientCapabilities" | "ServerCapabilities" => alone::<Capabilities>,
        "InternalError" | "InvalidParamsError" | "MethodNotFoundError" | "ParseError" => {
            alone::<ErrorObject>
        }
        "LoggingMessageNotificationParams" => alone::<LogMessage>,
        "ProgressNotificationParams" => alone::<Progress>,
        "Resource" => alone::<ResourceInfo>,
        "ResourceUpdatedNotificationParams" => alone::<UriParams>,
        "Tool" => alone::<ToolInfo>,
        field if field.ends_with("Schema") => alone::<FormField>,
        other => bail!("no type stands for {other}"),
    };
    through(example)
}

#[derive(Serialize, Deserialize)]
struct Id {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<RequestId>,
}

#[derive(Serialize, Deserialize)]
struct Meta {
    #[serde(rename = "_meta", skip_serializing_if = "Option::is_none")]
    meta: Option<JsonObject>,
}

/// A server knows an answer's type from its question. An example comes without.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum InputResponse {
    Elicit(ElicitResult),
    Sample(CreateMessageResult),
    Roots(ListRootsResult),
}

fn alone<T: Serialize + DeserializeOwned>(example: &Value) -> Result<Value> {
    Ok(json!(T::deserialize(example)?))
}

/// A method's own type, and beside it the fields that every message of its kind has.
fn beside<A: Serialize + DeserializeOwned, B: Serialize + DeserializeOwned>(
    example: &Value,
) -> Result<Value> {
    Ok(json!(write::Merged { first: A::deserialize(example)?, second: B::deserialize(example)? }))
}

fn message<M: Method>(example: &Value) -> Result<Value> {
    let text = example.to_string();
    match parse(&text).map_err(|malformed| malformed.error)? {
        Message::Request(request) => {
            let params = beside::<M::Params, RequestFields>(&request.params.raw().decode()?)?;
            Ok(json!(write::Call { id: Some(&request.id), method: M::NAME, params }))
        }
        Message::Response(response) => {
            let id = response.id.context("no id")?;
            Ok(match response.outcome {
                Ok(result) => json!(write::Success {
                    id: &id,
                    result: beside::<M::Result, ResultFields>(&result.decode()?)?
                }),
                Err(error) => json!(write::Failure::new(Some(&id), &error, Revision::LATEST)),
            })
        }
        Message::Notification { .. } => Err(anyhow!("a notification")),
    }
}

fn notification<N: Notification>(example: &Value) -> Result<Value> {
    let text = example.to_string();
    let Ok(Message::Notification { params, .. }) = parse(&text) else { bail!("no notification") };
    Ok(json!(write::Call {
        id: None,
        method: N::NAME,
        params: beside::<N::Params, Meta>(&params.raw().decode()?)?
    }))
}

/// Equality as JSON has it: `50` and `50.0` are one number.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

fn parse(text: &str) -> Result<Message<'_>, Malformed> {
    match Frame::parse(text.as_bytes(), 64, usize::MAX)? {
        Frame::Message(message) => Ok(message),
        Frame::Batch(items) => Message::of_batch(items[0]),
    }
}
