//! The grader: a real host, which runs a learner's program once in each era of the protocol.
//!
//! It never reads source text. It sends requests from the right seat, with inputs that vary, and
//! judges what comes back. Where the learner writes a host, it plays the server.

mod failure;
mod inputs;
mod offer;
mod process;
mod reply;
mod server;
pub(crate) mod stage;
mod trial;

use std::path::Path;

use anyhow::Result;
use mcp_protocol::Revision;

pub(crate) use self::{
    failure::{Failure, Graded, Seen},
    inputs::Inputs,
    offer::Primitive,
    reply::Reply,
    server::{Server, next_change},
    trial::Trial,
};

pub(crate) struct Verdict {
    /// The first failure, and the revision that was spoken. None is a pass.
    pub(crate) failure: Option<(Revision, Failure)>,
    /// What the program printed there, unless the failure already says so.
    pub(crate) stderr: String,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn grade(
    program: &Path,
    seed: u32,
    checks: impl AsyncFn(&mut Trial) -> Graded,
) -> Result<Verdict> {
    let mut inputs = Inputs::from_seed(seed);
    let mut verdict = Verdict { failure: None, stderr: String::new() };
    for revision in [Revision::LATEST, Revision::LATEST_HANDSHAKE] {
        let mut trial = Trial::new(program, revision, inputs.fork())?;
        let graded = checks(&mut trial).await;
        let ending = trial.end(graded).await;
        verdict.stderr = ending.stderr;
        if let Err(failure) = ending.graded {
            verdict.failure = Some((revision, failure));
            break;
        }
    }
    Ok(verdict)
}
