//! Asking in the stateless era: the questions go out as an `input_required` result, and the client sends the request
//! again with the answers.

use mcp_protocol::{
    JsonObject,
    input::InputRequired,
    jsonrpc::Fields,
    meta::{RequestFields, ResultFields},
};
use serde::Deserialize;
use serde_json::json;

use super::call::Call;
use crate::{
    Error, Reply, Route,
    questions::{RequestState, fingerprint},
};

/// What a client adds when it sends a request again.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Retry {
    input_responses: Option<JsonObject>,
    request_state: Option<String>,
}

/// Turns the open questions into the request's result.
pub(super) fn suspend(call: &Call, params: &Fields<'_>) -> Result<Reply, Error> {
    let server = call.server();
    let mut record = call.questions.lock();
    let questions = record.next_round(server.limits.question_rounds)?;
    let state = RequestState::new(&record, server.limits.answer_timeout);
    let signed = server.state_key.read().sign(&request_fingerprint(call, params)?, &state)?;

    let result = InputRequired::default().input_requests(questions).request_state(signed);
    Ok(Reply::new(result).result_type(ResultFields::INPUT_REQUIRED))
}

/// Restores the record of questions, if the request is a retry.
pub(super) fn resume(call: &Call, params: &Fields<'_>) -> Result<(), Error> {
    if params.get("requestState").is_none() && params.get("inputResponses").is_none() {
        return Ok(());
    }
    let retry: Retry = Route::decode(params)?;
    let state = match &retry.request_state {
        Some(signed) => {
            let request = request_fingerprint(call, params)?;
            call.server().state_key.read().verify(&request, signed)?
        }
        None => RequestState::default(),
    };
    *call.questions.lock() = state.into_record(retry.input_responses.unwrap_or_default());
    Ok(())
}

/// Who asks for what, leaving out the parameters that differ between a request and its retry.
fn request_fingerprint(call: &Call, params: &Fields<'_>) -> Result<String, Error> {
    let mut own_params: JsonObject = Route::decode(params)?;
    own_params.retain(|name, _| !RequestFields::NAMES.contains(&name.as_str()));
    Ok(fingerprint(json!([call.caller.identity().subject(), call.method(), own_params])))
}
