//! From a question on the wire to its seat, and from the answer back.

use std::sync::{Arc, atomic::Ordering};

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, Feature, Method, Model, User,
    input::InputRequest,
    jsonrpc::{ErrorObject, Request, code, write},
    lifecycle::Ping,
};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{Answers, Asked, MOST_OPEN, QUESTION_TIME};
use crate::connection::Connection;

impl Connection {
    /// Puts a question to its seat. The error says why there is no answer.
    pub(crate) async fn ask(&self, question: InputRequest) -> Result<Value, ErrorObject> {
        match question {
            InputRequest::Elicit(question) => self.put_to::<User>(question).await,
            InputRequest::Sample(question)
                if question.tools.is_some() || question.tool_choice.is_some() =>
            {
                Err(ErrorObject::new(code::INVALID_PARAMS, "this host does not sample with tools"))
            }
            InputRequest::Sample(question) => self.put_to::<Model>(*question).await,
            InputRequest::ListRoots(_) => self.put_to::<Application>(Empty {}).await,
            _ => Err(ErrorObject::new(code::METHOD_NOT_FOUND, "it is of an unknown kind")),
        }
    }

    async fn put_to<D: Answers>(&self, question: D::Question) -> Result<Value, ErrorObject> {
        if !D::CAPABILITIES.iter().all(|path| self.options.capabilities.has(path)) {
            // To the spec, a form that is not taken is a mode that was not declared.
            let code =
                if D::NAME == User::NAME { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND };
            return Err(ErrorObject::new(code, format!("the {}'s seat takes none", D::NAME)));
        }
        let (queue, (reply, answer)) = (D::queue(&self.questions), oneshot::channel());
        let answered = async {
            let sender = queue.sender.lock().clone()?;
            sender.send(Asked { question, reply }).await.ok()?;
            answer.await.ok()
        };
        let forgotten = async {
            tokio::time::sleep(self.options.timeout).await;
            !queue.is_attended.load(Ordering::Relaxed)
        };
        let answered = tokio::select! {
        answered = tokio::time::timeout(QUESTION_TIME, answered) => {
            answered.ok().flatten().ok_or_else(|| format!("the {} gave no answer", D::NAME))
        }
        true = forgotten => Err(format!("nobody calls `next_question` on the {}'s seat", D::NAME)),
        };
        let mut answer = answered.map_err(|why| ErrorObject::new(code::INTERNAL_ERROR, why))?;
        answer.downgrade(self.revision());
        Ok(json!(answer))
    }

    /// Answers a request of the server's own, in the handshake era.
    pub(crate) fn serve(self: &Arc<Self>, request: &Request<'_>) {
        let (mut serving, is_ping) = (self.questions.serving.lock(), request.method == Ping::NAME);
        // Open questions do not keep a ping from being answered.
        let most = if is_ping { 2 * MOST_OPEN } else { MOST_OPEN };
        if !self.revision().has(Feature::Handshake)
            || serving.len() >= most
            || serving.contains_key(&request.id)
        {
            return tracing::warn!(method = %request.method, "passed over a request from the server");
        }
        let params: Value = request.params.raw().decode().unwrap_or_default();
        let question =
            serde_json::from_value(json!({ "method": request.method, "params": params }));
        let is_question = ["elicitation/create", "roots/list", "sampling/createMessage"]
            .contains(&&*request.method);
        let (connection, id) = (Arc::clone(self), request.id.clone());
        let task = tokio::spawn(async move {
            let outcome = match question {
                _ if is_ping => Ok(json!({})),
                Ok(question) => {
                    let answer = connection.ask(question).await;
                    connection.questions.served.fetch_add(1, Ordering::Relaxed);
                    answer
                }
                Err(error) => Err(ErrorObject::new(
                    if is_question { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND },
                    error.to_string(),
                )),
            };
            connection.questions.serving.lock().remove(&id);
            let response = match &outcome {
                Ok(result) => json!(write::Success { id: &id, result }),
                Err(error) => json!(write::Failure::new(Some(&id), error, connection.revision())),
            };
            connection.send(response, None).await
        });
        serving.insert(request.id.clone(), task.abort_handle());
    }
}
