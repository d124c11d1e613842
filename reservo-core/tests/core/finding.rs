//! Searching for a room.

use reservo_core::{Found, Search};

use crate::world::{NOW, World};

fn afternoon(world: &World, people: i64, amenities: &[&str]) -> Found {
    let mut search = Search::new(2.0);
    search.date = Some("2027-01-26".into());
    search.from = Some("14:00".into());
    search.to = Some("16:00".into());
    search.people = Some(people);
    search.amenities = amenities.iter().map(|amenity| amenity.to_string()).collect();
    world.at(NOW).find(&search).unwrap()
}

#[test]
fn options_fit_the_wish_and_come_cheapest_first() {
    let world = World::with("");
    let rooms = |found: Found| -> Vec<_> {
        found.options.into_iter().map(|offer| (offer.room, offer.price.minor())).collect()
    };
    assert_eq!(rooms(afternoon(&world, 2, &[])), [("Focus".into(), 5998), ("Studio".into(), 8000)]);
    assert_eq!(rooms(afternoon(&world, 5, &[])), [("Studio".into(), 8000)]);
    assert_eq!(rooms(afternoon(&world, 1, &[" Screen"])), [("Studio".into(), 8000)]);
}

#[test]
fn when_nothing_fits_each_alternative_can_be_booked() {
    let world = World::with("");
    world.book("Studio", "2027-01-26T14:30", 1.0).unwrap();
    let found = afternoon(&world, 5, &[]);
    assert!(found.options.is_empty() && !found.alternatives.is_empty());
    for offer in found.alternatives {
        let fresh = World::with("");
        fresh.book("Studio", "2027-01-26T14:30", 1.0).unwrap();
        assert_eq!(
            fresh.book(&offer.room, &offer.time.start.to_string(), 2.0).unwrap().price,
            offer.price
        );
    }
}

#[test]
fn a_window_shorter_than_the_meeting_is_refused_as_such() {
    let mut search = Search::new(2.0);
    search.from = Some("12:00".into());
    search.to = Some("13:00".into());
    assert!(World::new().at(NOW).find(&search).unwrap_err().to_string().contains("latest end"));
}
