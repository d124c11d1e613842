//! The root of `mcp_host`, as released in 0.1.0.

mod seats;

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    process::Command,
    time::Duration,
};

use mcp_host::{Answers, Direction, Error, Host, HostBuilder, Notice, Notices, Seats, Watch};
use mcp_protocol::{
    Capabilities, Notification, Revision, jsonrpc::ErrorObject, lifecycle::Implementation,
    reporting::LogLevel, subscriptions::Change,
};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

fn re_exports() {
    same_type!(mcp_host::protocol::Revision, mcp_protocol::Revision);
    same_type!(mcp_host::Application, mcp_protocol::Application);
    same_type!(mcp_host::Model, mcp_protocol::Model);
    same_type!(mcp_host::Revision, mcp_protocol::Revision);
    same_type!(mcp_host::User, mcp_protocol::User);
    same_type!(mcp_host::Implementation, mcp_protocol::lifecycle::Implementation);
}

fn host_builder() {
    implements!(HostBuilder: Clone + Debug + Send + Sync + Unpin);

    let _: fn(HostBuilder, &str, Value) -> HostBuilder = HostBuilder::extension;
    let _: fn(HostBuilder, Duration) -> HostBuilder = HostBuilder::timeout;
    let _: fn(HostBuilder, LogLevel) -> HostBuilder = HostBuilder::log_level;
    let _: fn(HostBuilder) -> HostBuilder = HostBuilder::progress;

    fn revision(this: HostBuilder, revision: impl Into<Option<Revision>>) -> HostBuilder {
        HostBuilder::revision(this, revision)
    }

    fn answers<D: Answers>(this: HostBuilder, seat: D) -> HostBuilder {
        HostBuilder::answers::<D>(this, seat)
    }

    fn on_wire(
        this: HostBuilder,
        tap: impl Fn(Direction, &str) + Send + Sync + 'static,
    ) -> HostBuilder {
        HostBuilder::on_wire(this, tap)
    }

    fn spawn(
        this: HostBuilder,
        command: Command,
    ) -> impl Future<Output = Result<Host, Error>> + Send {
        HostBuilder::spawn(this, command)
    }

    fn token(this: HostBuilder, token: impl Into<String>) -> HostBuilder {
        HostBuilder::token(this, token)
    }

    fn http(this: HostBuilder, url: &str) -> impl Future<Output = Result<Host, Error>> + Send {
        HostBuilder::http(this, url)
    }

    fn connect(
        this: HostBuilder,
        arg1: (impl AsyncRead + Send + Unpin + 'static, impl AsyncWrite + Send + Unpin + 'static),
    ) -> impl Future<Output = Result<Host, Error>> + Send {
        HostBuilder::connect(this, arg1)
    }
}

fn direction() {
    implements!(Direction: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Direction: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Direction = Direction::Sent;
    let _: Direction = Direction::Received;

    fn exhaustive(value: Direction) {
        match value {
            Direction::Sent => {}
            Direction::Received => {}
        }
    }
}

fn error() {
    implements!(Error: Debug + std::error::Error + Display + From<ErrorObject>);
    implements!(Error: From<serde_json::Error>);
    implements!(Error: Send + Sync + Unpin);

    let _: fn(ErrorObject) -> Error = Error::Server;
    let _: Error = Error::Closed;
    let _: fn(String) -> Error = Error::Unreachable;
    let _: fn(String) -> Error = Error::Interrupted;
    let _: fn(Duration) -> Error = Error::Timeout;
    let _: fn(String) -> Error = Error::Protocol;
    let _: fn(String) -> Error = Error::Unsupported;
    let _: fn(String) -> Error = Error::Unanswered;

    fn spawn_fields(value: Error) {
        if let Error::Spawn { program, cause, .. } = value {
            let _: String = program;
            let _: std::io::Error = cause;
        }
    }

    fn http_fields(value: Error) {
        if let Error::Http { status, message, .. } = value {
            let _: u16 = status;
            let _: String = message;
        }
    }
}

fn host() {
    implements!(Host: Debug + Send + Sync + Unpin);

    let _: fn(Implementation) -> HostBuilder = Host::builder;
    let _: fn(&Host) -> Seats = Host::seats;
    let _: fn(&Host) -> Revision = Host::revision;
    let _: fn(&Host) -> Option<&Implementation> = Host::server;
    let _: fn(&Host) -> &Capabilities = Host::capabilities;
    let _: fn(&Host) -> Option<&str> = Host::instructions;
    let _: fn(&Host) -> Notices = Host::notices;

    fn close(this: Host) -> impl Future<Output = Result<(), Error>> + Send {
        Host::close(this)
    }

    fn watch<C: Change>(this: &Host, change: C) -> impl Future<Output = Result<Watch<C>, Error>> {
        Host::watch::<C>(this, change)
    }

    fn watch_is_send<C: Change + Send>(this: &Host, change: C) -> impl Send {
        Host::watch::<C>(this, change)
    }

    fn watch_items<C: Change>(
        this: &Host,
        change: C,
        items: impl IntoIterator<Item: AsRef<str>>,
    ) -> impl Future<Output = Result<Watch<C>, Error>> {
        Host::watch_items::<C>(this, change, items)
    }

    fn watch_items_is_send<C: Change + Send>(
        this: &Host,
        change: C,
        items: impl IntoIterator<Item: AsRef<str>> + Send,
    ) -> impl Send {
        Host::watch_items::<C>(this, change, items)
    }
}

fn notice() {
    implements!(Notice: Debug + Clone + PartialEq + Eq);
    implements!(Notice: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Notice) -> &str = Notice::method;

    fn decode<N: Notification>(this: &Notice) -> Option<N::Params> {
        Notice::decode::<N>(this)
    }
}

fn notices() {
    implements!(Notices: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn next(this: &mut Notices) -> impl Future<Output = Option<Notice>> + Send {
        Notices::next(this)
    }
}

fn watch() {
    fn is_send<C>() {
        implements!(Watch<C>: Send + Sync + Unpin);
    }

    fn is_debug<C: Change>() {
        implements!(Watch<C>: Debug);
    }

    fn next<C: Change>(this: &mut Watch<C>) -> impl Future<Output = Option<C::Params>> + Send {
        Watch::<C>::next(this)
    }
}
