//! A support desk: two tools, a resource and a prompt.

use std::{collections::BTreeMap, future::ready, sync::Arc};

use mcp_prompts::{PromptInfo, Prompts};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{Context, Error, Implementation, Server, schema::NoArguments};
use mcp_tools::{ToolInfo, Tools};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
struct NewTicket {
    subject: String,
    body: String,
}

#[derive(Deserialize, JsonSchema)]
struct TicketId {
    ticket_id: usize,
}

#[derive(Deserialize, JsonSchema)]
struct Incident {
    /// Such as low or high.
    severity: Option<String>,
}

#[derive(Default)]
struct Desk {
    last_id: usize,
    open: BTreeMap<usize, NewTicket>,
}

impl Desk {
    fn create(&mut self, ticket: NewTicket) -> Result<String, Error> {
        if ticket.body.trim().is_empty() {
            return Err(Error::invalid_argument("`body` is empty. Say what happened."));
        }
        self.last_id += 1;
        self.open.insert(self.last_id, ticket);
        Ok(format!("Opened ticket {}.", self.last_id))
    }

    fn close(&mut self, id: usize) -> Result<String, Error> {
        match self.open.remove(&id) {
            Some(ticket) => Ok(format!("Closed ticket {id}: {}", ticket.subject)),
            None => Err(Error::not_found(format!("No ticket {id} is open."))),
        }
    }
}

/// The model decides, in the course of a conversation, that a ticket is called for.
fn tools() -> Tools {
    let desk = Arc::new(Mutex::new(Desk::default()));
    let same_desk = Arc::clone(&desk);

    let info = ToolInfo::new("create_ticket", "Open a support ticket.").destructive(false);
    let create = mcp_tools::from_fn(info, move |ticket, _| ready(desk.lock().create(ticket)));

    let info = ToolInfo::new("close_ticket", "Close a ticket that is resolved.");
    let close = mcp_tools::from_fn(info, move |args: TicketId, _| {
        ready(same_desk.lock().close(args.ticket_id))
    });

    Tools::new().with(create).with(close)
}

/// The application decides to attach the policy, to every support conversation.
fn resources() -> Resources {
    let info =
        ResourceInfo::new("desk://sla_policy.md", "sla_policy.md").mime_type("text/markdown");
    Resources::new().with(mcp_resources::from_fn(info, read_policy))
}

async fn read_policy(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("High severity is answered within an hour, the rest within a day.".to_owned())
}

/// The user decides that it is time for a report.
fn prompts() -> Prompts {
    let info = PromptInfo::new("draft_incident_report", "Start an incident report.");
    Prompts::new().with(mcp_prompts::from_fn(info, draft_report))
}

async fn draft_report(incident: Incident, _: Context) -> Result<String, Error> {
    let severity = match incident.severity {
        Some(severity) => format!("Its severity is {severity}."),
        None => "Ask me how severe it was.".to_owned(),
    };
    Ok(format!("Draft an incident report: impact, timeline, cause, next steps. {severity}"))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server = Server::builder(Implementation::new("support-desk", "1.0.0"))
        .with(tools())
        .with(resources())
        .with(prompts())
        .build()?;
    server.serve_stdio().await?;
    Ok(())
}
