//! Routing a question to the seat that can answer it, in either era.

use mcp_protocol::{
    Application, Downgrade, Empty, Model, User,
    elicitation::{Elicit, ElicitResult, Mode},
    input::InputRequest,
    jsonrpc::{ErrorObject, code},
};
use serde_json::{Value, json};

use super::{Answers, Asker, NoAnswer};
use crate::connection::Connection;

/// Puts a question to its seat. The error says why there is no answer.
pub(crate) async fn ask(
    connection: &Connection,
    question: InputRequest,
) -> Result<Value, ErrorObject> {
    match question {
        InputRequest::Elicit(question) => Ok(json!(ask_user(connection, question).await?)),
        InputRequest::Sample(question) => {
            if question.tools.is_some() || question.tool_choice.is_some() {
                let message = "this host does not sample with tools";
                return Err(ErrorObject::new(code::INVALID_PARAMS, message));
            }
            ensure_declared::<Model>(connection)?;
            Ok(json!(ask_seat::<Model>(connection, *question).await?))
        }
        InputRequest::ListRoots(_) => {
            ensure_declared::<Application>(connection)?;
            Ok(json!(ask_seat::<Application>(connection, Empty {}).await?))
        }
        _ => Err(ErrorObject::new(code::METHOD_NOT_FOUND, "it is of an unknown kind")),
    }
}

async fn ask_user(
    connection: &Connection,
    mut question: Elicit,
) -> Result<ElicitResult, ErrorObject> {
    let capabilities = &connection.options.capabilities;
    let is_form = question.mode != Some(Mode::Url);
    let mode = if is_form { "form" } else { "url" };
    if !capabilities.has(&["elicitation", mode]) {
        let takes_forms = capabilities.has(&["elicitation", "form"]);
        let what = if takes_forms { "only forms" } else { "none" };
        // The spec has its own code for a mode that was not declared.
        return Err(ErrorObject::new(
            code::INVALID_PARAMS,
            format!("the user's seat takes {what}"),
        ));
    }
    if is_form {
        question.url = None;
    }
    let mut answer = ask_seat::<User>(connection, question.clone()).await?;
    if !is_form {
        // A server could pose as a sign-in, to be sent the address with the user's code in it.
        answer.content = None;
    }

    #[cfg(feature = "validation")]
    if connection.options.checks_schemas {
        crate::validation::check_answer(&question, &answer).map_err(|fault| {
            let message = format!("the user's answer does not fit the form: {fault}");
            ErrorObject::new(code::INTERNAL_ERROR, message)
        })?;
    }
    Ok(answer)
}

fn ensure_declared<D: Answers>(connection: &Connection) -> Result<(), ErrorObject> {
    if D::CAPABILITIES.iter().all(|path| connection.options.capabilities.has(path)) {
        return Ok(());
    }
    Err(ErrorObject::new(code::METHOD_NOT_FOUND, format!("the {}'s seat takes none", D::NAME)))
}

async fn ask_seat<D: Answers>(
    connection: &Connection,
    question: D::Question,
) -> Result<D::Answer, ErrorObject> {
    let options = &connection.options;
    let queue = D::queue(&connection.questions);
    let asker = Asker { server_name: options.server_name(), is_sign_in: false };
    let reason = match queue.ask(question, asker, options.timeout).await {
        Ok(mut answer) => {
            answer.downgrade(connection.revision());
            return Ok(answer);
        }
        Err(NoAnswer::NotGiven) => format!("the {} gave no answer", D::NAME),
        Err(NoAnswer::NoReader) => {
            format!("nobody calls `next_question` on the {}'s seat", D::NAME)
        }
    };
    Err(ErrorObject::new(code::INTERNAL_ERROR, reason))
}
