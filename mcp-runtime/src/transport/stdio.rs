//! The process's own stdin and stdout as a connection.

#[cfg(unix)]
mod unix;

use std::io;

use crate::{Identity, Server, log};

impl Server {
    /// Serves the host that started this process, until it closes stdin and every request is answered.
    ///
    /// On Unix the protocol takes stdout for itself, and a stray `println!` lands on stderr. Unless the
    /// program has set up `tracing` itself, its events go to stderr too: warnings and errors, or what
    /// `RUST_LOG` asks for.
    pub async fn serve_stdio(&self) -> io::Result<()> {
        self.serve_stdio_as(Identity::default()).await
    }

    /// Like [`serve_stdio`](Self::serve_stdio), for a caller who is `identity`.
    pub async fn serve_stdio_as(&self, identity: Identity) -> io::Result<()> {
        log::log_to_stderr();
        #[cfg(unix)]
        let unix::Stdio { input, output, _restore_on_drop } = unix::take_stdio()?;
        #[cfg(not(unix))]
        let input = tokio::io::stdin();
        #[cfg(not(unix))]
        let output = tokio::io::stdout();

        let served = self.serve(identity, input, output).await;
        log::flush();
        served
    }
}
