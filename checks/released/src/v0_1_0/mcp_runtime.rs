//! The root of `mcp_runtime`, as released in 0.1.0.

mod ask;
mod auth;
mod files;
mod http;
mod middleware;
mod primitive;
mod schema;
mod server;
mod testing;

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Capabilities, lifecycle::Implementation, reporting::LogLevel, subscriptions::Change,
};
use mcp_runtime::{
    Caller, Context, Error, ErrorKind, Identity, Logging, Primitive, Quoted, Reporter, Topic,
    ask::Question,
};
use serde_json::Value;

fn re_exports() {
    same_type!(mcp_runtime::protocol::Revision, mcp_protocol::Revision);
    same_type!(mcp_runtime::Implementation, mcp_protocol::lifecycle::Implementation);

    #[mcp_runtime::async_trait]
    trait Asynchronous {
        async fn run(&self);
    }
}

fn functions() {
    let _: fn() = mcp_runtime::log_to_stderr;
}

fn caller() {
    implements!(Caller: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Caller) -> &Identity = Caller::identity;
    let _: fn(&Caller) -> Option<&Implementation> = Caller::client;
    let _: fn(&Caller) -> &Capabilities = Caller::capabilities;
    let _: fn(&Caller) -> Option<LogLevel> = Caller::log_level;
}

fn identity() {
    implements!(Identity: Debug + Clone + Default + PartialEq + Eq);
    implements!(Identity: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Identity) -> Option<&str> = Identity::subject;
    let _: fn(&Identity, &str) -> bool = Identity::has_scope;
    let _: fn(&Identity, &[&str]) -> Result<(), Error> = Identity::require_scopes;

    fn new(subject: impl Into<String>) -> Identity {
        Identity::new(subject)
    }

    fn with_scopes(this: Identity, scopes: impl IntoIterator<Item: Into<String>>) -> Identity {
        Identity::with_scopes(this, scopes)
    }
}

fn topic() {
    implements!(Topic: Clone + Debug + Send + Sync + Unpin);

    let _: fn(&Topic) = Topic::notify;
    let _: fn(&Topic, &str) = Topic::notify_item;
    let _: fn(&Topic) -> bool = Topic::has_subscribers;

    fn new<C: Change>(change: C) -> Topic {
        Topic::new::<C>(change)
    }

    fn notify_where(this: &Topic, concerns: impl Fn(&str, &Identity) -> bool) {
        Topic::notify_where(this, concerns)
    }

    fn subscribed(this: &Topic) -> impl Future<Output = ()> + Send {
        Topic::subscribed(this)
    }
}

fn context() {
    implements!(Context: Debug + Send + Sync + Unpin);

    let _: fn(&Context) -> &Caller = Context::caller;
    let _: for<'s> fn(&'s Context, &str) -> Option<&'s Value> = Context::meta;
    let _: fn(&Context) -> Reporter = Context::reporter;

    fn ask<Q: Question>(this: &Context, key: &str, question: Q) -> Result<Q::Answer, Error> {
        Context::ask::<Q>(this, key, question)
    }

    fn act<T: Send + 'static>(
        this: Context,
        action: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> impl Future<Output = Result<T, Error>> + Send {
        Context::act::<T>(this, action)
    }

    fn act_blocking<T: Send + 'static>(
        this: Context,
        action: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> impl Future<Output = Result<T, Error>> + Send {
        Context::act_blocking::<T>(this, action)
    }

    fn offload<T: Send + 'static>(
        this: &Context,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> impl Future<Output = Result<T, Error>> + Send {
        Context::offload::<T>(this, work)
    }
}

fn error() {
    implements!(Error: Debug + Clone + Display + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!(Box<dyn std::error::Error + Send + Sync>: From<Error>);
    implements!(Box<dyn std::error::Error>: From<Error>);

    let _: fn(Error, Value) -> Error = Error::with_data;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> &str = Error::message;

    fn from<E: std::error::Error>(value: Error) -> impl From<E> {
        value
    }

    fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::new(kind, message)
    }

    fn invalid_argument(message: impl Into<String>) -> Error {
        Error::invalid_argument(message)
    }

    fn not_found(message: impl Into<String>) -> Error {
        Error::not_found(message)
    }

    fn failed(message: impl Into<String>) -> Error {
        Error::failed(message)
    }

    fn internal(cause: impl Display) -> Error {
        Error::internal(cause)
    }
}

fn error_kind() {
    implements!(ErrorKind: Debug + Clone + Copy + PartialEq + Eq);
    implements!(ErrorKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ErrorKind = ErrorKind::InvalidArgument;
    let _: ErrorKind = ErrorKind::NotFound;
    let _: ErrorKind = ErrorKind::Failed;
    let _: ErrorKind = ErrorKind::Forbidden;
    let _: ErrorKind = ErrorKind::MissingScope;
    let _: ErrorKind = ErrorKind::Busy;
    let _: ErrorKind = ErrorKind::TimedOut;
    let _: ErrorKind = ErrorKind::Internal;
    let _: ErrorKind = ErrorKind::CannotAsk;
    let _: ErrorKind = ErrorKind::InputRequired;
    let _: ErrorKind = ErrorKind::Protocol;
}

fn quoted<'a>() {
    implements!(Quoted<'_>: Debug + Clone + Copy + Display);
    implements!(Quoted<'_>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&'a str) -> Quoted<'a> = Quoted;
}

fn logging() {
    implements!(Logging: Debug + Clone + Copy + Primitive);
    implements!(Logging: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Logging = Logging;
}

fn reporter() {
    implements!(Reporter: Debug + Clone + Send + Sync + Unpin);

    let _: fn(&Reporter, f64, Option<f64>, Option<&str>) = Reporter::progress;

    fn log(this: &Reporter, level: LogLevel, data: impl Into<Value>) {
        Reporter::log(this, level, data)
    }
}
