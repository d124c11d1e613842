//! `cargo xtask demo`: one booking, played through the three seats against the real binary.
//!
//! Each act gets only its own seat, so none of them could do another's part.

use anyhow::{Context, Result, bail, ensure};
use jiff::{ToSpan, ZonedDateTime};
use mcp_host::{Application, Host, Implementation, Model, Revision, Seat, Seats, User};
use mcp_protocol::{Content, Decider};
use serde_json::{Value, json};

use xtask::{
    screen::{BOLD, DIM, PLAIN, Painted, arrow, line, wrapped},
    site::Site,
};

const ROOM: &str = "Focus";
const POLICY: &str = "reservo://policies/cancellation-policy";
const INDENT: &str = "             ";

pub(crate) async fn run(wire: bool, revision: Option<Revision>) -> Result<()> {
    let site = Site::new()?;
    let mut host =
        Host::builder(Implementation::new("demo", env!("CARGO_PKG_VERSION"))).revision(revision);
    if wire {
        host = host
            .on_wire(|direction, frame| line(format!("{DIM}{}{frame}{DIM:#}", arrow(direction))));
    }
    let host = host.spawn(site.command(site.reservo())).await?;
    let server = host.server().context("the server gave no name")?;
    line(format!(
        "{BOLD}{} {}{BOLD:#} on MCP {}, with a temporary database.",
        server.name,
        server.version,
        host.revision()
    ));
    line("No language model runs here: the model's part is scripted. The answers are real.\n");

    let seats = host.seats();
    the_user_picks_a_prompt(&seats.user).await?;
    the_application_attaches_the_policy(&seats.application).await?;
    the_model_calls_tools(&seats.model).await?;
    who_decides(&seats).await?;
    line("\nNext: `cargo xtask study tools`, `resources` or `prompts`.");
    Ok(host.close().await?)
}

async fn the_user_picks_a_prompt(user: &Seat<User>) -> Result<()> {
    for (typed, arguments) in
        [(String::new(), &[][..]), (format!(" room={ROOM}"), &[("room", ROOM)])]
    {
        decides::<User>(&format!("picks /plan_booking{typed}"));
        for message in user.get_prompt("plan_booking", arguments).await?.messages {
            match message.content {
                Content::Text(block) => answer(&format!("\"{}\"", block.text)),
                Content::Resource(embedded) => answer(&format!("+ {}", embedded.resource.uri)),
                other => bail!("the prompt holds {other:?}"),
            }
        }
    }
    Ok(())
}

async fn the_application_attaches_the_policy(application: &Seat<Application>) -> Result<()> {
    decides::<Application>(&format!("attaches {POLICY}"));
    let contents = application.read_resource(POLICY).await?;
    let policy = contents.first().and_then(|it| it.as_text()).context("the policy has no text")?;
    // The rows of its table, without the heading and the rule under it.
    for row in policy.lines().filter(|row| row.starts_with('|')).skip(2) {
        answer(&row.trim_matches(['|', ' ']).replace(" | ", ": refund "));
    }
    Ok(())
}

async fn the_model_calls_tools(model: &Seat<Model>) -> Result<()> {
    for tier in ["basic", "pro"] {
        let quote =
            call(model, "get_quote", json!({ "room": ROOM, "tier": tier, "hours": 3 })).await?;
        answer(&format!("{} cents ({})", quote["price_cents"], text(&quote["currency"])));
    }

    // Three days on, ten o'clock is open and can be cancelled for free, whatever the hour is now.
    let day = ZonedDateTime::now().date().checked_add(3.days())?;
    let booked = call(
        model,
        "book_room",
        json!({ "room": ROOM, "start": format!("{day}T10:00"), "hours": 3 }),
    )
    .await?;
    let booking = &booked["bookings"][0];
    let (id, weekday) = (text(&booking["booking_id"]), text(&booking["weekday"]));
    answer(&format!(
        "{id} on {weekday}: {} cents, at the caller's own tier",
        booked["total_cents"]
    ));

    let overlapping = json!({ "room": ROOM, "start": format!("{day}T12:00"), "hours": 2 });
    announce("book_room", &overlapping);
    let clash = model.call_tool("book_room", overlapping).await?;
    ensure!(clash.failed(), "the room was booked twice");
    answer(&format!("isError: {}", clash.text()));

    let cancelled = call(model, "cancel_booking", json!({ "booking_id": id })).await?;
    let status = text(&cancelled["bookings"][0]["status"]);
    answer(&format!(
        "{status}: {} cents refunded, a fee of {}",
        cancelled["refund_cents"], cancelled["fee_cents"]
    ));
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
    wrapped(
        &format!("{colour}{:<13}{primitive:<11}{colour:#}", <D as Decider>::NAME),
        colour,
        &pieces.collect::<Vec<_>>().join(", "),
    );
}

/// Calls a tool that should succeed, and returns its data.
async fn call(model: &Seat<Model>, tool: &str, arguments: Value) -> Result<Value> {
    announce(tool, &arguments);
    let result = model.call_tool(tool, arguments).await?;
    ensure!(!result.failed(), "{tool} failed: {}", result.text());
    result.data().with_context(|| format!("{tool} returned no data"))
}

fn announce(tool: &str, arguments: &Value) {
    let shown = |(name, value): (&String, &Value)| format!("{name}={}", text(value));
    let arguments: Vec<String> = arguments.as_object().into_iter().flatten().map(shown).collect();
    decides::<Model>(&format!("calls {tool} {}", arguments.join(" ")));
}

fn decides<D: Painted>(what: &str) {
    let (name, bold) = (D::NAME.to_uppercase(), D::COLOUR.bold());
    wrapped(&format!("{bold}{name:<13}{bold:#}"), D::COLOUR, what);
}

fn answer(what: &str) {
    wrapped(INDENT, PLAIN, what);
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
