//! `cargo xtask demo`: one booking, played through the three seats against the real binary.
//!
//! Each act gets only its own seat, so none of them could do another's part.

use anyhow::{Context, Result, bail, ensure};
use jiff::{ToSpan, ZonedDateTime};
use mcp_host::{Application, Host, Implementation, Model, Revision, Seat, Seats, User};
use mcp_protocol::{Content, prompts::PromptMessage};
use serde_json::{Value, json};

use xtask::{
    screen::{BOLD, DIM, PLAIN, Painted, arrow, line, wrapped},
    site::Site,
};

const ROOM: &str = "Focus";
const POLICY: &str = "reservo://policies/cancellation-policy";
const INDENT: &str = "             ";

pub(crate) async fn run(wire: bool, revision: Option<Revision>) -> Result<()> {
    let site = Site::stdio_only()?;
    let info = Implementation::new("demo", env!("CARGO_PKG_VERSION"));
    let mut builder = Host::builder(info).revision(revision);
    if wire {
        builder = builder.on_wire(|direction, frame| {
            line(format!("{DIM}{}{frame}{DIM:#}", arrow(direction)));
        });
    }
    let host = builder.spawn(site.command(site.reservo())).await?;
    let server = host.server().context("the server gave no name")?;
    line(format!(
        "{BOLD}{} {}{BOLD:#} on MCP {}, with a temporary database.",
        server.name,
        server.version,
        host.revision()
    ));
    line(
        "No language model runs here: the model and the user are scripted. The answers are real.\n",
    );

    let seats = host.seats();
    the_user_picks_a_prompt(&seats.user).await?;
    the_application_attaches_the_policy(&seats.application).await?;
    the_model_quotes(&seats.model).await?;
    // This is said to the model, so no request goes to the server.
    decides::<User>("agrees to the price at their own tier: \"Yes, book it.\"");
    the_model_books(&seats.model).await?;
    who_decides(&seats).await?;
    line("\nNext: `cargo xtask study tools`, `resources` or `prompts`.");
    Ok(host.close().await?)
}

async fn the_user_picks_a_prompt(user: &Seat<User>) -> Result<()> {
    decides::<User>("picks /plan_booking");
    show_messages(user.get_prompt("plan_booking", &[]).await?.messages)?;

    decides::<User>(&format!("picks /plan_booking room={ROOM}"));
    show_messages(user.get_prompt("plan_booking", &[("room", ROOM)]).await?.messages)
}

fn show_messages(messages: Vec<PromptMessage>) -> Result<()> {
    for message in messages {
        match message.content {
            Content::Text(block) => answer(&format!("\"{}\"", block.text)),
            Content::Resource(embedded) => answer(&format!("+ {}", embedded.resource.uri)),
            other => bail!("the prompt holds {other:?}"),
        }
    }
    Ok(())
}

async fn the_application_attaches_the_policy(application: &Seat<Application>) -> Result<()> {
    decides::<Application>(&format!("attaches {POLICY}"));
    let contents = application.read_resource(POLICY).await?;
    let policy = contents.first().context("the policy is empty")?;
    let markdown = policy.as_text().context("the policy has no text")?;
    // The rows of its table, without the heading and the rule under it.
    for row in markdown.lines().filter(|row| row.starts_with('|')).skip(2) {
        answer(&row.trim_matches(['|', ' ']).replace(" | ", ": refund "));
    }
    Ok(())
}

async fn the_model_quotes(model: &Seat<Model>) -> Result<()> {
    for tier in ["basic", "pro"] {
        let arguments = json!({ "room": ROOM, "tier": tier, "hours": 3 });
        let quote = call(model, "get_quote", arguments).await?;
        answer(&format!("{} cents ({})", quote["price_cents"], text(&quote["currency"])));
    }
    Ok(())
}

async fn the_model_books(model: &Seat<Model>) -> Result<()> {
    // Three days on, ten o'clock is open and can be cancelled for free, whatever the hour is now.
    let day = ZonedDateTime::now().date().checked_add(3.days())?;
    let arguments = json!({ "room": ROOM, "start": format!("{day}T10:00"), "hours": 3 });
    let booked = call(model, "book_room", arguments).await?;
    let id = text(&booked["bookings"][0]["booking_id"]);
    let weekday = text(&booked["bookings"][0]["weekday"]);
    let total = &booked["total_cents"];
    answer(&format!("{id} on {weekday}: {total} cents, at the caller's own tier"));

    let overlapping = json!({ "room": ROOM, "start": format!("{day}T12:00"), "hours": 2 });
    announce("book_room", &overlapping);
    let clash = model.call_tool("book_room", overlapping).await?;
    ensure!(clash.failed(), "the room was booked twice");
    answer(&format!("isError: {}", clash.text()));

    let cancelled = call(model, "cancel_booking", json!({ "booking_id": id })).await?;
    let status = text(&cancelled["bookings"][0]["status"]);
    let refund = &cancelled["refund_cents"];
    let fee = &cancelled["fee_cents"];
    answer(&format!("{status}: {refund} cents refunded, a fee of {fee}"));
    Ok(())
}

async fn who_decides(Seats { model, application, user }: &Seats) -> Result<()> {
    let tools = model.tools().await?.into_iter().map(|tool| tool.name);
    let resources = application.resources().await?.into_iter().map(|resource| resource.name);
    let templates = application.templates().await?.into_iter().map(|template| template.name);
    let prompts = user.prompts().await?.into_iter().map(|prompt| prompt.name);

    line(format!("\n{BOLD}{:<13}{:<11}Pieces{BOLD:#}", "Who decides", "Primitive"));
    row(model, "tool", tools);
    row(application, "resource", resources.chain(templates));
    row(user, "prompt", prompts);
    Ok(())
}

/// Who decides is read off the seat that could list the pieces.
fn row<D: Painted>(_: &Seat<D>, primitive: &str, pieces: impl Iterator<Item = String>) {
    let colour = D::COLOUR;
    let lead = format!("{colour}{:<13}{primitive:<11}{colour:#}", D::NAME);
    let pieces: Vec<String> = pieces.collect();
    wrapped(&lead, colour, &pieces.join(", "));
}

/// Calls a tool that should succeed, and returns its data.
async fn call(model: &Seat<Model>, tool: &str, arguments: Value) -> Result<Value> {
    announce(tool, &arguments);
    let result = model.call_tool(tool, arguments).await?;
    ensure!(!result.failed(), "{tool} failed: {}", result.text());
    result.data().with_context(|| format!("{tool} returned no data"))
}

fn announce(tool: &str, arguments: &Value) {
    let mut sentence = format!("calls {tool}");
    if let Value::Object(arguments) = arguments {
        for (name, value) in arguments {
            sentence += &format!(" {name}={}", text(value));
        }
    }
    decides::<Model>(&sentence);
}

fn decides<D: Painted>(what: &str) {
    let name = D::NAME.to_uppercase();
    let bold = D::COLOUR.bold();
    wrapped(&format!("{bold}{name:<13}{bold:#}"), D::COLOUR, what);
}

fn answer(what: &str) {
    wrapped(INDENT, PLAIN, what);
}

/// `value`, without the quotes of a string.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
