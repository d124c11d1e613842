//! A small HTTP server for one endpoint.

use std::{convert::Infallible, io, pin::pin, sync::Arc, time::Duration};

use http::{HeaderValue, Method, Request, header};
use http_body::Body as _;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    time::timeout,
};
use tokio_io_timeout::TimeoutStream;

use super::{
    Endpoint, Response,
    crowd::{Crowd, Presence},
};

/// How long a connection that is over gets for its last bytes.
const LINGER: Duration = Duration::from_secs(2);
const MOST_HEADER_BYTES: usize = 64 << 10;
const RETRY: Duration = Duration::from_millis(100);

impl Endpoint {
    /// Serves the endpoint at `/mcp` until `shutdown`, which is usually [`shutdown_signal`], and then drains.
    ///
    /// `tracing` goes to stderr as it does for [stdio](crate::Server::serve_stdio).
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        crate::log_to_stderr();
        let (most, mut crowd) = (self.0.server.0.limits.connections.max(1), Crowd::default());
        let accept = async {
            loop {
                let accepted = listener.accept().await;
                // If none is idle, this one waits here, and further ones in the system's queue.
                while crowd.count() >= most {
                    let _ = timeout(RETRY, crowd.make_room()).await;
                }
                match accepted {
                    Ok((stream, _)) => {
                        crowd.spawn(|presence| self.clone().connection(stream, presence))
                    }
                    Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                    // Most likely there are no file descriptors left.
                    Err(error) => {
                        tracing::warn!(%error, "cannot accept a connection");
                        let _ = tokio::join!(
                            timeout(RETRY, crowd.make_room()),
                            tokio::time::sleep(RETRY)
                        );
                    }
                }
            }
        };
        tokio::select! {
            () = accept => {}
            () = shutdown => {}
        }
        drop(listener);
        self.drain().await;
        // The last answers may still be on their way out.
        let _ = timeout(LINGER, crowd.all_ended()).await;
        crate::log::flush();
    }

    async fn connection(self, stream: TcpStream, presence: Arc<Presence>) {
        let (patience, closing) = (self.0.server.0.limits.client_timeout, &self.0.gate.closing);
        // Answers are written whole; waiting to fill a packet only delays them.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(patience));
        let mut stream = pin!(stream);
        {
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(patience)
                .max_buf_size(MOST_HEADER_BYTES)
                .max_header_size(MOST_HEADER_BYTES);

            let service = service_fn(|request| async {
                let active = presence.begin_request();
                Ok::<_, Infallible>(
                    self.at_its_path(request).await.map(|body| body.holding(active)),
                )
            });
            let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), service));
            if closing.run_until_cancelled(&mut connection).await.is_none() {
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
        let _ = closing.run_until_cancelled(timeout(LINGER, linger)).await;
    }

    async fn at_its_path(&self, request: Request<Incoming>) -> Response {
        // A redirect would make some hosts drop the body, or their token.
        let at_mcp = matches!(request.uri().path(), "/mcp" | "/mcp/");
        // hyper passes over a body that nobody reads and goes on without flushing, so a client that sent many
        // and read nothing could pile up responses.
        let has_stray_body = request.method() != Method::POST && !request.body().is_end_stream();
        let mut response = self.handle(request, at_mcp).await;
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
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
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
