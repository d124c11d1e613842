//! The server that a learner's host connects to. It answers by a script, and logs each request.

use std::{
    env, fs,
    io::Write,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::sampling::SamplingMessage;
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{
    Context, Error, Implementation, OrFail, Reply, Server,
    ask::{Answer, CreateMessage, Form},
    async_trait,
    middleware::{Middleware, Next, Request},
    schema::NoArguments,
};
use mcp_tools::{ToolInfo, Tools};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::failure::{Expectation, Seen};

pub(crate) const GATE: &str = "travel://gate";

/// The gate moves this long after checking in, so a host that does not wait reads the old one.
const GATE_DELAY: Duration = Duration::from_millis(100);

/// What varies from one run to the next.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Script {
    pub(crate) days: u32,
    pub(crate) degrees: u32,
    pub(crate) gate: u32,
    pub(crate) new_gate: u32,
    /// More tools, which do nothing: each name, and what it says of being read-only.
    pub(crate) chores: Vec<(String, Option<bool>)>,
}

impl Script {
    /// Names the file that the requests are logged in.
    pub(super) const LOG_VARIABLE: &str = "STAGE_LOG";
}

/// What a learner's host did.
pub(crate) struct Performance {
    pub(crate) printed: String,
    /// Each request, such as "tools/call check_in".
    pub(crate) requests: Vec<String>,
    seen: Seen,
}

impl Performance {
    pub(super) fn new(printed: String, log: &Path) -> Self {
        // There is no log if the host never started its server.
        let requests = fs::read_to_string(log).unwrap_or_default();
        let requests = requests.lines().map(|line| line.trim().to_owned()).collect();
        Self { seen: Seen::new("your host ran", format!("{printed:?}")), printed, requests }
    }

    /// Says what the user and the model did meanwhile, for a failure to quote.
    pub(crate) fn during(self, setting: &str) -> Self {
        let seen =
            Seen::new(format!("your host ran, and {setting}"), format!("{:?}", self.printed));
        Self { seen, ..self }
    }

    pub(crate) fn prints(&self, text: &str) -> Expectation {
        self.expect(self.printed.contains(text), &format!("that it prints {text:?}"))
    }

    pub(crate) fn expect(&self, holds: bool, expected: &str) -> Expectation {
        self.seen.expect(holds, expected)
    }

    pub(crate) fn has_called(&self, tool: &str) -> bool {
        self.requests.contains(&format!("tools/call {tool}"))
    }
}

#[derive(Deserialize, JsonSchema)]
struct Destination {
    city: String,
}

#[derive(Deserialize, JsonSchema)]
struct Address {
    recipient: String,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn serve(script: &str) -> Result<()> {
    let script: Script = serde_json::from_str(script)?;
    let log = RequestLog(fs::File::create(env::var(Script::LOG_VARIABLE)?)?);

    let gate = Arc::new(AtomicU32::new(script.gate));
    let resources = resources(&gate);
    let server = Server::builder(Implementation::new("travel", "1.0.0"))
        .layer(log)
        .with(tools(&script, gate, &resources))
        .with(resources)
        .with(prompts(&script))
        .build()?;
    Ok(server.serve_stdio().await?)
}

fn prompts(script: &Script) -> Prompts {
    let info = PromptInfo::new("plan_trip", "Plan a trip.");
    let plan =
        mcp_prompts::from_fn_with_state(info, script.days, async |days, to: Destination, _| {
            Ok(format!("Plan {days} days in {}.", to.city))
        });
    Prompts::new().with(plan)
}

fn resources(gate: &Arc<AtomicU32>) -> Resources {
    let read = async |gate: Arc<AtomicU32>, _: NoArguments, _| {
        Ok(format!("Go to gate {}.", gate.load(Ordering::SeqCst)))
    };
    let info = ResourceInfo::new(GATE, "gate");
    Resources::new().with(mcp_resources::from_fn_with_state(info, Arc::clone(gate), read))
}

fn tools(script: &Script, gate: Arc<AtomicU32>, resources: &Resources) -> Tools {
    let info = ToolInfo::new("get_weather", "Today's weather.").read_only(true);
    let forecast =
        async |degrees, at: Destination, _| Ok(format!("It is {degrees} degrees in {}.", at.city));
    let weather = mcp_tools::from_fn_with_state(info, script.degrees, forecast);

    let info = ToolInfo::new("write_postcard", "Write a postcard.");
    let postcard = mcp_tools::from_fn(info, write_postcard);

    let info = ToolInfo::new("check_in", "Check in for the flight.");
    let flight = Flight { gate, new_gate: script.new_gate, resources: resources.clone() };
    let check_in = mcp_tools::from_fn_with_state(info, flight, check_in);

    let mut tools = Tools::new().with(weather).with(postcard).with(check_in);
    for (name, read_only_hint) in &script.chores {
        let mut info = ToolInfo::new(name, "A chore.");
        if let Some(hint) = read_only_hint {
            info = info.read_only(*hint);
        }
        let run = async |name, _: NoArguments, _| Ok(format!("{name} ran."));
        tools = tools.with(mcp_tools::from_fn_with_state(info, name.clone(), run));
    }
    tools
}

async fn write_postcard(_: NoArguments, cx: Context) -> Result<String, Error> {
    let Answer::Accepted(address) = cx.ask("address", Form::<Address>::new("To whom?"))? else {
        return Err(Error::failed("The user named nobody."));
    };
    let request = CreateMessage::new([SamplingMessage::user("Write a line for a postcard.")], 100);
    let written = cx.ask("text", request)?;
    Ok(format!("Dear {}, {}", address.recipient, written.text()))
}

#[derive(Clone)]
struct Flight {
    gate: Arc<AtomicU32>,
    new_gate: u32,
    resources: Resources,
}

async fn check_in(flight: Flight, _: NoArguments, _: Context) -> Result<&'static str, Error> {
    tokio::spawn(async move {
        tokio::time::sleep(GATE_DELAY).await;
        flight.gate.store(flight.new_gate, Ordering::SeqCst);
        flight.resources.updated(GATE);
    });
    Ok("Checked in.")
}

struct RequestLog(fs::File);

#[async_trait]
impl Middleware for RequestLog {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let target = request.target().unwrap_or_default();
        writeln!(&self.0, "{} {target}", request.method()).or_fail("cannot write the log")?;
        next.run().await
    }
}
