//! The server to explore.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read},
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use mcp_host::{Host, Implementation, Model, Revision, User};
use mcp_protocol::reporting::LogLevel;
use xtask::{
    screen::{DIM, arrow},
    site::Site,
};

use crate::show;

#[derive(clap::Args)]
pub(crate) struct Target {
    /// The server's URL [default: Reservo, on a temporary database]
    url: Option<String>,
    /// A command that starts the server on stdio
    #[arg(last = true, conflicts_with = "url")]
    command: Vec<OsString>,
    /// A bearer token for the URL
    #[arg(long, env = "MCP_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Speak this revision of the protocol [default: the server's newest]
    #[arg(long, value_name = "R")]
    revision: Option<Revision>,
    /// How long to wait for an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u32,
    /// Show the traffic from the start
    #[arg(long)]
    wire: bool,
}

/// A target that can be connected to, again and again.
pub(crate) struct Prepared {
    target: Target,
    reservo: Option<Site>,
    pub(crate) wire: Arc<AtomicBool>,
}

impl Target {
    pub(crate) fn prepare(self) -> Result<Prepared> {
        let reservo =
            (self.url.is_none() && self.command.is_empty()).then(Site::new).transpose()?;
        Ok(Prepared { wire: Arc::new(AtomicBool::new(self.wire)), target: self, reservo })
    }
}

impl Prepared {
    pub(crate) async fn connect(&self) -> Result<Host> {
        let (target, wire) = (&self.target, Arc::clone(&self.wire));
        let host = Host::builder(Implementation::new("explore", env!("CARGO_PKG_VERSION")))
            .revision(target.revision)
            .timeout(Duration::from_secs(target.timeout.into()))
            .answers(User)
            .answers(Model)
            .progress()
            .log_level(LogLevel::Warning)
            .on_wire(move |direction, frame| {
                if wire.load(Ordering::Relaxed) {
                    show::styled(DIM, &format!("{}{frame}", arrow(direction)));
                }
            });
        let mut command = match (&self.reservo, target.command.split_first()) {
            (Some(site), _) => site.command(site.reservo()),
            (_, Some((program, arguments))) => {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
            _ => {
                let host = target.token.iter().fold(host, |host, token| host.token(token));
                return Ok(host.http(target.url.as_deref().unwrap_or_default()).await?);
            }
        };
        // Ctrl-C is to cancel a request, and not to reach the server.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (log, into_log) = std::io::pipe()?;
        command.stderr(into_log);
        std::thread::spawn(move || relay(log));
        Ok(host.spawn(command).await?)
    }
}

/// A server's stderr is the server's text too, so it is cleaned like the rest.
fn relay(log: impl Read) {
    let (mut log, mut line) = (BufReader::new(log), Vec::new());
    while log.by_ref().take(4096).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        anstream::eprintln!(
            "{DIM}server: {}{DIM:#}",
            show::clean(String::from_utf8_lossy(&line).trim_end())
        );
        line.clear();
    }
}
