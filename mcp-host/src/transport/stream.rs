//! A message a line, over a child's stdin and stdout or any other pair of streams.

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

use super::{MOST_FRAME_BYTES, Outbound, Transport};
use crate::{Direction, Error, connection::Connection};

/// How long a child has to exit once its stdin is closed, and again after SIGTERM.
const EXIT_GRACE: Duration = Duration::from_secs(5);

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
    let (input, output) = child.stdout.take().zip(child.stdin.take()).ok_or(Error::Closed)?;
    Ok(open(input, output, Some(child), connection))
}

pub(crate) fn open(
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
    child: Option<Child>,
    connection: Weak<Connection>,
) -> Box<dyn Transport> {
    let (lines, to_write) = mpsc::channel(64);
    tokio::spawn(write(output, to_write, connection.clone()));
    let reader = tokio::spawn(read(input, connection)).abort_handle();
    Box::new(Stream { lines: Mutex::new(Some(lines)), reader, child: Mutex::new(child) })
}

async fn read(input: impl AsyncRead + Unpin, connection: Weak<Connection>) {
    let mut input = BufReader::new(input);
    loop {
        let mut line = Vec::new();
        let read = (&mut input).take(MOST_FRAME_BYTES as u64).read_until(b'\n', &mut line).await;
        let Some(connection) = connection.upgrade() else { return };
        match read {
            Ok(0) | Err(_) => return connection.end(),
            Ok(MOST_FRAME_BYTES) => {
                tracing::error!(
                    "the server sent a line longer than the limit of {MOST_FRAME_BYTES} bytes"
                );
                return connection.end();
            }
            Ok(_) if line.trim_ascii().is_empty() => {}
            Ok(_) => connection.receive(&line),
        }
    }
}

async fn write(
    mut output: impl AsyncWrite + Unpin,
    mut lines: mpsc::Receiver<String>,
    connection: Weak<Connection>,
) {
    while let Some(line) = lines.recv().await {
        connection.upgrade().inspect(|connection| connection.tap(Direction::Sent, line.as_bytes()));
        if output.write_all(line.as_bytes()).await.and(output.flush().await).is_err() {
            connection.upgrade().inspect(|connection| connection.end());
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
        lines.send(outbound.text + "\n").await.map_err(|_| Error::Closed)
    }

    async fn close(&self, _: Revision) -> Result<(), Error> {
        self.lines.lock().take();
        let child = self.child.lock().take();
        if let Some(child) = child {
            stop(child).await;
        }
        Ok(())
    }
}

/// The spec's order: the end of its input, then SIGTERM, then SIGKILL.
async fn stop(mut child: Child) {
    if tokio::time::timeout(EXIT_GRACE, child.wait()).await.is_ok() {
        return;
    }
    if terminate(&child) && tokio::time::timeout(EXIT_GRACE, child.wait()).await.is_ok() {
        return;
    }
    // It fails only if the child has just exited after all.
    let _ = child.kill().await;
}

/// Whether SIGTERM was sent.
#[cfg(unix)]
fn terminate(child: &Child) -> bool {
    use rustix::process::{Pid, Signal, kill_process};
    let pid = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
    pid.is_some_and(|pid| kill_process(pid, Signal::TERM).is_ok())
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
