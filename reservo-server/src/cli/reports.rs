//! What the database holds, taken out: `reservo export`, `statement` and `history`.

use std::io::{BufWriter, stdout};

use anyhow::Result;
use reservo_core::{Account, Desk, Occupancy};

use super::screen::{progress, say, table};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Csv,
    Ics,
}

pub(super) fn export(desk: &Desk<'_>, format: Format, month: Option<&str>) -> Result<()> {
    let format = match format {
        Format::Csv => reservo_core::Format::Csv,
        Format::Ics => reservo_core::Format::Ics,
    };
    // On a terminal the rows themselves show the progress.
    let bar = (!std::io::IsTerminal::is_terminal(&stdout())).then(|| progress("Exporting"));
    Ok(desk.export(format, month, BufWriter::new(stdout().lock()), |written| {
        if let Some(bar) = bar.as_ref().filter(|_| written % 1000 == 0) {
            bar.set_message(format!("Exported {written} bookings"));
        }
    })?)
}

pub(super) fn statement(desk: &Desk<'_>, month: &str) -> Result<()> {
    let busy = progress("Adding up");
    let statement = desk.statement(month)?;
    drop(busy);
    say(format_args!("{}, {month}", desk.venue().name()))?;
    say("")?;
    let account = |it: &Account| {
        let who = if it.member.is_empty() { "Total" } else { &it.member };
        [
            who.to_owned(),
            it.bookings.to_string(),
            it.charges.to_string(),
            it.fees.to_string(),
            it.owed().to_string(),
        ]
    };
    let head = ["Member", "Bookings", "Charges", "Fees", "Owes"].map(str::to_owned);
    table(
        [head].into_iter().chain(statement.accounts.iter().chain(&statement.totals).map(account)),
        1,
    )?;
    say("")?;
    let occupancy = |it: &Occupancy| {
        let [booked, open] =
            [it.booked_minutes, it.open_minutes].map(|minutes| minutes as f64 / 60.0);
        let share =
            if open > 0.0 { format!("{:.1}%", 100.0 * booked / open) } else { "-".to_owned() };
        [it.room.clone(), format!("{booked:.1} h"), format!("{open:.1} h"), share]
    };
    let head = ["Room", "Booked", "Open", "Occupancy"].map(str::to_owned);
    Ok(table([head].into_iter().chain(statement.rooms.iter().map(occupancy)), 1)?)
}

pub(super) fn history(desk: &Desk<'_>, id: &str) -> Result<()> {
    let (clock, (booking, events)) = (desk.venue().clock(), desk.history(id)?);
    say(format_args!(
        "{} of {}: {}, {} owed. {}",
        booking.id,
        booking.member,
        booking.status(),
        booking.owed(),
        booking.title
    ))?;
    if let Some(note) = desk.venue().closed_note(&booking, desk.now()) {
        say(note)?;
    }
    let rows = events.into_iter().map(|it| {
        [
            clock.format(it.at, "%F %T"),
            it.actor,
            it.action.to_string(),
            it.room,
            clock.show(it.time),
            it.price.to_string(),
        ]
    });
    let head = ["When", "Who", "Did", "Room", "Time", "Price"].map(str::to_owned);
    Ok(table([head].into_iter().chain(rows), 5)?)
}
