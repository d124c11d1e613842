//! A venue with an empty database: SQLite, or a new schema in the PostgreSQL database that
//! `RESERVO_TEST_POSTGRES` names. `cargo xtask deployment` sets that, and so runs these same tests
//! on it.

use std::path::PathBuf;

use jiff::tz::TimeZone;
use reservo_core::{
    Booking, BookingRequest, ChangeRequest, Changed, Desk, Error, Money, Store, Venue,
};
use tempfile::TempDir;
use tokio_postgres::SimpleQueryMessage;

/// A Monday.
pub const NOW: &str = "2027-01-18T09:10+01:00";

pub fn cents(cents: i64) -> Money {
    Money::new(cents, Venue::sample(TimeZone::UTC).currency())
}

pub struct World {
    pub venue: Venue,
    pub store: Store,
    folder: TempDir,
    postgres: Option<String>,
}

impl World {
    /// The sample venue, in Madrid.
    pub fn new() -> Self {
        let Ok(url) = std::env::var("RESERVO_TEST_POSTGRES") else { return Self::on_sqlite() };
        let schema = format!("world_{:x}", getrandom::u64().unwrap());
        let url = format!("{url}?options=-csearch_path%3D{schema}");
        let world = Self {
            store: Store::postgres(&url).unwrap(),
            postgres: Some(url),
            ..Self::on_sqlite()
        };
        world.in_postgres(&format!("CREATE SCHEMA {schema}")).unwrap();
        world
    }

    /// The first column of what `statements` give, unless this is on SQLite.
    pub fn in_postgres(&self, statements: &str) -> Option<Vec<String>> {
        let url = self.postgres.as_ref()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (client, connection) =
            runtime.block_on(tokio_postgres::connect(url, tokio_postgres::NoTls)).unwrap();
        runtime.spawn(connection);
        let first = |message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        };
        Some(
            runtime
                .block_on(client.simple_query(statements))
                .unwrap()
                .into_iter()
                .filter_map(first)
                .collect(),
        )
    }

    pub fn on_sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::sqlite(folder.path().join("reservo.db"));
        Self {
            venue: Venue::sample(TimeZone::get("Europe/Madrid").unwrap()),
            store,
            folder,
            postgres: None,
        }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("reservo.db")
    }

    pub fn at(&self, now: &str) -> Desk<'_> {
        Desk::operator(&self.venue, &self.store, now.parse().unwrap())
    }

    pub fn book(&self, room: &str, start: &str, hours: f64) -> Result<Booking, Error> {
        Ok(self.at(NOW).book(&BookingRequest::new(room, start, hours))?.bookings.remove(0))
    }

    /// Gives `booking` another start or length, at the time `now`.
    pub fn change(
        &self,
        now: &str,
        booking: &Booking,
        start: Option<&str>,
        hours: Option<f64>,
    ) -> Result<Changed, Error> {
        let mut request = ChangeRequest::new(&booking.id);
        request.start = start.map(str::to_owned);
        request.hours = hours;
        self.at(now).change(&request)
    }

    pub fn refusal(&self, room: &str, start: &str, hours: f64) -> String {
        self.book(room, start, hours).unwrap_err().to_string()
    }
}

/// A venue in Madrid with the sample's rooms, always open. `settings` come first in its file.
pub fn venue(settings: &str) -> Venue {
    let hours = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
        .map(|day| format!("{day} = '00:00-24:00'\n"))
        .concat();
    let hours =
        if settings.contains("[hours]") { String::new() } else { format!("[hours]\n{hours}") };
    let rooms = "[[rooms]]\nname = 'Focus'\ncapacity = 2\nrate_cents = 2999\n\
                 [[rooms]]\nname = 'Studio'\ncapacity = 6\nrate_cents = 4000\n\
                 amenities = ['screen']\n";
    let rooms = if settings.contains("[[rooms]]") { "" } else { rooms };
    Venue::parse(&format!("{settings}\n{hours}{rooms}"), TimeZone::get("Europe/Madrid").unwrap())
        .unwrap()
}

impl World {
    pub fn with(settings: &str) -> Self {
        let mut world = Self::new();
        world.venue = venue(settings);
        world
    }
}
