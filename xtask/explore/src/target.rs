//! The server to explore: the flags that name it, and connecting to it.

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

use anyhow::{Context, Result};
use mcp_host::{Host, HostBuilder, Implementation, Model, Revision, User};
use mcp_protocol::reporting::LogLevel;
use mcp_tasks::host::WaitForTasks;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use xtask::{
    screen::{DIM, arrow},
    site::Site,
};

use crate::{compile, connected::Connected, questions::Question, remote::Remote, show};

/// A longer line of a server's log is shown in pieces.
const MAX_LOG_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub(crate) struct Target {
    #[command(flatten)]
    pub(crate) remote: Remote,
    /// A command that starts the server on stdio. If it is `cargo run`, compiling may take any time
    #[arg(last = true, conflicts_with_all = ["url", "config"])]
    command: Vec<OsString>,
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

/// Connects to a target, as often as it is asked to.
pub(crate) struct Connector {
    target: Target,
    /// The default target, if no other was named.
    reservo: Option<Site>,
    shows_wire: Arc<AtomicBool>,
    questions: UnboundedSender<Question>,
}

impl Target {
    /// Also returns where the questions of all its connections come.
    pub(crate) fn into_connector(self) -> Result<(Connector, UnboundedReceiver<Question>)> {
        let is_default = !self.remote.is_named() && self.command.is_empty();
        let reservo = if is_default { Some(Site::stdio_only()?) } else { None };
        let shows_wire = Arc::new(AtomicBool::new(self.wire));
        let (questions, asked) = unbounded_channel();
        Ok((Connector { target: self, reservo, shows_wire, questions }, asked))
    }
}

impl Connector {
    pub(crate) async fn connect(&self) -> Result<Connected> {
        let builder = self.host_builder();
        #[cfg(feature = "network")]
        if self.target.remote.is_named() {
            return self.target.remote.connect(builder).await;
        }
        if let Some(site) = &self.reservo {
            return spawn(builder, site.command(site.reservo())).await;
        }
        let (program, arguments) =
            self.target.command.split_first().context("no server is named")?;
        let _lock = compile::ahead_of(program, arguments)?;
        let mut command = Command::new(program);
        command.args(arguments);
        spawn(builder, command).await
    }

    pub(crate) fn shows_wire(&self) -> bool {
        self.shows_wire.load(Ordering::Relaxed)
    }

    pub(crate) fn show_wire(&self, is_shown: bool) {
        self.shows_wire.store(is_shown, Ordering::Relaxed);
    }

    pub(crate) fn host_builder(&self) -> HostBuilder {
        // A question that cannot be passed on is dropped, which fails its request.
        let to_the_user = self.questions.clone();
        let to_the_model = self.questions.clone();
        let shows_wire = Arc::clone(&self.shows_wire);
        Host::builder(Implementation::new("explore", env!("CARGO_PKG_VERSION")))
            .revision(self.target.revision)
            .timeout(Duration::from_secs(self.target.timeout.into()))
            .answers_with(User, move |asked| {
                let _ = to_the_user.send(Question::ForTheUser(asked.into()));
            })
            .answers_with(Model, move |asked| {
                let _ = to_the_model.send(Question::ForTheModel(asked.into()));
            })
            .with(WaitForTasks)
            .progress()
            .log_level(LogLevel::Warning)
            .on_wire(move |direction, frame| {
                if shows_wire.load(Ordering::Relaxed) {
                    show::styled(DIM, &format!("{}{frame}", arrow(direction)));
                }
            })
    }
}

async fn spawn(builder: HostBuilder, mut command: Command) -> Result<Connected> {
    // Ctrl-C is to cancel a request, and not to reach the server.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (log_reader, log_writer) = std::io::pipe()?;
    command.stderr(log_writer);
    std::thread::spawn(move || relay_log(log_reader));
    Ok(Connected::One(builder.spawn(command).await?.into()))
}

/// A server's stderr is the server's text too, so it is cleaned like the rest.
fn relay_log(log: impl Read) {
    let mut log = BufReader::new(log);
    loop {
        let mut bytes = Vec::new();
        let read = log.by_ref().take(MAX_LOG_LINE_BYTES).read_until(b'\n', &mut bytes);
        if matches!(read, Ok(0) | Err(_)) {
            return;
        }
        let line = show::clean(String::from_utf8_lossy(&bytes).trim_end());
        anstream::eprintln!("{DIM}server: {line}{DIM:#}");
    }
}
