//! The whole server, put together.

use mcp_prompts::Prompts;
use mcp_resources::Resources;
use mcp_runtime::{Implementation, Server, ServerBuilder};
use mcp_tools::Tools;

use crate::{app::App, prompts, resources, tools, venue_file::VenueFile};

const INSTRUCTIONS: &str = "Books meeting rooms. get_venue tells today's date. Tell the user the price and book \
    only once they agree. Times without an offset are venue time; amounts are in the currency's smallest unit.";

/// The server, still open to settings, and the lists in it that change with the venue.
pub(crate) struct Parts {
    pub(crate) server: ServerBuilder,
    pub(crate) tools: Tools,
    pub(crate) resources: Resources,
}

pub(crate) fn compose(app: &App, file: Option<&VenueFile>) -> Parts {
    // The model decides.
    let tools = Tools::new()
        .with(tools::GetVenue(app.clone()))
        .with(tools::FindRooms(app.clone()))
        .with(tools::GetQuote(app.clone()))
        .with(tools::BookRoom(app.clone()))
        .with(tools::ListBookings(app.clone()))
        .with(tools::ChangeBooking(app.clone()))
        .with(tools::CancelBooking(app.clone()));

    // The application decides.
    let resources = Resources::new()
        .with(resources::CancellationPolicy(app.clone()))
        .with(resources::MembershipTiers(app.clone()))
        .with(resources::AnyRoom(app.clone()))
        .with(resources::Schedule(app.clone()))
        .with(resources::Booking(app.clone()));
    let resources = resources::Room::all(app).into_iter().fold(resources, Resources::with);

    // The user decides.
    let mut prompts = Prompts::new().with(prompts::PlanBooking(app.clone()));
    if let Some(file) = file {
        prompts = prompts.with_folder(file.prompts());
    }

    let info =
        Implementation::new("reservo-mcp-server", env!("CARGO_PKG_VERSION")).title("Reservo");
    let server = Server::builder(info)
        .instructions(INSTRUCTIONS)
        .with(tools.clone())
        .with(resources.clone())
        .with(prompts);
    Parts { server, tools, resources }
}
