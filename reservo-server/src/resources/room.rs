//! The resource template `reservo://rooms/{room}`: a page on a room.
//!
//! Some hosts show no templates, so each room is also listed as a resource with a fixed URI.

use async_trait::async_trait;
use mcp_resources::{CompleteParams, Context, Error, NoArguments, Resource, ResourceInfo};
use reservo_ops::App;
use schemars::JsonSchema;
use serde::Deserialize;

/// Any room, by the name in its URI.
pub(crate) struct RoomTemplate {
    pub(crate) app: App,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    room: String,
}

#[async_trait]
impl Resource for RoomTemplate {
    type Args = Args;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("reservo://rooms/{room}", "room")
            .title("A room")
            .description("A room's size, amenities and prices.")
            .mime_type("text/markdown")
    }

    async fn read(&self, args: Args, _: Context) -> Result<String, Error> {
        page(&self.app, &args.room)
    }

    async fn complete(&self, params: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(self.app.venue().complete_room(&params.argument.value))
    }
}

/// One room, in the list of resources.
pub(crate) struct Room {
    pub(crate) app: App,
    pub(crate) name: String,
}

impl Room {
    pub(crate) fn uri(name: &str) -> String {
        format!("reservo://rooms/{}", mcp_resources::encode_variable(name))
    }
}

#[async_trait]
impl Resource for Room {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new(Self::uri(&self.name), &self.name)
            .description("The room's size, amenities and prices.")
            .mime_type("text/markdown")
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        page(&self.app, &self.name)
    }
}

fn page(app: &App, name: &str) -> Result<String, Error> {
    let venue = app.venue();
    let room = venue.room(name).map_err(|unknown| Error::not_found(unknown.to_string()))?;
    Ok(venue.room_page(room))
}
