//! All that the public API shows of a database, as text.
//!
//! The frozen folders hold this text, so a line of it never changes. New kinds of line are for new formats alone.

use jiff::{Timestamp, tz::TimeZone};
use reservo_core::{Desk, Error, Format, Store, Venue};

pub const ISSUER: &str = "https://id.example.com";

pub fn now() -> Timestamp {
    Timestamp::constant(1_800_000_000, 0)
}

pub fn venue(currency: &str) -> Venue {
    let file = format!(
        "currency = '{currency}'\n[[rooms]]\nname = 'Ático'\ncapacity = 4\nrate_cents = 2999"
    );
    Venue::parse(&file, TimeZone::UTC).unwrap()
}

/// `tokens` are the texts of those that were made, since the database does not have them.
pub fn contents(store: &Store, tokens: &[&str]) -> Result<String, Error> {
    let (venue, mut lines) = (venue("EUR"), Vec::new());
    let desk = Desk::operator(&venue, store, now());
    for it in desk.members()? {
        lines.push(format!(
            "member {} {:?} {} operator={}",
            it.email, it.name, it.tier, it.operator
        ));
    }
    // The first account was unpinned, and the second took its place.
    for (subject, email) in [("first", Some("ana@example.com")), ("second", None)] {
        let owner = store.account_owner(ISSUER, subject, email)?;
        lines.push(format!("account {subject} {:?}", owner.map(|it| it.email)));
    }
    for it in desk.tokens()? {
        lines.push(format!(
            "token {} {} {:?} {} {:?}",
            it.id,
            it.member,
            it.label,
            it.created,
            it.expires.map(Timestamp::as_second)
        ));
    }
    for text in tokens {
        lines
            .push(format!("owner {text} {:?}", store.token_owner(text, now())?.map(|it| it.email)));
    }

    let mut export = Vec::new();
    desk.export(Format::Csv, None, &mut export, |_| {})?;
    for row in csv::Reader::from_reader(&export[..]).records() {
        let (it, events) = desk.history(&row.unwrap()[0])?;
        let terms: Vec<_> =
            it.terms.steps().iter().map(|it| (it.notice_minutes, it.refund_percent)).collect();
        let cancelled = it.cancellation.map(|it| (it.at.as_second(), it.refund.minor()));
        lines.push(format!(
            "booking {} {} {:?} {} {} {:?} {}",
            it.id, it.member, it.room, it.time.start, it.time.end, it.title, it.price
        ));
        lines.push(format!(
            "  terms={terms:?} from={} series={:?} revision={} cancelled={cancelled:?}",
            it.notice_from, it.series, it.revision
        ));
        for it in events {
            lines.push(format!(
                "  {} {} {} {:?} {} {} {}",
                it.at, it.actor, it.action, it.room, it.time.start, it.time.end, it.price
            ));
        }
    }

    // These count what is removed and revoked too.
    let folder = tempfile::tempdir().unwrap();
    let rows = store.back_up(&folder.path().join("copy.db"))?;
    lines
        .push(format!("rows {} {} {} {}\n", rows.members, rows.tokens, rows.bookings, rows.events));
    Ok(lines.join("\n"))
}
