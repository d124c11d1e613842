//! The least that answering a quote can cost: parse the request, compute the price, write the reply.
//!
//! It is no MCP server. It checks nothing, and knows one tool.

use std::io::{BufRead, BufReader, Write};

use anyhow::{Context, Result};
use bench::work::{HANDSHAKE, ROOMS, TIERS};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::{
    io::AsyncReadExt,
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
    let Some(wish) = params.and_then(|it| it.arguments) else {
        return Ok(writeln!(
            out,
            r#"{{"jsonrpc":"2.0","id":{id},"result":{{"protocolVersion":"{HANDSHAKE}"}}}}"#
        )?);
    };
    let find = |all: &[(&str, u64)], name| {
        all.iter().find(|it| it.0 == name).map(|it| it.1).context("unknown")
    };
    let price =
        find(&ROOMS, wish.room)? * find(&TIERS, wish.tier)? * (wish.hours * 2.0) as u64 / 200;
    Ok(writeln!(
        out,
        r#"{{"jsonrpc":"2.0","id":{id},"result":{{"content":[{{"type":"text","text":"{{\"price_cents\":{price},\"currency\":\"USD\"}}"}}],"structuredContent":{{"price_cents":{price},"currency":"USD"}}}}}}"#
    )?)
}

fn main() -> Result<()> {
    if std::env::args().any(|it| it == "--http") {
        return http();
    }
    let mut input = BufReader::with_capacity(64 << 10, std::io::stdin().lock());
    let (mut line, mut out) = (Vec::new(), Vec::new());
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
        tokio::spawn(connection(listener.accept().await?.0));
    }
}

/// Each read is one whole request, as the benchmark sends them.
async fn connection(mut stream: TcpStream) -> Result<()> {
    stream.set_nodelay(true)?;
    let (mut request, mut body, mut out) = (Vec::with_capacity(8 << 10), Vec::new(), Vec::new());
    while stream.read_buf(&mut request).await? > 0 {
        let end_of_head = memchr::memmem::find(&request, b"\r\n\r\n").context("no head")?;
        answer(&request[end_of_head..], &mut body)?;
        write!(
            out,
            "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n",
            body.len()
        )?;
        out.append(&mut body);
        tokio::io::AsyncWriteExt::write_all(&mut stream, &out).await?;
        request.clear();
        out.clear();
    }
    Ok(())
}
