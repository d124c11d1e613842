//! Methods whose handlers a test supplies.

use mcp_protocol::{Method, Model};
use mcp_runtime::{Context, Error, Implementation, Mount, Primitive, Route, Server, ServerBuilder};
use serde_json::{Value, json};

/// Mounts whatever its closure declares.
pub struct Mounts<F>(pub F);

impl<F: FnOnce(&mut Mount)> Primitive for Mounts<F> {
    fn mount(self, mount: &mut Mount) {
        self.0(mount);
    }
}

/// Returns its parameters.
pub struct Echo;

impl Method for Echo {
    const NAME: &'static str = "test/echo";
    type Decider = Model;
    type Params = Value;
    type Result = Value;
}

/// Runs the test's own handler.
pub struct Run;

impl Method for Run {
    const NAME: &'static str = "test/run";
    const SUBJECT: Option<&'static str> = Some("name");
    const CACHEABLE: bool = true;
    const MAY_ASK: bool = true;
    type Decider = Model;
    type Params = Value;
    type Result = Value;
}

pub fn builder() -> ServerBuilder {
    let echo = Route::new(Echo, |params, _| async move { Ok(json!({ "echo": params["say"] })) });
    Server::builder(Implementation::new("fixture", "1"))
        .with(Mounts(|mount: &mut Mount| mount.route(echo)))
}

pub fn running<F>(handler: impl Fn(Value, Context) -> F + Send + Sync + 'static) -> ServerBuilder
where
    F: Future<Output = Result<Value, Error>> + Send + 'static,
{
    builder().with(Mounts(|mount: &mut Mount| mount.route(Route::new(Run, handler))))
}

pub fn server() -> Server {
    builder().build().unwrap()
}

/// Why a server with what `mount` declares cannot be built.
pub fn mistake(mount: impl FnOnce(&mut Mount)) -> String {
    builder().with(Mounts(mount)).build().unwrap_err().to_string()
}
