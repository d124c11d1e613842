//! The stdio transport: a message on each line, over a child's pipes or any other pair of streams.

use std::{process::Stdio, sync::Weak, time::Duration};

use async_trait::async_trait;
use mcp_protocol::Revision;
use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    process::{Child, Command},
    sync::mpsc,
    task::AbortHandle,
};

use super::{MAX_FRAME_BYTES, Outbound, Transport};
use crate::{connection::Connection, error::Error, incoming, options::Direction};

/// How long a child has to exit once its stdin is closed, and again after SIGTERM.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

const MAX_QUEUED_LINES: usize = 64;

struct Stream {
    /// A task writes the lines, so that a request that is dropped never leaves half of one.
    lines: Mutex<Option<mpsc::Sender<String>>>,
    reader: AbortHandle,
    child: Mutex<Option<Child>>,
}

pub(crate) fn spawn(
    command: &mut Command,
    connection: Weak<Connection>,
) -> Result<Box<dyn Transport>, Error> {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let program = command.as_std().get_program().to_string_lossy().into_owned();
    let mut child = started.map_err(|cause| Error::Spawn { program, cause })?;
    let input = child.stdout.take().ok_or(Error::Closed)?;
    let output = child.stdin.take().ok_or(Error::Closed)?;
    Ok(open(input, output, Some(child), connection))
}

pub(crate) fn open(
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
    child: Option<Child>,
    connection: Weak<Connection>,
) -> Box<dyn Transport> {
    let (lines, to_write) = mpsc::channel(MAX_QUEUED_LINES);
    tokio::spawn(write_lines(output, to_write, connection.clone()));
    let reader = tokio::spawn(read_lines(input, connection)).abort_handle();
    Box::new(Stream { lines: Mutex::new(Some(lines)), reader, child: Mutex::new(child) })
}

async fn read_lines(input: impl AsyncRead + Unpin, connection: Weak<Connection>) {
    let mut input = BufReader::new(input);
    loop {
        let line = next_line(&mut input).await;
        let Some(connection) = connection.upgrade() else { return };
        let Some(line) = line else {
            connection.end();
            return;
        };
        if !line.trim_ascii().is_empty() {
            incoming::receive(&connection, &line);
        }
    }
}

/// None if the input has ended or failed, or the line is too long.
async fn next_line(input: &mut BufReader<impl AsyncRead + Unpin>) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let length = input.take(MAX_FRAME_BYTES as u64).read_until(b'\n', &mut line).await.ok()?;
    match length {
        0 => None,
        MAX_FRAME_BYTES => {
            tracing::error!(
                "the server sent a line longer than the limit of {MAX_FRAME_BYTES} bytes"
            );
            None
        }
        _ => Some(line),
    }
}

async fn write_lines(
    mut output: impl AsyncWrite + Unpin,
    mut lines: mpsc::Receiver<String>,
    connection: Weak<Connection>,
) {
    while let Some(line) = lines.recv().await {
        if let Some(connection) = connection.upgrade() {
            connection.tap(Direction::Sent, line.as_bytes());
        }
        let written = output.write_all(line.as_bytes()).await;
        let flushed = output.flush().await;
        if written.is_err() || flushed.is_err() {
            if let Some(connection) = connection.upgrade() {
                connection.end();
            }
            return;
        }
    }
    // The server takes the end of its input as the sign to exit.
    let _ = output.shutdown().await;
}

#[async_trait]
impl Transport for Stream {
    async fn send(&self, outbound: Outbound) -> Result<(), Error> {
        let lines = self.lines.lock().clone().ok_or(Error::Closed)?;
        let line = format!("{}\n", outbound.message);
        lines.send(line).await.map_err(|_| Error::Closed)
    }

    async fn close(&self, _: Revision) -> Result<(), Error> {
        // The writer then sends what is queued, and closes the server's input.
        *self.lines.lock() = None;
        let child = self.child.lock().take();
        if let Some(child) = child {
            stop(child).await;
        }
        Ok(())
    }
}

/// The spec's order: the end of its input, then SIGTERM, then SIGKILL.
async fn stop(mut child: Child) {
    if exits_in_time(&mut child).await {
        return;
    }
    let was_signalled = terminate(&child);
    if was_signalled && exits_in_time(&mut child).await {
        return;
    }
    // It fails only if the child has just exited after all.
    let _ = child.kill().await;
}

async fn exits_in_time(child: &mut Child) -> bool {
    tokio::time::timeout(EXIT_TIMEOUT, child.wait()).await.is_ok()
}

/// Sends SIGTERM, and returns whether that worked.
#[cfg(unix)]
fn terminate(child: &Child) -> bool {
    use rustix::process::{Pid, Signal, kill_process};
    let Some(id) = child.id() else { return false };
    let Some(pid) = id.try_into().ok().and_then(Pid::from_raw) else { return false };
    kill_process(pid, Signal::TERM).is_ok()
}

#[cfg(not(unix))]
fn terminate(_: &Child) -> bool {
    false
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.reader.abort();
    }
}
