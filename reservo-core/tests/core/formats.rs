//! A database of each released format, frozen in `tests/formats/`, opens whole.

#[path = "../formats/contents.rs"]
mod contents;

use std::{
    fs,
    path::{Path, PathBuf},
};

use reservo_core::{BookingRequest, Desk, ErrorKind};

use self::contents::{contents, now, venue};
use crate::world::{NOW, World};

const FIRST_RELEASED: i64 = 3;

/// The folder of each, up to the one that a new database has.
fn formats() -> impl Iterator<Item = PathBuf> {
    let world = used(World::on_sqlite());
    let database = rusqlite::Connection::open(world.database()).unwrap();
    let current = database.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    assert!(current >= FIRST_RELEASED);
    (FIRST_RELEASED..=current)
        .map(|format| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}")))
}

/// Its tables are made, or upgraded.
fn used(world: World) -> World {
    world.at(NOW).members().unwrap();
    world
}

/// A world with the database of `format`, and that database's bytes.
fn thaw(format: &Path) -> (World, Vec<u8>) {
    let read = |name: &str| {
        fs::read(format.join(name)).unwrap_or_else(|_| {
            panic!("{} has no {name}; see docs/compatibility.md", format.display())
        })
    };
    // A use of any world installs the extension, under the lock that keeps two from doing so at
    // once.
    used(World::new());
    let world = World::new();
    let dump = read("postgres.sql");
    let file = read("sqlite.db");
    if world.in_postgres(str::from_utf8(&dump).unwrap()).is_some() {
        return (world, dump);
    }
    fs::write(world.database(), &file).unwrap();
    (world, file)
}

/// Its tables, indexes, constraints and triggers.
fn definitions(world: &World) -> Vec<String> {
    let of_postgres = "
        SELECT concat_ws(
                ' ', table_name, column_name, data_type, is_nullable, collation_name, column_default
            )
            FROM information_schema.columns WHERE table_schema = current_schema
        UNION SELECT replace(indexdef, current_schema, '')
            FROM pg_indexes WHERE schemaname = current_schema
        UNION SELECT conname || pg_get_constraintdef(oid, true)
            FROM pg_constraint WHERE connamespace = current_schema::regnamespace
        ORDER BY 1";
    world.in_postgres(of_postgres).unwrap_or_else(|| {
        let database = rusqlite::Connection::open(world.database()).unwrap();
        let mut all = database
            .prepare("SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY 1")
            .unwrap();
        all.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    })
}

#[test]
fn each_format_opens_with_all_that_it_held() {
    for format in formats() {
        let (world, bytes) = thaw(&format);
        let expected = fs::read_to_string(format.join("contents.txt")).unwrap();
        let tokens: Vec<&str> =
            expected.split(' ').filter(|word| word.starts_with("rsv_")).collect();
        assert_eq!(contents(&world.store, &tokens).unwrap(), expected, "{}", format.display());
        let secret = world.store.secret().unwrap();
        assert!(bytes.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn its_bookings_still_block_their_room_and_new_ones_can_be_made() {
    for format in formats() {
        let (world, _) = thaw(&format);
        let venue = venue("EUR");
        let desk = Desk::operator(&venue, &world.store, now());
        let book = |start| desk.book(&BookingRequest::new("atico", start, 1.0));
        assert_eq!(book("2027-01-29 13:00").unwrap_err().kind(), ErrorKind::Clash);
        book("2027-01-22 13:00").unwrap();
        assert_eq!(desk.audit().unwrap(), [""; 0]);
    }
}

/// This is what fails if a released step is edited.
#[test]
fn it_ends_up_with_the_tables_of_a_new_database() {
    for format in formats() {
        assert_eq!(definitions(&used(thaw(&format).0)), definitions(&used(World::new())));
    }
}
