//! Help the user type.
//!
//! While the user types an argument, the host asks the server how it could go on. Tools have no such
//! thing, since a model reads the schema. The request holds what is typed so far, and the arguments
//! that are filled in already.
//!
//! `country` completes. Make `city` complete too: to the cities that begin with what is typed, and
//! only those of the country, if one is filled in.

use mcp_prompts::{
    CompleteParams, Context, Error, Implementation, Prompt, PromptInfo, Prompts, Server,
    async_trait,
};

const CITIES: [(&str, &str); 6] = [
    ("Peru", "Cusco"),
    ("Peru", "Lima"),
    ("Portugal", "Coimbra"),
    ("Portugal", "Lisbon"),
    ("Slovenia", "Celje"),
    ("Slovenia", "Ljubljana"),
];

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Trip {
    /// The country to go to.
    country: String,
    /// A city there.
    city: String,
}

/// A prompt as a type. `from_fn` is short for this.
struct PlanTrip;

#[async_trait]
impl Prompt for PlanTrip {
    type Args = Trip;
    type Output = String;

    fn info(&self) -> PromptInfo {
        PromptInfo::new("plan_trip", "Plan a weekend away.")
    }

    async fn get(&self, trip: Trip, _: Context) -> Result<String, Error> {
        Ok(format!("Plan a weekend in {}, {}.", trip.city, trip.country))
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        let filled_in = typing.context.clone().unwrap_or_default().arguments;
        let chosen_country: Option<&String> = filled_in.get("country");

        // `matching` keeps the candidates that begin with what is typed.
        match typing.argument.name.as_str() {
            "country" => Ok(typing.matching(["Peru", "Portugal", "Slovenia"])),
            // TODO: Complete `city`.
            _ => Ok(Vec::new()),
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let prompts = Prompts::new().with(PlanTrip);
    let server = Server::builder(Implementation::new("trips", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
