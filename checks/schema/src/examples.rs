//! The official examples, each decoded into our types and encoded again.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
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
    // There is a folder for each type, with that type's name.
    let kinds =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    for kind in kinds {
        let kind = kind?;
        for file in fs::read_dir(kind.path())? {
            let path = file?.path();
            check_one(&kind.file_name().to_string_lossy(), &path)
                .with_context(|| path.display().to_string())?;
            count += 1;
        }
    }
    ensure!(count > 0, "no examples in {}", folder.display());
    Ok(count)
}

fn check_one(kind: &str, path: &Path) -> Result<()> {
    let example: Value = serde_json::from_slice(&fs::read(path)?)?;
    let encoded = round_trip(kind, &example)?;
    ensure!(is_same_json(&example, &encoded), "it came back as {encoded:#}");
    Ok(())
}

fn round_trip(kind: &str, example: &Value) -> Result<Value> {
    let decode_and_encode: fn(&Value) -> Result<Value> = match kind {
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

        "CallToolRequestParams" => merged::<CallToolParams, RequestFields>,
        "CompleteRequestParams" => merged::<CompleteParams, RequestFields>,
        "GetPromptRequestParams" => merged::<GetPromptParams, RequestFields>,
        "PaginatedRequestParams" => merged::<PageParams, RequestFields>,
        "CallToolResult" => merged::<CallToolResult, ResultFields>,
        "CompleteResult" => merged::<CompleteResult, ResultFields>,
        "DiscoverResult" => merged::<DiscoverResult, ResultFields>,
        "GetPromptResult" => merged::<GetPromptResult, ResultFields>,
        "InputRequiredResult" => merged::<InputRequired, ResultFields>,
        "ListPromptsResult" => merged::<ListPromptsResult, ResultFields>,
        "ListResourcesResult" => merged::<ListResourcesResult, ResultFields>,
        "ListResourceTemplatesResult" => merged::<ListTemplatesResult, ResultFields>,
        "ListToolsResult" => merged::<ListToolsResult, ResultFields>,
        "ReadResourceResult" => merged::<ReadResourceResult, ResultFields>,
        "SubscriptionsListenResult" => merged::<Empty, ResultFields>,

        "CreateMessageRequest" | "ElicitRequest" | "ListRootsRequest" => merged::<InputRequest, Id>,
        "InputRequests" => single::<BTreeMap<String, InputRequest>>,
        "InputResponses" => single::<BTreeMap<String, InputResponse>>,
        "CreateMessageRequestParams" => single::<CreateMessage>,
        "CreateMessageResult" => single::<CreateMessageResult>,
        "ElicitRequestFormParams" | "ElicitRequestURLParams" => single::<Elicit>,
        "ElicitResult" => single::<ElicitResult>,
        "ListRootsResult" => single::<ListRootsResult>,
        "ModelPreferences" => single::<ModelPreferences>,
        "Root" => single::<Root>,
        "SamplingMessage" => single::<SamplingMessage>,
        "ToolResultContent" | "ToolUseContent" => single::<Block>,

        "AudioContent" | "EmbeddedResource" | "ImageContent" | "ResourceLink" | "TextContent" => {
            single::<Content>
        }
        "BlobResourceContents" | "TextResourceContents" => single::<ResourceContents>,
        "CancelledNotificationParams" => single::<Cancelled>,
        "ClientCapabilities" | "ServerCapabilities" => single::<Capabilities>,
        "InternalError" | "InvalidParamsError" | "MethodNotFoundError" | "ParseError" => {
            single::<ErrorObject>
        }
        "LoggingMessageNotificationParams" => single::<LogMessage>,
        "ProgressNotificationParams" => single::<Progress>,
        "Resource" => single::<ResourceInfo>,
        "ResourceUpdatedNotificationParams" => single::<UriParams>,
        "Tool" => single::<ToolInfo>,
        field if field.ends_with("Schema") => single::<FormField>,
        other => bail!("no type stands for {other}"),
    };
    decode_and_encode(example)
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

/// A server knows an answer's type from its question. An example has no question, so each type is
/// tried in turn.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum InputResponse {
    Elicit(ElicitResult),
    Sample(CreateMessageResult),
    Roots(ListRootsResult),
}

fn single<T: Serialize + DeserializeOwned>(example: &Value) -> Result<Value> {
    Ok(json!(T::deserialize(example)?))
}

/// A method's own type `A`, merged with the fields `B` that every message of its kind has.
fn merged<A, B>(example: &Value) -> Result<Value>
where
    A: Serialize + DeserializeOwned,
    B: Serialize + DeserializeOwned,
{
    let first = A::deserialize(example)?;
    let second = B::deserialize(example)?;
    Ok(json!(write::Merged { first, second }))
}

fn message<M: Method>(example: &Value) -> Result<Value> {
    let text = example.to_string();
    match parse(&text).map_err(|malformed| malformed.error)? {
        Message::Request(request) => {
            let params = merged::<M::Params, RequestFields>(&request.params.raw().decode()?)?;
            Ok(json!(write::Call { id: Some(&request.id), method: M::NAME, params }))
        }
        Message::Response(response) => {
            let id = response.id.context("no id")?;
            match response.outcome {
                Ok(result) => {
                    let result = merged::<M::Result, ResultFields>(&result.decode()?)?;
                    Ok(json!(write::Success { id: &id, result }))
                }
                Err(error) => Ok(json!(write::Failure::new(Some(&id), &error, Revision::LATEST))),
            }
        }
        Message::Notification { .. } => bail!("it is a notification"),
    }
}

fn notification<N: Notification>(example: &Value) -> Result<Value> {
    let text = example.to_string();
    let Ok(Message::Notification { params, .. }) = parse(&text) else {
        bail!("it is no notification");
    };
    let params = merged::<N::Params, Meta>(&params.raw().decode()?)?;
    Ok(json!(write::Call { id: None, method: N::NAME, params }))
}

/// Equality as JSON has it: `50` and `50.0` are one number.
fn is_same_json(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_json(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            let is_in_b = |(key, value)| b.get(key).is_some_and(|other| is_same_json(value, other));
            a.len() == b.len() && a.iter().all(is_in_b)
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
