//! A support desk: two tools, a resource and a prompt.

use std::{collections::BTreeMap, sync::Arc};

use mcp_prompts::{PromptInfo, Prompts};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{Error, Implementation, Server, schema::NoArguments};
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
        let ticket = self
            .open
            .remove(&id)
            .ok_or_else(|| Error::not_found(format!("No ticket {id} is open.")))?;
        Ok(format!("Closed ticket {id}: {}", ticket.subject))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The model decides, in the course of a conversation, that a ticket is called for.
    let desk = Arc::new(Mutex::new(Desk::default()));
    let same_desk = Arc::clone(&desk);
    let create = ToolInfo::new("create_ticket", "Open a support ticket.").destructive(false);
    let close = ToolInfo::new("close_ticket", "Close a ticket that is resolved.");
    let tools = Tools::new()
        .with(mcp_tools::from_fn(create, move |ticket, _| {
            std::future::ready(desk.lock().create(ticket))
        }))
        .with(mcp_tools::from_fn(close, move |TicketId { ticket_id }, _| {
            std::future::ready(same_desk.lock().close(ticket_id))
        }));

    // The application decides to attach it, to every support conversation.
    let policy =
        ResourceInfo::new("desk://sla_policy.md", "sla_policy.md").mime_type("text/markdown");
    let resources =
        Resources::new().with(mcp_resources::from_fn(policy, |_: NoArguments, _| async {
            Ok("High severity is answered within an hour, the rest within a day.".to_owned())
        }));

    // The user decides that it is time for a report.
    let report = PromptInfo::new("draft_incident_report", "Start an incident report.");
    let prompts =
        Prompts::new().with(mcp_prompts::from_fn(report, |Incident { severity }, _| async move {
            let severity = severity.map_or("Ask me how severe it was.".to_owned(), |it| {
                format!("Its severity is {it}.")
            });
            Ok(format!("Draft an incident report: impact, timeline, cause, next steps. {severity}"))
        }));

    let server = Server::builder(Implementation::new("support-desk", "1.0.0"));
    Ok(server.with(tools).with(resources).with(prompts).build()?.serve_stdio().await?)
}
