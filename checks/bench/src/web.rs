//! A client over HTTP/1.1, for responses that have a length.

use std::{net::SocketAddr, time::Instant};

use anyhow::{Context, Result, ensure};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::{pipe::Exchanged, work::STATELESS};

/// One connection.
#[derive(Debug)]
pub struct Connection(pub BufReader<TcpStream>);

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
        Ok(Self(BufReader::new(stream)))
    }

    /// Sends any text.
    pub async fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.0.write_all(text.as_bytes()).await?)
    }

    /// The next response's status, and its body unless that is a stream.
    pub async fn receive(&mut self) -> Result<(u16, Vec<u8>)> {
        let (mut line, mut length) = (String::new(), 0);
        self.0.read_line(&mut line).await?;
        let status = line.split(' ').nth(1).context("the server closed the connection")?.parse()?;
        while line != "\r\n" {
            line.clear();
            ensure!(self.0.read_line(&mut line).await? > 0, "the server closed the connection");
            if let Some((name, value)) = line.split_once(':')
                && name.eq_ignore_ascii_case("content-length")
            {
                length = value.trim().parse()?;
            }
        }
        let mut body = vec![0; length];
        self.0.read_exact(&mut body).await?;
        Ok((status, body))
    }

    /// Sends a request, and waits for its response.
    pub async fn ask(&mut self, request: &str) -> Result<(u16, Vec<u8>)> {
        self.send(request).await?;
        self.receive().await
    }
}

/// Shares `requests` out among `connections`, each of which has one in flight.
pub async fn exchange(
    address: SocketAddr,
    requests: &[String],
    connections: usize,
) -> Result<Exchanged> {
    let mut clients = Vec::new();
    for share in requests.chunks(requests.len().div_ceil(connections)).map(<[_]>::to_vec) {
        let mut connection = Connection::open(address).await?;
        clients.push(async move {
            let mut it = Exchanged::default();
            for request in &share {
                it.sent.push(Instant::now());
                let (_, body) = connection.ask(request).await?;
                it.received.push((Instant::now(), body));
            }
            anyhow::Ok(it)
        });
    }
    let mut all = Exchanged::default();
    for client in clients.into_iter().map(tokio::spawn).collect::<Vec<_>>() {
        let it = client.await??;
        all.sent.extend(it.sent);
        all.received.extend(it.received);
    }
    Ok(all)
}
