//! A client on a server's stdin and stdout.

use std::{
    io::{BufRead, BufReader, Write},
    process::{ChildStdin, ChildStdout, Command},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::{process::Process, work};

/// A server, and both ends of its connection.
#[derive(Debug)]
pub struct Pipe {
    /// The server.
    pub server: Process,
    /// Its input.
    pub input: ChildStdin,
    /// Its output.
    pub output: BufReader<ChildStdout>,
}

/// What happened to a batch of requests, to be checked when the clock has stopped.
#[derive(Debug, Default)]
pub struct Exchanged {
    /// When each request was sent.
    pub sent: Vec<Instant>,
    /// Each response as it came, and when.
    pub received: Vec<(Instant, Vec<u8>)>,
}

impl Pipe {
    /// Starts a server, and shakes hands if `revision` does.
    pub fn start(command: &mut Command, revision: &str) -> Result<Self> {
        let mut server = Process::start(command)?;
        let (input, output) =
            server.0.stdin.take().zip(server.0.stdout.take()).context("no pipes")?;
        let mut pipe = Self { server, input, output: BufReader::with_capacity(64 << 10, output) };
        if revision != work::STATELESS {
            let hello = pipe.ask(&work::initialize())?;
            ensure!(String::from_utf8(hello)?.contains(revision), "{revision} was not agreed to");
            pipe.input
                .write_all(b"{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n")?;
        }
        Ok(pipe)
    }

    /// Sends a request, and waits for a line.
    pub fn ask(&mut self, request: &str) -> Result<Vec<u8>> {
        self.input.write_all(format!("{request}\n").as_bytes())?;
        read_line(&mut self.output)
    }

    /// Sends `requests`, with up to `in_flight` unanswered: whenever answers have come, as many more go out.
    pub fn exchange(&mut self, requests: &[String], in_flight: usize) -> Result<Exchanged> {
        let (mut it, mut batch) = (Exchanged::default(), Vec::new());
        while it.received.len() < requests.len() {
            let until = requests.len().min(it.received.len() + in_flight);
            batch.clear();
            for request in &requests[it.sent.len()..until] {
                batch.extend_from_slice(request.as_bytes());
                batch.push(b'\n');
            }
            it.sent.resize(until, Instant::now());
            self.input.write_all(&batch)?;
            loop {
                let line = read_line(&mut self.output)?;
                it.received.push((Instant::now(), line));
                if !self.output.buffer().contains(&b'\n') {
                    break;
                }
            }
        }
        Ok(it)
    }
}

/// The next line of a server's output.
pub fn read_line(output: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    ensure!(output.read_until(b'\n', &mut line)? > 0, "the server closed its output");
    Ok(line)
}
