//! Serving one client over a pair of byte streams, a message a line.
//!
//! Reader and writer share a task. The reader answers what it can as it goes, and the writer gets its turn
//! when the input runs dry, so a burst of requests costs one write and a lone one waits for nothing.

use std::{io, pin::pin};

use mcp_protocol::jsonrpc::{ErrorObject, Frame, Malformed, code};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use super::lines::{Line, Lines};
use crate::{
    Identity, Limits, Server,
    connection::{Connection, Dispatched, Dispatcher, Outbox, Outgoing},
};

/// Under steady input, the writer gets a turn whenever this much more is waiting.
const FLUSH_BYTES: usize = 64 << 10;

impl Server {
    /// Serves one client, who is `identity`, until its input ends and every request is answered.
    pub async fn serve(
        &self,
        identity: Identity,
        input: impl AsyncRead + Unpin,
        output: impl AsyncWrite + Unpin,
    ) -> io::Result<()> {
        let dispatcher = self.dispatcher();
        let connection = Connection::for_stream(&dispatcher, identity);
        let shutdown = &dispatcher.shutdown;
        // However this future ends, no request goes on waiting for a client that is gone.
        let _abandon_on_drop = shutdown.abandoned.clone().drop_guard();
        let all_answered = CancellationToken::new();

        let reading = async {
            let read = tokio::select! {
                biased;
                read = read_frames(&connection, &dispatcher, input) => read,
                () = connection.deliver_changes() => Ok(()),
                () = shutdown.abandoned.cancelled() => Ok(()),
            };
            shutdown.drain().await;
            all_answered.cancel();
            read
        };
        let writing = async {
            let written = write_frames(connection.outbox(), output, &all_answered).await;
            shutdown.abandoned.cancel();
            written
        };
        let (read, written) = tokio::join!(biased; reading, writing);
        match read.and(written) {
            Err(error) if is_hang_up(&error) => Ok(()),
            outcome => outcome,
        }
    }

    /// Serves one client on a task of its own, and returns the client's ends of the connection.
    pub fn connect(
        &self,
        identity: Identity,
    ) -> (impl AsyncRead + Send + Unpin + use<>, impl AsyncWrite + Send + Unpin + use<>) {
        let (client_end, server_end) = tokio::io::duplex(FLUSH_BYTES);
        let server = self.clone();
        tokio::spawn(async move {
            let (input, output) = tokio::io::split(server_end);
            server.serve(identity, input, output).await
        });
        tokio::io::split(client_end)
    }
}

async fn read_frames(
    connection: &Connection,
    dispatcher: &Dispatcher,
    input: impl AsyncRead + Unpin,
) -> io::Result<()> {
    let limits = dispatcher.limits();
    let outbox = connection.outbox();
    let flush_bytes = FLUSH_BYTES.min(limits.queued_output_bytes);
    let mut lines = Lines::new(input, limits.frame_bytes);
    // What the writer left waiting at its last turn.
    let mut backlog = 0;

    while lines.fill().await? {
        while let Some(line) = lines.next() {
            match receive(connection, line, limits).await {
                Dispatched::Accepted => {}
                Dispatched::Done(answer) => {
                    let waiting = outbox.push_without_waking(|out| connection.write(answer, out));
                    backlog = backlog.min(waiting);
                    if waiting >= backlog + flush_bytes {
                        backlog = waiting;
                        tokio::task::yield_now().await;
                        outbox.wait_for_room().await;
                    }
                }
                Dispatched::Pending(answer) => {
                    dispatcher.shutdown.tasks.spawn(send_when_ready(connection.clone(), answer));
                    // It may have sent something on the way, which counts like an answer.
                    outbox.wait_for_room().await;
                }
            }
        }
    }
    Ok(())
}

async fn receive(connection: &Connection, line: Line<'_>, limits: &Limits) -> Dispatched<Outgoing> {
    let refuse = |malformed| Dispatched::Done(Outgoing::One(connection.refuse(malformed)));
    let Line::Whole(bytes) = line else { return refuse(too_long(limits.frame_bytes)) };
    match Frame::parse(bytes, limits.nesting, limits.frame_values) {
        Ok(ref frame) => connection.receive(frame, bytes.len(), None).await,
        Err(malformed) => refuse(malformed),
    }
}

async fn send_when_ready(connection: Connection, answer: impl Future<Output = Option<Outgoing>>) {
    if let Some(answer) = answer.await {
        connection.outbox().push(|out| connection.write(answer, out));
    }
}

async fn write_frames(
    outbox: &Outbox,
    mut output: impl AsyncWrite + Unpin,
    all_answered: &CancellationToken,
) -> io::Result<()> {
    let mut frames = Vec::new();
    let mut all_answered = pin!(all_answered.cancelled());
    loop {
        let is_last = tokio::select! {
            biased;
            () = outbox.filled() => false,
            () = &mut all_answered => true,
        };
        outbox.take(&mut frames);
        output.write_all(&frames).await?;
        output.flush().await?;
        if is_last {
            return Ok(());
        }
    }
}

fn is_hang_up(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset)
}

fn too_long(limit: usize) -> Malformed {
    let message = format!("The line is longer than the limit of {limit} bytes, and was skipped.");
    Malformed { id: None, error: ErrorObject::new(code::INVALID_REQUEST, message) }
}
