//! `mcp_runtime::testing`, as released in 0.1.0.

use std::fmt::Debug;

use mcp_protocol::{Revision, jsonrpc::ErrorObject};
use mcp_runtime::{Identity, Server, testing::Client};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

fn client() {
    implements!(Client: Debug + Send + Unpin);

    let _: fn(&Server, Identity) -> Client = Client::open;

    fn connect(server: &Server, revision: Revision) -> impl Future<Output = Client> + Send {
        Client::connect(server, revision)
    }

    fn over(
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Client {
        Client::over(input, output)
    }

    fn introduce(
        this: &mut Client,
        revision: Revision,
        capabilities: Value,
    ) -> impl Future<Output = Value> + Send {
        Client::introduce(this, revision, capabilities)
    }

    fn result(
        this: &mut Client,
        method: &str,
        params: Value,
    ) -> impl Future<Output = Value> + Send {
        Client::result(this, method, params)
    }

    fn error(
        this: &mut Client,
        method: &str,
        params: Value,
    ) -> impl Future<Output = ErrorObject> + Send {
        Client::error(this, method, params)
    }

    fn request(
        this: &mut Client,
        method: &str,
        params: Value,
    ) -> impl Future<Output = Result<Value, ErrorObject>> + Send {
        Client::request(this, method, params)
    }

    fn start(this: &mut Client, method: &str, params: Value) -> impl Future<Output = u64> + Send {
        Client::start(this, method, params)
    }

    fn response(
        this: &mut Client,
        id: u64,
    ) -> impl Future<Output = Result<Value, ErrorObject>> + Send {
        Client::response(this, id)
    }

    fn notify(this: &mut Client, method: &str, params: Value) -> impl Future<Output = ()> + Send {
        Client::notify(this, method, params)
    }

    fn send(this: &mut Client, message: Value) -> impl Future<Output = ()> + Send {
        Client::send(this, message)
    }

    fn send_bytes(this: &mut Client, bytes: impl AsRef<[u8]>) -> impl Future<Output = ()> {
        Client::send_bytes(this, bytes)
    }

    fn send_bytes_is_send(this: &mut Client, bytes: impl AsRef<[u8]> + Send) -> impl Send {
        Client::send_bytes(this, bytes)
    }

    fn next(this: &mut Client) -> impl Future<Output = Value> + Send {
        Client::next(this)
    }

    fn finish(this: Client) -> impl Future<Output = Vec<Value>> + Send {
        Client::finish(this)
    }
}
