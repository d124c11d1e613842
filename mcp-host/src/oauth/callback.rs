//! Where the browser comes back to after signing in: a port on loopback (RFC 8252).

use std::{convert::Infallible, io, net::Ipv4Addr};

use hyper::{
    Request, Response, StatusCode, body::Incoming, server::conn::http1, service::service_fn,
};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use url::Url;

use super::{
    addresses::secure_url,
    failure::{Failure, refused},
};

const PAGE: &str = "You can close this page, and go back to your application.";

/// Browsers open a few connections that they never use.
const MAX_CONNECTIONS: usize = 32;

pub(super) struct Callback {
    /// As it is registered, letter for letter.
    pub(super) uri: String,
    path: String,
    /// None if the URI is a page of the host's own, elsewhere.
    listener: Option<TcpListener>,
}

impl Callback {
    pub(super) async fn on_a_free_port() -> Result<Self, Failure> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let path = "/callback".to_owned();
        Ok(Self { uri: format!("http://{address}{path}"), path, listener: Some(listener) })
    }

    pub(super) async fn at(uri: &str) -> Result<Self, Failure> {
        let url = secure_url("the redirect URI", uri)?;
        let mut listener = None;
        if url.scheme() == "http" {
            let host = url.host_str().unwrap_or_default();
            let address = format!("{host}:{}", url.port().unwrap_or(80));
            listener = Some(TcpListener::bind(address).await.map_err(cannot_listen)?);
        }
        Ok(Self { uri: uri.to_owned(), path: url.path().to_owned(), listener })
    }

    /// Waits for the browser, and returns the query that it brings.
    pub(super) async fn query(&self) -> Result<String, Failure> {
        let Some(listener) = &self.listener else { return std::future::pending().await };
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => {
                    let (stream, _) = accepted.map_err(cannot_listen)?;
                    connections.spawn(serve(stream, self.path.clone()));
                }
                Some(served) = connections.join_next() => {
                    if let Ok(Some(query)) = served {
                        return Ok(query);
                    }
                }
            }
        }
    }
}

/// Answers one request. Returns its query, if it was for `path`.
async fn serve(stream: TcpStream, path: String) -> Option<String> {
    let query = Mutex::new(None);
    let answer = |request: Request<Incoming>| {
        let mut response = Response::new(String::new());
        match request.uri().query().filter(|_| request.uri().path() == path) {
            Some(found) => {
                *query.lock() = Some(found.to_owned());
                *response.body_mut() = PAGE.to_owned();
            }
            None => *response.status_mut() = StatusCode::NOT_FOUND,
        }
        std::future::ready(Ok::<_, Infallible>(response))
    };
    let mut server = http1::Builder::new();
    // The query counts even if the browser leaves before it has the page.
    let _ =
        server.keep_alive(false).serve_connection(TokioIo::new(stream), service_fn(answer)).await;
    query.into_inner()
}

/// The query of the URL that a browser has arrived at, as the user or the host's page passes it on.
pub(super) fn query_in(redirect: &str) -> Result<String, Failure> {
    let url =
        Url::parse(redirect.trim()).map_err(|_| refused("the answer's `redirect` is no URL"))?;
    Ok(url.query().unwrap_or_default().to_owned())
}

fn cannot_listen(error: io::Error) -> Failure {
    refused(format!("the host cannot listen for the browser to come back: {error}"))
}
