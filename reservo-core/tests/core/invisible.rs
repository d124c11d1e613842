//! Characters that a reader cannot see.

use reservo_core::{BookingRequest, Error, Format, MemberDetails};

use crate::world::{NOW, World};

fn book_titled(world: &World, title: &str) -> Result<String, Error> {
    let mut request = BookingRequest::new("Focus", "2027-02-01T10:00", 1.0);
    request.title = Some(title.to_owned());
    Ok(world.at(NOW).book(&request)?.bookings.remove(0).title)
}

fn add_named(world: &World, email: &str, name: &str) -> Result<String, Error> {
    let mut details = MemberDetails::default();
    details.name = Some(name.to_owned());
    Ok(world.at(NOW).add_member(email, &details)?.name)
}

#[test]
fn they_are_refused_by_name_in_a_title_a_name_and_an_address() {
    let world = World::new();
    for (hidden, name) in [
        ("\u{E0041}", "U+E0041 (tag character)"),
        ("\u{202E}", "U+202E (right-to-left override)"),
        ("\u{2066}", "U+2066 (bidi isolate)"),
        ("\u{200B}", "U+200B (zero-width space)"),
        ("\u{200D}", "U+200D (zero-width joiner)"),
        ("\u{FEFF}", "U+FEFF"),
        ("🙂\u{FE01}\u{FE02}", "variation selector"),
        ("🏴\u{E0068}\u{E0069}\u{E007F}", "tag character"),
    ] {
        let text = format!("a{hidden}b");
        for refusal in [
            book_titled(&world, &text),
            add_named(&world, "ana@example.com", &text),
            add_named(&world, &format!("{text}@example.com"), ""),
        ] {
            let refusal = refusal.unwrap_err().to_string();
            assert!(refusal.contains(name) && !refusal.contains(hidden), "{refusal}");
        }
    }
}

#[test]
fn emoji_and_other_scripts_keep_those_that_they_need() {
    for text in [
        "👩\u{200D}👩\u{200D}👧 🏳\u{FE0F}\u{200D}🌈 ❤\u{FE0F} 1\u{FE0F}\u{20E3} 👍🏽",
        "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} team",
        "می\u{200C}خواهم",
        "פגישה (Q3)\u{200F}",
        "葛\u{E0100}城",
        "क्\u{200D}ष",
    ] {
        let world = World::new();
        assert_eq!(book_titled(&world, text).unwrap(), text);
        assert_eq!(add_named(&world, "ana@example.com", text).unwrap(), text);
    }
}

#[test]
fn those_that_are_stored_are_exported_escaped_and_stay_stored() {
    let world = World::on_sqlite();
    let booking = world.book("Focus", "2027-02-01T10:00", 1.0).unwrap();
    let database = rusqlite::Connection::open(world.database()).unwrap();
    database.execute("UPDATE bookings SET title = ?1", ["a\u{202E}b"]).unwrap();
    for format in [Format::Csv, Format::Ics] {
        let mut export = Vec::new();
        world.at(NOW).export(format, None, &mut export, |_| {}).unwrap();
        let export = String::from_utf8(export).unwrap();
        assert!(export.contains(r"\u202Eb") && !export.contains('\u{202E}'), "{export}");
    }
    assert_eq!(world.change(NOW, &booking, None, Some(2.0)).unwrap().booking.title, "a\u{202E}b");
}
