//! The tool `get_quote`: the price of a room. It needs only the venue, and no database.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_ops::{App, protocol_error};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choices;

pub(crate) struct GetQuote {
    pub(crate) app: App,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    room: String,
    tier: String,
    /// Such as 1.5.
    hours: f64,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Quote {
    price_cents: i64,
    currency: &'static str,
}

#[async_trait]
impl Tool for GetQuote {
    type Args = Args;
    type Output = Structured<Quote>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("get_quote", "The price of a room on a membership tier. Books nothing.")
            .title("Get a quote")
            .read_only(true)
            .open_world(false)
    }

    fn choices(&self, argument: &str) -> Option<Vec<String>> {
        choices::of(&self.app.venue(), argument)
    }

    async fn call(&self, args: Args, _: Context) -> Result<Self::Output, Error> {
        let venue = self.app.venue();
        let price = venue.quote(&args.room, &args.tier, args.hours).map_err(protocol_error)?;
        Ok(Structured(Quote { price_cents: price.minor(), currency: price.currency().code() }))
    }
}
