//! Running the rest of a request apart from the request itself, which is answered at once.

use std::{collections::BTreeMap, fmt, sync::Arc};

use mcp_protocol::{JsonObject, input::InputRequest};

use super::{Chain, Next, Request};
use crate::{Error, Reply, panic::CatchPanic};

/// The rest of a request, free of its connection. Get it from [`Next::detach`].
///
/// Its handler has a [`Context`](crate::Context) like any other, which outlives the request and can still ask. Only
/// dropping this cancels it. It counts against none of the server's [limits](crate::Limits) of open requests, so bound
/// how many you keep.
#[must_use = "nothing runs until `run` is awaited"]
pub struct Detached {
    request: Request,
    chain: Arc<dyn Chain>,
    depth: usize,
}

impl Next<'_> {
    /// Takes the rest of the request away, to run later or elsewhere, while you answer the request yourself.
    ///
    /// The handler's progress goes to `on_progress`: how much is done, of what total, and a message. Its log messages
    /// are dropped. `on_progress` is kept until the handler, its action and its offloaded work have all ended, so it
    /// can own a permit that counts them.
    pub fn detach(
        self,
        on_progress: impl Fn(f64, Option<f64>, Option<&str>) + Send + Sync + 'static,
    ) -> Detached {
        let chain = self.chain.detach(Box::new(on_progress));
        Detached { request: self.request.clone(), chain, depth: self.depth }
    }
}

impl Detached {
    /// Runs the handler to its result. A panic is an internal error.
    ///
    /// `ask` is given each round of questions by their keys, and returns the client's results under the same keys. The
    /// handler then runs again from the top. A key may come again in a later round.
    pub async fn run<F>(
        self,
        mut ask: impl FnMut(BTreeMap<String, InputRequest>) -> F,
    ) -> Result<Reply, Error>
    where
        F: Future<Output = Result<JsonObject, Error>>,
    {
        loop {
            let outcome = self.run_once().await;
            let Some(questions) = self.chain.take_questions(&outcome)? else { return outcome };
            self.chain.add_answers(ask(questions).await?);
        }
    }

    fn run_once(&self) -> CatchPanic<Reply> {
        let request = self.request.clone();
        let chain = Arc::clone(&self.chain);
        let depth = self.depth;
        CatchPanic::new(Box::pin(
            async move { Next { request: &request, chain, depth }.run().await },
        ))
    }
}

impl Drop for Detached {
    fn drop(&mut self) {
        self.chain.cancel();
    }
}

impl fmt::Debug for Detached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Detached").field("request", &self.request).finish_non_exhaustive()
    }
}
