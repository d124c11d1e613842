//! A small HTTP server for one endpoint.

use std::{convert::Infallible, io, pin::pin, sync::Arc, time::Duration};

use http::{HeaderValue, Method, Request, header};
use http_body::Body as _;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    time::{Instant, sleep_until, timeout, timeout_at},
};
use tokio_io_timeout::TimeoutStream;

use super::{
    Endpoint,
    body::Response,
    tcp::{Activity, TcpConnections},
};

/// How long a connection that is over gets for its last bytes.
const LINGER_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_HEADER_BYTES: usize = 64 << 10;
/// How long to wait for room before looking again.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

impl Endpoint {
    /// Serves the endpoint at `/mcp` until `shutdown`, which is usually [`shutdown_signal`], and then drains.
    ///
    /// `tracing` goes to stderr as it does for [stdio](crate::Server::serve_stdio).
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        crate::log_to_stderr();
        let mut connections = TcpConnections::default();
        tokio::select! {
            () = self.accept_forever(&listener, &mut connections) => {}
            () = shutdown => {}
        }
        drop(listener);
        self.drain().await;
        // The last answers may still be on their way out.
        let _ = timeout(LINGER_TIMEOUT, connections.all_ended()).await;
        crate::log::flush();
    }

    async fn accept_forever(&self, listener: &TcpListener, connections: &mut TcpConnections) {
        let max_connections = self.dispatcher().limits().connections.max(1);
        loop {
            let accepted = listener.accept().await;
            // If none is idle, this one waits here, and further ones in the system's queue.
            while connections.count() >= max_connections {
                let _ = timeout(RETRY_INTERVAL, connections.make_room()).await;
            }
            match accepted {
                Ok((stream, _)) => {
                    connections.spawn(|activity| self.clone().serve_connection(stream, activity));
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                // Most likely there are no file descriptors left.
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    let retry_at = Instant::now() + RETRY_INTERVAL;
                    let _ = timeout_at(retry_at, connections.make_room()).await;
                    sleep_until(retry_at).await;
                }
            }
        }
    }

    async fn serve_connection(self, stream: TcpStream, activity: Arc<Activity>) {
        let client_timeout = self.dispatcher().limits().client_timeout;
        let closing = &self.dispatcher().shutdown.closing;
        // Answers are written whole; waiting to fill a packet only delays them.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(client_timeout));
        let mut stream = pin!(stream);
        {
            let service = service_fn(|request| async {
                let active_request = activity.begin_request();
                let response = self.respond(request).await;
                Ok::<_, Infallible>(response.map(|body| body.holding(active_request)))
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(client_timeout)
                .max_buf_size(MAX_HEADER_BYTES)
                .max_header_size(MAX_HEADER_BYTES)
                .serve_connection(TokioIo::new(&mut stream), service);
            let mut connection = pin!(connection);
            let is_closing = closing.run_until_cancelled(&mut connection).await.is_none();
            if is_closing {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                return;
            }
        }
        // Closing with input unread resets the connection, and a client that is still sending a refused body
        // would never see the refusal.
        let linger = async {
            stream.shutdown().await?;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        let _ = closing.run_until_cancelled(timeout(LINGER_TIMEOUT, linger)).await;
    }

    async fn respond(&self, request: Request<Incoming>) -> Response {
        // A redirect would make some hosts drop the body, or their token.
        let is_mcp_path = matches!(request.uri().path(), "/mcp" | "/mcp/");
        // hyper passes over a body that nobody reads and goes on without flushing, so a client that sent many
        // and read nothing could pile up responses.
        let has_stray_body = request.method() != Method::POST && !request.body().is_end_stream();
        let mut response = self.handle(request, is_mcp_path).await;
        if has_stray_body {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}

/// Completes at SIGTERM or Ctrl-C. On Unix they are caught from this call on, so make it before you announce
/// that the server is up.
pub fn shutdown_signal() -> io::Result<impl Future<Output = ()> + Send> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        let mut interrupt = signal(SignalKind::interrupt())?;
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }
    #[cfg(not(unix))]
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
