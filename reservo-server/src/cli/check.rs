//! `reservo check`.

use anyhow::{Result, ensure};
use jiff::{Timestamp, tz::TimeZone};
use mcp_prompts::Prompts;

use super::{
    common::Common,
    screen::{count, progress, say},
};
use crate::{
    app::{App, Callers, desk_of},
    prompts::PlanBooking,
};

pub(super) fn run(common: &Common) -> Result<()> {
    let app = App::new(common.venue()?, common.store()?, Callers::One(None), common.forms());
    let (venue, store, now) = (app.venue(), app.store(), Timestamp::now());
    let (rooms, tiers) = (count(venue.rooms().len(), "room"), count(venue.tiers().len(), "tier"));
    let name = if common.venue_file().is_some() {
        venue.name()
    } else {
        "The sample venue (no --venue was given)"
    };
    say(format_args!(
        "{name}: {rooms}, {tiers}, {}, {}",
        venue.currency().code(),
        venue.clock().zone_name(now)
    ))?;

    if venue.clock().zone_name(now).starts_with("UTC") && TimeZone::try_system().is_err() {
        say("Warning: this machine's time zone is unknown. Set `timezone` in the venue file.")?;
    }
    if store.exists() {
        let busy = progress("Checking the database");
        let warnings = desk_of(common.member.as_deref(), &venue, store)?.audit()?;
        drop(busy);
        say(format_args!("The database {store} is sound."))?;
        warnings.iter().try_for_each(|warning| say(format_args!("Warning: {warning}")))?;
    } else {
        say(format_args!("The database {store} will be made at first use."))?;
    }

    let Some(folder) = common.venue_file().map(|file| file.prompts()) else { return Ok(()) };
    for passed_over in Prompts::passed_over_in(&folder) {
        say(format_args!("Warning: not served as a prompt: {passed_over}"))?;
    }
    let mistakes = Prompts::new().with(PlanBooking(app.clone())).load_folder(folder);
    ensure!(
        mistakes.is_empty(),
        mistakes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    );
    Ok(())
}
