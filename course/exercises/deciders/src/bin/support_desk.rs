//! A support desk.
//!
//! The four handlers below are finished. Sort them, and mount each under its name:
//!
//!     create_ticket           when the conversation shows that something is broken
//!     close_ticket            when the conversation shows that it works again
//!     sla_policy.md           belongs in every support conversation, unasked
//!     draft_incident_report   when an engineer feels that it is time for one
//!
//! A resource may have any URI, such as `desk://sla_policy.md`. Two are mounted already, but do not
//! take their author's word for it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use mcp_prompts::{PromptInfo, Prompts};
use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default)]
struct Tickets {
    last_id: u32,
    open: BTreeMap<u32, NewTicket>,
}

type Desk = Arc<Mutex<Tickets>>;

#[derive(Deserialize, JsonSchema)]
struct NewTicket {
    subject: String,
    body: String,
}

#[derive(Deserialize, JsonSchema)]
struct TicketId {
    ticket_id: u32,
}

#[derive(Deserialize, JsonSchema)]
struct Incident {
    /// Such as low or high.
    severity: Option<String>,
}

async fn create_ticket(desk: Desk, ticket: NewTicket, _: Context) -> Result<String, Error> {
    let mut tickets = desk.lock()?;
    tickets.last_id += 1;
    let id = tickets.last_id;
    tickets.open.insert(id, ticket);
    Ok(format!("Opened ticket {id}."))
}

async fn close_ticket(desk: Desk, args: TicketId, _: Context) -> Result<String, Error> {
    let id = args.ticket_id;
    match desk.lock()?.open.remove(&id) {
        Some(ticket) => Ok(format!("Closed ticket {id}. {}: {}", ticket.subject, ticket.body)),
        None => Err(Error::not_found(format!("No ticket {id} is open."))),
    }
}

async fn sla_policy(_: NoArguments, _: Context) -> Result<&'static str, Error> {
    Ok("High severity is answered within an hour, the rest within a day.")
}

async fn draft_incident_report(incident: Incident, _: Context) -> Result<String, Error> {
    let severity = match incident.severity {
        Some(severity) => format!("Its severity is {severity}."),
        None => "Ask me how severe it was.".to_owned(),
    };
    Ok(format!("Draft an incident report: impact, timeline, cause, next steps. {severity}"))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let desk = Desk::default();

    let info = ToolInfo::new("create_ticket", "Open a support ticket.");
    let create = mcp_tools::from_fn_with_state(info, desk.clone(), create_ticket);

    let info = ToolInfo::new("sla_policy.md", "How fast we answer.");
    let policy = mcp_tools::from_fn(info, sla_policy);

    // TODO: Put each of the four into its registry.
    let tools = Tools::new().with(create).with(policy);
    let resources = Resources::new();
    let prompts = Prompts::new();

    let server = Server::builder(Implementation::new("support-desk", "1.0.0"))
        .with(tools)
        .with(resources)
        .with(prompts)
        .build()?;
    Ok(server.serve_stdio().await?)
}
