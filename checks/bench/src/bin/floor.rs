//! The least that answering a quote can cost: parse the request, compute the price, write the
//! reply.
//!
//! It is no MCP server. It checks nothing, and knows one tool.

use std::io::{BufRead, BufReader, Write};

use anyhow::{Context, Result};
use bench::messages::{HANDSHAKE, ROOMS, TIERS};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

#[derive(Deserialize)]
struct Request<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    params: Option<Params<'a>>,
}

#[derive(Deserialize)]
struct Params<'a> {
    #[serde(borrow)]
    arguments: Option<Arguments<'a>>,
}

#[derive(Deserialize)]
struct Arguments<'a> {
    room: &'a str,
    tier: &'a str,
    hours: f64,
}

fn answer(request: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let Request { id: Some(id), params } = serde_json::from_slice(request)? else { return Ok(()) };
    let Some(arguments) = params.and_then(|params| params.arguments) else {
        // The one request that has no arguments is `initialize`.
        let result = format!(r#"{{"protocolVersion":"{HANDSHAKE}"}}"#);
        return Ok(writeln!(out, r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#)?);
    };
    let rate = look_up(&ROOMS, arguments.room)?;
    let percent = look_up(&TIERS, arguments.tier)?;
    let half_hours = (arguments.hours * 2.0) as u64;
    let price = rate * percent * half_hours / 200;

    write!(out, r#"{{"jsonrpc":"2.0","id":{id},"result":{{"content":[{{"type":"text","#)?;
    write!(out, r#""text":"{{\"price_cents\":{price},\"currency\":\"USD\"}}"}}],"#)?;
    writeln!(out, r#""structuredContent":{{"price_cents":{price},"currency":"USD"}}}}}}"#)?;
    Ok(())
}

fn look_up(table: &[(&str, u64)], wanted: &str) -> Result<u64> {
    let (_, value) = table.iter().find(|(name, _)| *name == wanted).context("unknown")?;
    Ok(*value)
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--http") {
        return http();
    }
    let mut input = BufReader::with_capacity(64 << 10, std::io::stdin().lock());
    let mut line = Vec::new();
    let mut out = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 {
        answer(&line, &mut out)?;
        line.clear();
        if input.buffer().is_empty() {
            std::io::stdout().write_all(&out)?;
            out.clear();
        }
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn http() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}/mcp", listener.local_addr()?);
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(serve_connection(stream));
    }
}

/// Each read is one whole request, as the benchmark sends them.
async fn serve_connection(mut stream: TcpStream) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut request = Vec::with_capacity(8 << 10);
    let mut body = Vec::new();
    let mut out = Vec::new();
    while stream.read_buf(&mut request).await? > 0 {
        let end_of_head = memchr::memmem::find(&request, b"\r\n\r\n").context("no head")?;
        answer(&request[end_of_head..], &mut body)?;
        write!(
            out,
            "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n",
            body.len()
        )?;
        out.append(&mut body);
        stream.write_all(&out).await?;
        request.clear();
        out.clear();
    }
    Ok(())
}
