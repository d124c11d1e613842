//! A client on a server's stdin and stdout.

use std::{
    io::{BufRead, BufReader, Write},
    process::{ChildStdin, ChildStdout, Command},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::{batch::Batch, messages, process::Process};

const INITIALIZED: &[u8] = b"{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n";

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

impl Pipe {
    /// Starts a server, and shakes hands if `revision` does.
    pub fn start(command: &mut Command, revision: &str) -> Result<Self> {
        let mut server = Process::start(command)?;
        let input = server.child.stdin.take().context("no stdin")?;
        let output = server.child.stdout.take().context("no stdout")?;
        let mut pipe = Self { server, input, output: BufReader::with_capacity(64 << 10, output) };
        if revision != messages::STATELESS {
            let response = String::from_utf8(pipe.ask(&messages::initialize())?)?;
            ensure!(response.contains(revision), "{revision} was not agreed to");
            pipe.input.write_all(INITIALIZED)?;
        }
        Ok(pipe)
    }

    /// Sends a request, and waits for a line.
    pub fn ask(&mut self, request: &str) -> Result<Vec<u8>> {
        self.input.write_all(format!("{request}\n").as_bytes())?;
        read_line(&mut self.output)
    }

    /// Sends `requests`, with up to `in_flight` unanswered: whenever answers have come, as many
    /// more go out.
    pub fn exchange(&mut self, requests: &[String], in_flight: usize) -> Result<Batch> {
        let mut batch = Batch::default();
        let mut lines = Vec::new();
        while batch.received.len() < requests.len() {
            let until = requests.len().min(batch.received.len() + in_flight);
            lines.clear();
            for request in &requests[batch.sent.len()..until] {
                lines.extend_from_slice(request.as_bytes());
                lines.push(b'\n');
            }
            batch.sent.resize(until, Instant::now());
            self.input.write_all(&lines)?;

            batch.receive(read_line(&mut self.output)?);
            while self.output.buffer().contains(&b'\n') {
                batch.receive(read_line(&mut self.output)?);
            }
        }
        Ok(batch)
    }
}

/// The next line of a server's output.
pub fn read_line(output: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    let length = output.read_until(b'\n', &mut line)?;
    ensure!(length > 0, "the server closed its output");
    Ok(line)
}
