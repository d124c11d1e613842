//! One run of a learner's program, in one revision of the protocol.

use std::{
    env, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use mcp_host::{Direction, Host, Implementation, User};
use mcp_protocol::Revision;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{process::Command, time::timeout};

use super::{
    failure::{Failure, Graded, Seen},
    inputs::Inputs,
    process::{Output, Process, TIMEOUT},
    reply::no_answer,
    server::Server,
    stage::{Performance, Script},
};

/// How Rust begins to tell of a panic, after the thread's name.
const PANIC: &str = "panicked at ";

pub(crate) struct Trial {
    pub(crate) revision: Revision,
    pub(crate) inputs: Inputs,
    command: Command,
    process: Option<Process>,
    /// The first line on a server's stdout that was no message.
    stray_line: Arc<OnceLock<String>>,
    scratch: TempDir,
}

pub(super) struct Ending {
    pub(super) graded: Graded,
    pub(super) stderr: String,
}

impl Trial {
    pub(super) fn new(program: &Path, revision: Revision, inputs: Inputs) -> io::Result<Self> {
        Ok(Self {
            revision,
            inputs,
            command: Command::new(program),
            process: None,
            stray_line: Arc::default(),
            scratch: tempfile::tempdir()?,
        })
    }

    /// Sets an environment variable for the program.
    pub(crate) fn set(&mut self, variable: &str, value: impl AsRef<std::ffi::OsStr>) {
        self.command.env(variable, value);
    }

    /// A path for a file that lasts as long as the trial.
    pub(crate) fn scratch_file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Starts the program as a server, and connects to it.
    pub(crate) async fn connect(&mut self) -> Graded<Server> {
        let child = &mut self.process.insert(Process::start(&mut self.command)?).child;
        let pipes = child.stdout.take().zip(child.stdin.take());
        let pipes = pipes.ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?;

        let stray_line = Arc::clone(&self.stray_line);
        let builder = Host::builder(Implementation::new("grader", "1"))
            .revision(self.revision)
            .answers(User)
            .timeout(TIMEOUT)
            .on_wire(move |direction, line| {
                if direction == Direction::Received && !is_message(line) {
                    stray_line.get_or_init(|| line.trim().to_owned());
                }
            });
        let host = builder.connect(pipes).await;
        Ok(Server::new(host.map_err(|error| no_answer("the host connected", &error))?))
    }

    /// Runs the program as a host to its end, against a server that follows `script`.
    pub(crate) async fn run_host(&mut self, script: &Script) -> Graded<Performance> {
        let log = self.scratch_file("requests");
        self.set("MCP_REVISION", self.revision.as_str());
        self.set(Script::LOG_VARIABLE, &log);
        self.command.arg(env::current_exe()?).arg("stage").arg(json!(script).to_string());

        let child = &mut self.process.insert(Process::start(&mut self.command)?).child;
        let stdout = Output::of(child.stdout.take())?;
        let when = "your host ran";
        let Ok(status) = timeout(TIMEOUT, child.wait()).await else {
            let latest = Performance::new(String::new(), &log).requests.pop();
            let latest = latest.unwrap_or_else(|| "none".to_owned());
            let came = format!("no end within {TIMEOUT:?}: it hangs. Its last request: {latest}");
            let why = "It waits for what never comes. Does every question of the server's get an \
                answer? Does it wait for a change before the call that causes it, or for a second?";
            return Err(Seen::new(when, came).failure("that it ends", why));
        };
        let status = status?;
        let seen = Seen::new(when, format!("{status}, after the error above"));
        seen.expect(status.success(), "that it ends well")
            .because("It gave up with an error, so the user got no answer.")?;
        Ok(Performance::new(stdout.text().await, &log))
    }

    /// Stops the program. A panic or stray output is the deeper cause of whatever else went wrong.
    pub(super) async fn end(self, graded: Graded) -> Ending {
        let stderr = match self.process {
            Some(process) => process.stop().await,
            None => String::new(),
        };
        if let Some((_, panic)) = stderr.split_once(PANIC) {
            let when = graded.err().map_or("your program ran".to_owned(), |failure| failure.when);
            return Ending { graded: Err(panicked(&when, panic)), stderr: String::new() };
        }
        if let Some(line) = self.stray_line.get() {
            return Ending { graded: Err(printed_to_stdout(line)), stderr };
        }
        Ending { graded, stderr }
    }
}

fn is_message(line: &str) -> bool {
    serde_json::from_str::<Value>(line).is_ok_and(|json| json.get("jsonrpc").is_some())
}

/// `panic` begins with the place, and has the message on its second line.
fn panicked(when: &str, panic: &str) -> Failure {
    let place_and_message: Vec<&str> = panic.lines().take(2).collect();
    let seen = Seen::new(when, format!("a panic at {}", place_and_message.join(" ")));
    let why = "After a panic, whoever asked learns only that something broke. Return an error that \
        says what to do.";
    seen.failure("no panic", why)
}

fn printed_to_stdout(line: &str) -> Failure {
    let seen = Seen::new("the host read your server's stdout", format!("{line:?}"));
    let why = "Your server prints to stdout, which belongs to the protocol. Some hosts skip such a \
        line, and others hang up. Use `eprintln!`.";
    seen.failure("JSON-RPC, and nothing else", why)
}
