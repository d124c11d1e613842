//! `reservo://rooms/{room}`: a page on a room. Each room is listed too, since some hosts show no templates.

use async_trait::async_trait;
use mcp_resources::{CompleteParams, Context, Error, NoArguments, Resource, ResourceInfo};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::App;

/// The template.
pub(crate) struct AnyRoom(pub(crate) App);

/// One listed room.
pub(crate) struct Room {
    app: App,
    name: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    room: String,
}

#[async_trait]
impl Resource for AnyRoom {
    type Args = Args;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("reservo://rooms/{room}", "room")
            .title("A room")
            .description("A room's size, amenities and prices.")
            .mime_type(super::MARKDOWN)
    }

    async fn read(&self, args: Args, _: Context) -> Result<String, Error> {
        page(&self.0, &args.room)
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(self.0.venue().complete_room(&typing.argument.value))
    }
}

impl Room {
    pub(crate) fn all(app: &App) -> Vec<Self> {
        app.venue()
            .rooms()
            .iter()
            .map(|room| Self { app: app.clone(), name: room.name.clone() })
            .collect()
    }

    pub(crate) fn uri(&self) -> String {
        format!("reservo://rooms/{}", mcp_resources::encode_variable(&self.name))
    }
}

#[async_trait]
impl Resource for Room {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new(self.uri(), &self.name)
            .description("The room's size, amenities and prices.")
            .mime_type(super::MARKDOWN)
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        page(&self.app, &self.name)
    }
}

fn page(app: &App, room: &str) -> Result<String, Error> {
    let venue = app.venue();
    let room = venue.room(room).map_err(|unknown| Error::not_found(unknown.to_string()))?;
    Ok(venue.room_page(room))
}
