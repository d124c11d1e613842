//! Help the user type.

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
            "city" => {
                let mut cities = Vec::new();
                for (country, city) in CITIES {
                    if chosen_country.is_none_or(|chosen| chosen == country) {
                        cities.push(city);
                    }
                }
                Ok(typing.matching(cities))
            }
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
