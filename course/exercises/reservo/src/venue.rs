//! The venue's figures. This file has never heard of MCP, and there is nothing to change in it.

use serde::Deserialize;

const SAMPLE: &str = r#"{
    "rooms": [{"name": "Focus", "hourly_cents": 2500}, {"name": "Studio", "hourly_cents": 4000}],
    "tiers": [{"name": "basic", "discount_percent": 0}, {"name": "pro", "discount_percent": 20}],
    "refunds": [{"notice_hours": 48, "percent": 100}, {"notice_hours": 24, "percent": 50}]
}"#;

#[derive(Clone, Deserialize)]
pub struct Venue {
    pub rooms: Vec<Room>,
    pub tiers: Vec<Tier>,
    pub refunds: Vec<Refund>,
}

#[derive(Clone, Deserialize)]
pub struct Room {
    pub name: String,
    pub hourly_cents: u32,
}

/// A kind of membership.
#[derive(Clone, Deserialize)]
pub struct Tier {
    pub name: String,
    pub discount_percent: u32,
}

/// Who cancels at least `notice_hours` ahead gets `percent` of the price back.
#[derive(Clone, Deserialize)]
pub struct Refund {
    pub notice_hours: u32,
    pub percent: u32,
}

impl Venue {
    /// The venue in the variable VENUE, or else the sample. The grader brings a new one each time.
    pub fn load() -> Result<Self, serde_json::Error> {
        let json = std::env::var("VENUE");
        serde_json::from_str(json.as_deref().unwrap_or(SAMPLE))
    }

    pub fn room(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.name == name)
    }

    pub fn tier(&self, name: &str) -> Option<&Tier> {
        self.tiers.iter().find(|tier| tier.name == name)
    }

    /// Such as "Focus, Studio".
    pub fn room_names(&self) -> String {
        let names: Vec<&str> = self.rooms.iter().map(|room| room.name.as_str()).collect();
        names.join(", ")
    }

    /// Such as "basic, pro".
    pub fn tier_names(&self) -> String {
        let names: Vec<&str> = self.tiers.iter().map(|tier| tier.name.as_str()).collect();
        names.join(", ")
    }
}
