//! A server that answers from a script.

use mcp_host::{Error, Host, HostBuilder, Implementation};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    sync::mpsc,
};

pub fn builder() -> HostBuilder {
    Host::builder(Implementation::new("test", "0"))
}

/// Connects to a scripted server, which prints a banner first. Also returns what the server
/// receives.
///
/// `script` gets each method and its parameters, and returns the members of the response. For null
/// the server does not answer, and for false it hangs up.
pub async fn connect_and_record(
    host: HostBuilder,
    script: impl Fn(&str, &Value) -> Value + Send + 'static,
) -> (Result<Host, Error>, mpsc::UnboundedReceiver<Value>) {
    let (ours, theirs) = tokio::io::duplex(4096);
    let (record, received) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let (input, mut output) = tokio::io::split(theirs);
        output.write_all(b"Starting up\xff...\n\n").await.unwrap();
        let mut lines = BufReader::new(input).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            let message: Value = serde_json::from_str(&line).unwrap();
            let mut answer = script(message["method"].as_str().unwrap(), &message["params"]);
            if answer == false {
                return;
            } else if answer.is_object() && message.get("id").is_some() {
                answer["jsonrpc"] = json!("2.0");
                answer["id"] = message["id"].clone();
                output.write_all(format!("{answer}\n").as_bytes()).await.unwrap();
            }
            let _ = record.send(message);
        }
    });
    (host.connect(tokio::io::split(ours)).await, received)
}
