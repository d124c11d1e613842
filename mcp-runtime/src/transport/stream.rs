//! Serving one client over a pair of byte streams, a message a line.
//!
//! Reader and writer share a task. The reader answers what it can as it goes, and the writer gets its turn
//! when the input runs dry, so a burst of requests costs one write and a lone one waits for nothing.

use std::{io, sync::Arc};

use mcp_protocol::jsonrpc::{ErrorObject, Frame, Malformed, code, write};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use super::lines::{Line, Lines};
use crate::{
    Identity, Server,
    dispatch::{Allowance, Carries, Gate, Link, Outbox, Outgoing, Started, Visitor},
};

/// Under steady input, the writer gets a turn whenever this much is waiting.
const FLUSH_BYTES: usize = 64 << 10;

impl Server {
    /// Serves one client, who is `identity`, until its input ends and every request is answered.
    pub async fn serve(
        &self,
        identity: Identity,
        input: impl AsyncRead + Unpin,
        output: impl AsyncWrite + Unpin,
    ) -> io::Result<()> {
        let link = Arc::new(Link {
            server: self.clone(),
            gate: Arc::new(Gate::new(&self.0.limits)),
            session: Arc::default(),
            identity,
            visitor: Visitor::new(Allowance::local(&self.0.limits)),
            outbox: Outbox::new(self.0.limits.queued_output_bytes),
            carries: Carries::Everything,
        });
        // However this future ends, no request goes on waiting for a client that is gone.
        let _abandon = link.gate.abandoned.clone().drop_guard();
        let answered = CancellationToken::new();

        let reading = async {
            let changes = link.session.subscription(&link.identity).deliver(
                &link.outbox,
                |method, params| {
                    link.outbox.send(&write::Call { id: None, method, params });
                },
            );
            let read = tokio::select! {
                biased;
                read = read_requests(&link, input) => read,
                never = changes => match never {},
                () = link.gate.abandoned.cancelled() => Ok(()),
            };
            link.gate.drain().await;
            answered.cancel();
            read
        };
        let writing = async {
            let written = write_frames(&link.outbox, output, &answered).await;
            link.gate.abandoned.cancel();
            written
        };
        let (read, written) = tokio::join!(biased; reading, writing);
        match read.and(written) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset
                ) =>
            {
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Serves one client on a task of its own, and returns the client's ends of the connection.
    pub fn connect(
        &self,
        identity: Identity,
    ) -> (impl AsyncRead + Send + Unpin + use<>, impl AsyncWrite + Send + Unpin + use<>) {
        let (client, served) = tokio::io::duplex(FLUSH_BYTES);
        let server = self.clone();
        tokio::spawn(async move {
            let (input, output) = tokio::io::split(served);
            server.serve(identity, input, output).await
        });
        tokio::io::split(client)
    }
}

async fn read_requests(link: &Arc<Link>, input: impl AsyncRead + Unpin) -> io::Result<()> {
    let limits = &link.server.0.limits;
    let mut lines = Lines::new(input, limits.frame_bytes);
    let mut flushed_at = 0;
    while lines.fill().await? {
        while let Some(line) = lines.next() {
            let (frame, size) = match line {
                Line::Whole(bytes) => {
                    (Frame::parse(bytes, limits.nesting, limits.frame_values), bytes.len())
                }
                Line::TooLong => (Err(too_long(limits.frame_bytes)), 0),
            };
            let started = match frame {
                Ok(ref frame) => link.receive(frame, size, None).await,
                Err(malformed) => Started::Done(Outgoing::One(link.refuse(malformed))),
            };
            match started {
                Started::Silent => {}
                Started::Done(answer) => {
                    let waiting = link.outbox.push_quietly(|out| answer.write(&link.server, out));
                    flushed_at = flushed_at.min(waiting);
                    if waiting >= flushed_at + FLUSH_BYTES.min(limits.queued_output_bytes) {
                        flushed_at = waiting;
                        tokio::task::yield_now().await;
                        link.outbox.room().await;
                    }
                }
                Started::Pending(answer) => {
                    let (tasks, outbox, link) = (&link.gate.tasks, &link.outbox, Arc::clone(link));
                    tasks.spawn(async move {
                        if let Some(answer) = answer.await {
                            link.outbox.push(|out| answer.write(&link.server, out));
                        }
                    });
                    // It may have sent something on the way, which counts like an answer.
                    outbox.room().await;
                }
            }
        }
    }
    Ok(())
}

async fn write_frames(
    outbox: &Outbox,
    mut output: impl AsyncWrite + Unpin,
    answered: &CancellationToken,
) -> io::Result<()> {
    let mut frames = Vec::new();
    let mut answered = std::pin::pin!(answered.cancelled());
    loop {
        let last = tokio::select! {
            biased;
            () = outbox.filled() => false,
            () = &mut answered => true,
        };
        outbox.take(&mut frames);
        output.write_all(&frames).await?;
        output.flush().await?;
        if last {
            return Ok(());
        }
    }
}

fn too_long(limit: usize) -> Malformed {
    let message = format!("The line is longer than the limit of {limit} bytes, and was skipped.");
    Malformed { id: None, error: ErrorObject::new(code::INVALID_REQUEST, message) }
}
