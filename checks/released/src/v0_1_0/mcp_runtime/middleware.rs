//! `mcp_runtime::middleware`, as released in 0.1.0.

use std::{
    borrow::Cow,
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

use mcp_protocol::jsonrpc::Fields;
use mcp_runtime::{
    Caller, Error, Reply, async_trait,
    middleware::{Middleware, Next, Request, RequestLog, Timeout},
};

fn functions() {
    let _: fn(&Result<Reply, Error>) -> &'static str = mcp_runtime::middleware::outcome_name;
}

fn middleware() {
    fn implied<T: Middleware>() {
        implements!(T: Send + Sync + 'static);
    }

    fn dyn_compatible(_: &dyn Middleware) {}

    struct Minimal;

    #[async_trait]
    impl Middleware for Minimal {
        async fn handle(&self, _: &Request, _: Next<'_>) -> Result<Reply, Error> {
            unimplemented!()
        }
    }
}

fn request() {
    implements!(Request: Debug + Send + Sync + Unpin);

    let _: fn(&Request) -> &'static str = Request::method;
    let _: fn(&Request) -> Option<Cow<'_, str>> = Request::target;
    let _: fn(&Request) -> &Fields<'_> = Request::params;
    let _: fn(&Request) -> &Caller = Request::caller;
    let _: fn(&Request) -> bool = Request::is_subscription;
}

fn next() {
    implements!(Next<'_>: Debug + Send + Sync + Unpin);

    fn run(this: Next<'_>) -> impl Future<Output = Result<Reply, Error>> + Send {
        Next::run(this)
    }
}

fn timeout() {
    implements!(Timeout: Debug + Clone + Copy + Middleware);
    implements!(Timeout: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Duration) -> Timeout = Timeout::new;
}

fn request_log() {
    implements!(RequestLog: Debug + Clone + Copy + Default + Middleware);
    implements!(RequestLog: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}
