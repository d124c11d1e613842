//! `reservo export`, `statement` and `history`: reports on what the database holds.

use std::io::{BufWriter, IsTerminal, stdout};

use anyhow::Result;
use reservo_core::{Desk, Occupancy, Statement};

use super::screen::{Table, print_line, spinner};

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
    let spinner = if stdout().is_terminal() { None } else { Some(spinner("Exporting")) };
    let show_progress = |written| {
        if let Some(spinner) = &spinner
            && written % 1000 == 0
        {
            spinner.set_message(format!("Exported {written} bookings"));
        }
    };
    desk.export(format, month, BufWriter::new(stdout().lock()), show_progress)?;
    Ok(())
}

pub(super) fn statement(desk: &Desk<'_>, month: &str) -> Result<()> {
    let spinner = spinner("Adding up");
    let statement = desk.statement(month)?;
    drop(spinner);

    print_line(format!("{}, {month}", desk.venue().name()))?;
    print_line("")?;
    print_accounts(&statement)?;
    print_line("")?;
    print_occupancy(&statement.rooms)
}

fn print_accounts(statement: &Statement) -> Result<()> {
    let headings = ["Member", "Bookings", "Charges", "Fees", "Owes"];
    let mut table = Table::with_headings(headings).align_right_from(1);
    for account in statement.accounts.iter().chain(&statement.totals) {
        let who = if account.member.is_empty() { "Total" } else { &account.member };
        table.add_row([&who, &account.bookings, &account.charges, &account.fees, &account.owed()]);
    }
    table.print()
}

fn print_occupancy(rooms: &[Occupancy]) -> Result<()> {
    let headings = ["Room", "Booked", "Open", "Occupancy"];
    let mut table = Table::with_headings(headings).align_right_from(1);
    for occupancy in rooms {
        let booked = occupancy.booked_minutes as f64 / 60.0;
        let open = occupancy.open_minutes as f64 / 60.0;
        let share =
            if open > 0.0 { format!("{:.1}%", 100.0 * booked / open) } else { "-".to_owned() };
        table.add_row([
            &occupancy.room,
            &format!("{booked:.1} h"),
            &format!("{open:.1} h"),
            &share,
        ]);
    }
    table.print()
}

pub(super) fn history(desk: &Desk<'_>, booking_id: &str) -> Result<()> {
    let (booking, events) = desk.history(booking_id)?;
    print_line(format!(
        "{} of {}: {}, {} owed. {}",
        booking.id,
        booking.member,
        booking.status(),
        booking.owed(),
        booking.title
    ))?;
    if let Some(note) = desk.venue().closed_note(&booking, desk.now()) {
        print_line(note)?;
    }

    let clock = desk.venue().clock();
    let headings = ["When", "Who", "Did", "Room", "Time", "Price"];
    let mut table = Table::with_headings(headings).align_right_from(5);
    for event in events {
        let when = clock.format(event.at, "%F %T");
        let time = clock.show(event.time);
        table.add_row([&when, &event.actor, &event.action, &event.room, &time, &event.price]);
    }
    table.print()
}
