//! SQLite's files are deleted or replaced under a store that has them open.

use std::{fs, io, path::PathBuf};

use reservo_core::{BookingRequest, Desk, Format, ListRequest, Repeat, Store};

use crate::world::{NOW, World};

/// A world in use with two bookings, and a backup from when it had one.
fn in_use() -> (World, PathBuf) {
    let world = World::on_sqlite();
    let backup = beside(&world, ".backup");
    world.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    world.store.back_up(&backup).unwrap();
    world.book("Focus", "2027-01-20 11:00", 1.0).unwrap();
    (world, backup)
}

fn beside(world: &World, suffix: &str) -> PathBuf {
    world.database().with_file_name(format!("reservo.db{suffix}"))
}

/// How many bookings a new process finds in the database with `suffix`, which must be sound.
fn bookings_in(world: &World, suffix: &str) -> usize {
    let store = Store::sqlite(beside(world, suffix));
    let desk = Desk::operator(&world.venue, &store, NOW.parse().unwrap());
    desk.audit().unwrap();
    desk.list(&ListRequest::default()).unwrap().bookings.len()
}

#[track_caller]
fn check_refused(world: &World, cause: &str) {
    for _ in 0..2 {
        let refusal = world.refusal("Focus", "2027-01-20 12:00", 1.0);
        assert!(refusal.contains(cause) && refusal.contains("restore a backup"), "{refusal}");
    }
}

#[test]
fn a_deleted_database_takes_no_booking_and_what_it_held_is_rescued() {
    let (world, _) = in_use();
    fs::remove_file(world.database()).unwrap();
    check_refused(&world, "reservo.db.rescued-1");
    assert!(!world.database().exists());
    assert_eq!(bookings_in(&world, ".rescued-1"), 2);
}

#[test]
fn a_deleted_log_loses_nothing() {
    for suffix in ["-wal", "-shm"] {
        let (world, _) = in_use();
        fs::remove_file(beside(&world, suffix)).unwrap();
        check_refused(&world, "file deleted");
        assert_eq!(bookings_in(&world, ""), 2);
    }
}

#[test]
fn a_backup_that_is_moved_over_it_stays_as_it_was() {
    let (world, backup) = in_use();
    fs::rename(backup, world.database()).unwrap();
    check_refused(&world, "deleted or replaced");
    assert_eq!((bookings_in(&world, ""), bookings_in(&world, ".rescued-1")), (1, 2));
}

#[test]
fn a_backup_that_is_copied_over_it_stays_as_it_was() {
    let (world, backup) = in_use();
    fs::copy(backup, world.database()).unwrap();
    check_refused(&world, "overwritten");
    assert_eq!(bookings_in(&world, ""), 1);
}

#[test]
fn a_newcomer_waits_for_the_store_that_has_not_noticed_yet() {
    let (mut world, backup) = in_use();
    fs::rename(backup, world.database()).unwrap();
    let newcomer = Store::sqlite(world.database());
    let unaware = std::mem::replace(&mut world.store, newcomer);
    assert!(
        world.refusal("Focus", "2027-01-20 12:00", 1.0).contains("another Reservo has it open")
    );
    drop(unaware);
    assert_eq!((bookings_in(&world, ""), bookings_in(&world, ".rescued-1")), (1, 2));
}

#[test]
fn stores_that_come_and_go_and_checkpoint_take_nothing_for_a_replacement() {
    let world = World::on_sqlite();
    std::thread::scope(|scope| {
        for hour in 10..14 {
            let world = &world;
            scope.spawn(move || {
                for day in 1..=28 {
                    let store = Store::sqlite(world.database());
                    let request =
                        BookingRequest::new("Focus", format!("2027-02-{day} {hour}:00"), 1.0);
                    Desk::operator(&world.venue, &store, NOW.parse().unwrap())
                        .book(&request)
                        .unwrap();
                }
            });
        }
    });
    let left: Vec<_> = fs::read_dir(beside(&world, "").parent().unwrap()).unwrap().collect();
    assert!(left.iter().flatten().all(|file| !file.path().to_string_lossy().contains("rescued")));
}

/// Each of these bookings adds to the log, which stays short only if nobody is reading.
fn book_much(world: &World) {
    for (room, hour) in (8..20).flat_map(|hour| [("Studio", hour), ("Boardroom", hour)]) {
        let mut request = BookingRequest::new(room, format!("2027-01-20 {hour}:00"), 1.0);
        request.repeat = Some(Repeat::Daily);
        request.count = Some(360);
        request.title = Some("€".repeat(200));
        world.at(NOW).book(&request).unwrap();
    }
}

fn log_megabytes(world: &World) -> u64 {
    beside(world, "-wal").metadata().unwrap().len() >> 20
}

#[test]
fn the_log_shrinks_again_after_a_slow_reader() {
    let (world, _) = in_use();
    let reader = rusqlite::Connection::open(world.database()).unwrap();
    reader.execute_batch("BEGIN; CREATE TEMP TABLE seen AS SELECT id FROM bookings").unwrap();
    book_much(&world);
    assert!(log_megabytes(&world) > 8);
    drop(reader);
    world.book("Focus", "2027-01-21 10:00", 1.0).unwrap();
    world.book("Focus", "2027-01-22 10:00", 1.0).unwrap();
    assert!(log_megabytes(&world) <= 4);
}

#[test]
fn an_export_that_nobody_reads_does_not_make_the_log_grow() {
    /// Takes nothing until members have booked much.
    struct Stalled<'a>(Option<&'a World>);

    impl io::Write for Stalled<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if let Some(world) = self.0.take() {
                book_much(world);
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (world, _) = in_use();
    world.at(NOW).export(Format::Csv, None, Stalled(Some(&world)), |_| {}).unwrap();
    assert!(log_megabytes(&world) <= 8);
}
