//! One run of a request from the top: its middleware, if it has any, and then its handler.

use std::{collections::BTreeMap, future::ready, sync::Arc};

use mcp_protocol::{JsonObject, input::InputRequest, jsonrpc::Fields};

use super::{blocking, builtin, call::Call, router::Handler};
use crate::{
    Context, Error, ErrorKind, Reply, Work,
    middleware::{Chain, Middleware, Next, ProgressSink, Request},
    panic::{CatchPanic, catch_panic},
};

pub(super) fn start(call: &Arc<Call>, params: &Fields<'_>) -> CatchPanic<Reply> {
    if call.route.middleware.is_empty() {
        return start_handler(call, params);
    }
    let request = Request::new(&call.route.settings, call.caller.clone(), params.to_static());
    let chain = Arc::<Call>::clone(call);
    CatchPanic::new(Box::pin(async move { Next::new(&request, chain).run().await }))
}

fn start_handler(call: &Arc<Call>, params: &Fields<'_>) -> CatchPanic<Reply> {
    let work = catch_panic(|| match &call.route.handler {
        Handler::Mounted(handler) => handler(params, Context::new(Arc::<Call>::clone(call))),
        Handler::Builtin(method) => builtin::start(method, call, params),
    });
    let mut work = work.unwrap_or_else(|error| Box::pin(ready(Err(error))));
    if cfg!(debug_assertions) {
        work = blocking::warn_if_it_blocks(work, &call.route.settings, params);
    }
    CatchPanic::new(work)
}

/// An open question counts though the handler went on without its answer: what it made then is not the result.
pub(super) fn is_asking(call: &Call, outcome: &Result<Reply, Error>) -> bool {
    call.questions.lock().has_open_question()
        || outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::InputRequired)
}

impl Chain for Call {
    fn middleware(&self) -> &[Arc<dyn Middleware>] {
        &self.route.middleware
    }

    fn start_handler(self: Arc<Self>, params: &Fields<'_>) -> Work {
        let work = start_handler(&self, params);
        Box::pin(async move {
            let outcome = work.await;
            // Middleware must not take what was made without an answer for the result.
            self.questions.lock().ensure_answered()?;
            outcome
        })
    }

    fn detach(&self, progress: ProgressSink) -> Arc<dyn Chain> {
        Arc::new(self.detached(progress))
    }

    fn take_questions(
        &self,
        outcome: &Result<Reply, Error>,
    ) -> Result<Option<BTreeMap<String, InputRequest>>, Error> {
        if !is_asking(self, outcome) {
            return Ok(None);
        }
        self.questions.lock().next_round(self.server().limits.question_rounds).map(Some)
    }

    fn add_answers(&self, answers: JsonObject) {
        let mut record = self.questions.lock();
        for (key, answer) in answers {
            record.add_answer(key, Ok(answer));
        }
    }

    fn cancel(&self) {
        self.status.cancel();
    }
}
