//! A learner's program while it runs. It may hang, or print without end.

use std::{io, process::Stdio, time::Duration};

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{Child, Command},
    task::JoinHandle,
    time::timeout,
};

/// How long a program may take over an answer.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);

/// How much of the end of an output is kept.
const MAX_OUTPUT_BYTES: usize = 8 * 1024;

pub(super) struct Process {
    pub(super) child: Child,
    stderr: Output,
}

/// Reads a pipe as it fills, so that the program never waits for room in it.
pub(super) struct Output(JoinHandle<Vec<u8>>);

impl Process {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        // A backtrace would push the panic's message out of what is kept.
        command.env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        let stderr = Output::of(child.stderr.take())?;
        Ok(Self { child, stderr })
    }

    /// Ends the program, and returns what it printed on stderr.
    pub(super) async fn stop(mut self) -> String {
        // It fails only if the program has ended by itself.
        let _ = self.child.kill().await;
        self.stderr.text().await
    }
}

impl Output {
    pub(super) fn of(pipe: Option<impl AsyncRead + Send + Unpin + 'static>) -> io::Result<Self> {
        let pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self(tokio::spawn(read_to_last_bytes(pipe))))
    }

    /// Call this once the program has ended.
    pub(super) async fn text(self) -> String {
        // A child of the program's own may hold the pipe open.
        let Ok(Ok(bytes)) = timeout(TIMEOUT, self.0).await else { return String::new() };
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

async fn read_to_last_bytes(mut pipe: impl AsyncRead + Unpin) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe.read_buf(&mut bytes).await {
        bytes.drain(..bytes.len().saturating_sub(MAX_OUTPUT_BYTES));
    }
    bytes
}
