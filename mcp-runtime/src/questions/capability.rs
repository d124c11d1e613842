//! What a client must have declared to be asked each kind of question.

use mcp_protocol::{
    Capabilities, Feature,
    elicitation::{Elicit, FieldKind, FormSchema},
    input::InputRequest,
    sampling::{Block, CreateMessage},
};
use serde_json::json;

use crate::{Error, ErrorKind, caller::Client};

struct Requirement {
    capability: &'static [&'static str],
    /// What the client's revision must have too.
    feature: Option<Feature>,
}

/// `is_reachable` says whether the transport could carry the question and its answer.
pub(crate) fn ensure_can_ask(
    question: &InputRequest,
    client: &Client,
    is_reachable: bool,
) -> Result<(), Error> {
    let Requirement { capability, feature } = requirement(question, &client.capabilities);
    let has_feature = feature.is_none_or(|feature| client.revision.has(feature));
    let is_declared = has_feature && client.capabilities.has(capability);
    if is_declared && is_reachable {
        return Ok(());
    }

    let name = capability.join(".");
    let message = if is_declared {
        format!("This needs `{name}`, and so a session that accepts `text/event-stream`.")
    } else {
        format!("This needs a client with the capability `{name}`, on a revision that has it.")
    };
    let mut required = Capabilities::default();
    required.set(capability, json!({}));
    let data = json!({ "requiredCapabilities": required });
    Err(Error::new(ErrorKind::CannotAsk, message).with_data(data))
}

fn requirement(question: &InputRequest, declared: &Capabilities) -> Requirement {
    let needs = |capability, feature| Requirement { capability, feature };
    match question {
        InputRequest::Elicit(Elicit { requested_schema: Some(form), .. }) => {
            let feature =
                if needs_multiple_choice(form) { Feature::RichForms } else { Feature::Forms };
            if declared.has(&["elicitation", "url"]) {
                needs(&["elicitation", "form"], Some(feature))
            } else {
                // A bare `elicitation: {}` means forms.
                needs(&["elicitation"], Some(feature))
            }
        }
        InputRequest::Elicit(_) => needs(&["elicitation", "url"], Some(Feature::UrlQuestions)),
        InputRequest::Sample(sample) if uses_tools(sample) => {
            needs(&["sampling", "tools"], Some(Feature::SamplingTools))
        }
        InputRequest::Sample(_) => needs(&["sampling"], None),
        _ => needs(&["roots"], None),
    }
}

fn needs_multiple_choice(form: &FormSchema) -> bool {
    let required = form.required.as_deref().unwrap_or_default();
    form.properties
        .iter()
        .any(|(name, field)| field.kind == FieldKind::Array && required.contains(name))
}

fn uses_tools(sample: &CreateMessage) -> bool {
    let mut blocks = sample.messages.iter().flat_map(|message| message.content.as_slice());
    sample.tools.is_some()
        || sample.tool_choice.is_some()
        || blocks.any(|block| matches!(block, Block::ToolUse(_) | Block::ToolResult(_)))
}
