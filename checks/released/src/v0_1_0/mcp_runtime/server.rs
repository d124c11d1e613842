//! The server and its limits in the root of `mcp_runtime`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

use mcp_protocol::{Method, lifecycle::Implementation};
use mcp_runtime::{
    BuildError, Identity, Limits, Primitive, Server, ServerBuilder, middleware::Middleware,
};
use tokio::io::{AsyncRead, AsyncWrite};

fn limits() {
    implements!(Limits: Debug + Clone + PartialEq + Eq + Default);
    implements!(Limits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Limits) {
        let _: usize = value.frame_bytes;
        let _: usize = value.frame_values;
        let _: usize = value.nesting;
        let _: usize = value.requests_in_flight;
        let _: u32 = value.requests_per_minute;
        let _: u32 = value.local_requests_per_minute;
        let _: usize = value.open_per_caller;
        let _: usize = value.queued_output_bytes;
        let _: usize = value.page_size;
        let _: usize = value.subscriptions;
        let _: usize = value.subscribed_items;
        let _: u32 = value.question_rounds;
        let _: Duration = value.answer_timeout;
        let _: Duration = value.drain_timeout;
        let _: usize = value.sessions;
        let _: Duration = value.session_idle_timeout;
        let _: usize = value.connections;
        let _: Duration = value.client_timeout;
    }
}

fn server() {
    implements!(Server: Clone + Debug + Send + Sync + Unpin);

    let _: fn(Implementation) -> ServerBuilder = Server::builder;
    let _: fn(&Server, &[u8]) -> Result<(), BuildError> = Server::set_state_key;

    fn serve_stdio(this: &Server) -> impl Future<Output = std::io::Result<()>> + Send {
        Server::serve_stdio(this)
    }

    fn serve_stdio_as(
        this: &Server,
        identity: Identity,
    ) -> impl Future<Output = std::io::Result<()>> + Send {
        Server::serve_stdio_as(this, identity)
    }

    fn serve(
        this: &Server,
        identity: Identity,
        input: impl AsyncRead + Unpin,
        output: impl AsyncWrite + Unpin,
    ) -> impl Future<Output = std::io::Result<()>> {
        Server::serve(this, identity, input, output)
    }

    fn serve_is_send(
        this: &Server,
        identity: Identity,
        input: impl AsyncRead + Unpin + Send,
        output: impl AsyncWrite + Unpin + Send,
    ) -> impl Send {
        Server::serve(this, identity, input, output)
    }

    fn connect(
        this: &Server,
        identity: Identity,
    ) -> (impl AsyncRead + Send + Unpin + use<>, impl AsyncWrite + Send + Unpin + use<>) {
        Server::connect(this, identity)
    }
}

fn server_builder() {
    implements!(ServerBuilder: Debug + Send + Sync + Unpin);

    let _: fn(ServerBuilder) -> Result<Server, BuildError> = ServerBuilder::build;

    fn with(this: ServerBuilder, primitive: impl Primitive) -> ServerBuilder {
        ServerBuilder::with(this, primitive)
    }

    fn instructions(this: ServerBuilder, instructions: impl Into<String>) -> ServerBuilder {
        ServerBuilder::instructions(this, instructions)
    }

    fn layer(this: ServerBuilder, middleware: impl Middleware) -> ServerBuilder {
        ServerBuilder::layer(this, middleware)
    }

    fn limits(this: ServerBuilder, change: impl FnOnce(&mut Limits)) -> ServerBuilder {
        ServerBuilder::limits(this, change)
    }

    fn scope<M: Method>(this: ServerBuilder, method: M, scope: &'static str) -> ServerBuilder {
        ServerBuilder::scope::<M>(this, method, scope)
    }
}
