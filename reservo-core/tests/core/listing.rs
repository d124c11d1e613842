//! Listing bookings.

use reservo_core::{CancelRequest, ListRequest};

use crate::world::{NOW, World, cents};

fn request(change: impl FnOnce(&mut ListRequest)) -> ListRequest {
    let mut request = ListRequest::default();
    change(&mut request);
    request
}

#[test]
fn the_list_has_what_is_confirmed_and_not_over() {
    let world = World::new();
    let ids = [
        ("Focus", "18 09:00", 1.0),
        ("Studio", "18 10:00", 8.0),
        ("Focus", "19 10:00", 1.0),
        ("Focus", "20 10:00", 1.0),
    ]
    .map(|(room, start, hours)| world.book(room, &format!("2027-01-{start}"), hours).unwrap().id);
    world.at(NOW).cancel(&CancelRequest::new(&ids[3]), cents(0)).unwrap();
    let list = |request: ListRequest| {
        let page =
            world.at("2027-01-18T17:00+01:00").list(&request).map_err(|error| error.to_string())?;
        Ok::<Vec<String>, String>(page.bookings.into_iter().map(|booking| booking.id).collect())
    };
    assert_eq!(list(request(|_| {})).unwrap(), ids[1..3]);
    let one_day = request(|request| {
        request.from = Some("2027-01-18".into());
        request.to = Some("2027-01-18".into());
    });
    assert_eq!(list(one_day).unwrap(), ids[..2]);
    let one_room = request(|request| {
        request.room = Some("focus".into());
        request.to = Some("".into());
    });
    assert_eq!(list(one_room).unwrap(), ids[2..3]);
    assert!(
        list(request(|request| request.room = Some("Attic".into())))
            .unwrap_err()
            .contains("The rooms are")
    );
    assert!(
        list(request(|request| request.to = Some("2027-01-01".into())))
            .unwrap_err()
            .contains("earlier `from`")
    );
    assert!(
        list(request(|request| request.cursor = Some("2".into())))
            .unwrap_err()
            .contains("`next_cursor`")
    );
}

#[test]
fn pages_hold_every_booking_once() {
    let world = World::new();
    let mut booked = Vec::new();
    for (day, room) in
        (1..=20).flat_map(|day| ["Focus", "Studio", "Boardroom"].map(|room| (day, room)))
    {
        booked.push(world.book(room, &format!("2027-02-{day} 10:00"), 1.0).unwrap());
    }
    booked.sort_by_key(|booking| (booking.time, booking.id.clone()));
    let first = world.at(NOW).list(&ListRequest::default()).unwrap();
    let second = world
        .at(NOW)
        .list(&request(|request| request.cursor.clone_from(&first.next_cursor)))
        .unwrap();
    assert_eq!((first.bookings.len(), second.next_cursor), (50, None));
    assert_eq!([first.bookings, second.bookings].concat(), booked);
}
