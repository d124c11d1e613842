//! A client over HTTP/1.1, for responses that have a length.

use std::{net::SocketAddr, time::Instant};

use anyhow::{Context, Result, ensure};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    runtime::{Builder, Runtime},
};

use crate::{batch::Batch, messages::STATELESS};

/// One connection.
#[derive(Debug)]
pub struct Connection {
    /// The socket, for reading a response that is a stream.
    pub stream: BufReader<TcpStream>,
}

/// A response.
#[derive(Debug)]
pub struct Response {
    /// Its HTTP status.
    pub status: u16,
    /// Empty if it is a stream.
    pub body: Vec<u8>,
}

/// A runtime for the client, on the calling thread.
pub fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

/// A POST of `body`. Each of `headers` ends with CRLF.
pub fn post(headers: &str, body: &str) -> String {
    format!(
        "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:80\r\nContent-Type: application/json\r\n\
         Accept: application/json, text/event-stream\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// The headers in which a stateless request repeats its method, and what it names.
pub fn mirrored(method: &str, name: &str) -> String {
    format!("MCP-Protocol-Version: {STATELESS}\r\nMcp-Method: {method}\r\nMcp-Name: {name}\r\n")
}

impl Connection {
    /// Connects.
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::new(stream) })
    }

    /// Sends any text.
    pub async fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.stream.write_all(text.as_bytes()).await?)
    }

    /// The next response.
    pub async fn receive(&mut self) -> Result<Response> {
        let mut line = String::new();
        self.stream.read_line(&mut line).await?;
        let status = line.split(' ').nth(1).context("the server closed the connection")?.parse()?;
        let mut length = 0;
        while line != "\r\n" {
            line.clear();
            self.stream.read_line(&mut line).await?;
            ensure!(!line.is_empty(), "the server closed the connection");
            if let Some((name, value)) = line.split_once(':')
                && name.eq_ignore_ascii_case("content-length")
            {
                length = value.trim().parse()?;
            }
        }
        let mut body = vec![0; length];
        self.stream.read_exact(&mut body).await?;
        Ok(Response { status, body })
    }

    /// Sends a request, and waits for its response.
    pub async fn ask(&mut self, request: &str) -> Result<Response> {
        self.send(request).await?;
        self.receive().await
    }
}

/// Shares `requests` out among `connections`, each of which has one in flight.
pub async fn exchange(
    address: SocketAddr,
    requests: &[String],
    connections: usize,
) -> Result<Batch> {
    // All are connected before any sends.
    let mut clients = Vec::new();
    for share in requests.chunks(requests.len().div_ceil(connections)) {
        let connection = Connection::open(address).await?;
        clients.push(ask_in_turn(connection, share.to_vec()));
    }
    let tasks: Vec<_> = clients.into_iter().map(tokio::spawn).collect();
    let mut all = Batch::default();
    for task in tasks {
        let batch = task.await??;
        all.sent.extend(batch.sent);
        all.received.extend(batch.received);
    }
    Ok(all)
}

async fn ask_in_turn(mut connection: Connection, requests: Vec<String>) -> Result<Batch> {
    let mut batch = Batch::default();
    for request in &requests {
        batch.sent.push(Instant::now());
        batch.receive(connection.ask(request).await?.body);
    }
    Ok(batch)
}
