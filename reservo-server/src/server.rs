//! The whole server, put together.

use mcp_prompts::Prompts;
use mcp_resources::Resources;
use mcp_runtime::{BuildError, Implementation, Server};
use mcp_tools::Tools;

use crate::{app::App, prompts, resources, tools};

const INSTRUCTIONS: &str = "Books meeting rooms. Tell the user the price and book only once they agree. \
    Times without an offset are venue time; amounts are in the currency's smallest unit.";

pub(crate) fn compose(app: &App) -> Result<Server, BuildError> {
    // The model decides.
    let tools = Tools::new()
        .with(tools::GetQuote(app.clone()))
        .with(tools::BookRoom(app.clone()))
        .with(tools::ListBookings(app.clone()))
        .with(tools::CancelBooking(app.clone()));

    // The application decides.
    let resources = Resources::new()
        .with(resources::CancellationPolicy(app.clone()))
        .with(resources::MembershipTiers(app.clone()));

    // The user decides.
    let prompts = Prompts::new().with(prompts::PlanBooking(app.clone()));

    let info =
        Implementation::new("reservo-mcp-server", env!("CARGO_PKG_VERSION")).title("Reservo");
    Server::builder(info)
        .instructions(INSTRUCTIONS)
        .with(tools)
        .with(resources)
        .with(prompts)
        .build()
}
