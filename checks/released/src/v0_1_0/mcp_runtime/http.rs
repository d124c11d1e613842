//! `mcp_runtime::http`, as released in 0.1.0.

use std::{convert::Infallible, fmt::Debug, pin::Pin};

use bytes::Bytes;
use http::{Request, Response, StatusCode};
use mcp_runtime::{
    Server,
    auth::Auth,
    http::{Body, Endpoint, EndpointBuilder},
};
use tokio::net::TcpListener;
use tower_service::Service;

fn functions() {
    fn shutdown_signal() -> std::io::Result<impl Future<Output = ()> + Send> {
        mcp_runtime::http::shutdown_signal()
    }
}

fn body() {
    implements!(Body: http_body::Body<Data = Bytes, Error = Infallible> + Debug + Send + Unpin);
}

fn endpoint_builder() {
    implements!(EndpointBuilder: Debug + Send + Sync + Unpin);

    let _: fn(EndpointBuilder, &str) -> EndpointBuilder = EndpointBuilder::allow_host;
    let _: fn(EndpointBuilder, &str) -> EndpointBuilder = EndpointBuilder::allow_origin;
    let _: fn(EndpointBuilder, &'static str, &'static str) -> EndpointBuilder =
        EndpointBuilder::setting_names;
    let _: fn(EndpointBuilder, Auth) -> EndpointBuilder = EndpointBuilder::auth;
    let _: fn(EndpointBuilder) -> Endpoint = EndpointBuilder::build;

    fn page<F: Future<Output = Response<String>> + Send + 'static>(
        this: EndpointBuilder,
        path: &'static str,
        page: impl Fn() -> F + Send + Sync + 'static,
    ) -> EndpointBuilder {
        EndpointBuilder::page::<F>(this, path, page)
    }

    fn on_response(
        this: EndpointBuilder,
        observer: impl Fn(StatusCode) + Send + Sync + 'static,
    ) -> EndpointBuilder {
        EndpointBuilder::on_response(this, observer)
    }
}

fn endpoint() {
    implements!(Endpoint: Clone + Debug + Send + Sync + Unpin);

    let _: fn(Server) -> EndpointBuilder = Endpoint::builder;
    let _: fn(&Endpoint) = Endpoint::recheck_tokens;

    fn service<B: http_body::Body<Data: Send, Error: Send> + Send + 'static>(
        value: Endpoint,
    ) -> impl Service<
        Request<B>,
        Response = Response<Body>,
        Error = Infallible,
        Future = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>,
    > {
        value
    }

    fn drain(this: &Endpoint) -> impl Future<Output = ()> + Send {
        Endpoint::drain(this)
    }

    fn serve(
        this: Endpoint,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> impl Future<Output = ()> {
        Endpoint::serve(this, listener, shutdown)
    }

    fn serve_is_send(
        this: Endpoint,
        listener: TcpListener,
        shutdown: impl Future<Output = ()> + Send,
    ) -> impl Send {
        Endpoint::serve(this, listener, shutdown)
    }
}
