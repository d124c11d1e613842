//! What has changed since a bookmark.

use reservo_core::{Bookmark, CancelRequest, ChangeRequest, MemberDetails};

use crate::world::{NOW, World, cents};

#[test]
fn news_tells_what_others_can_see_from_what_they_cannot() {
    let world = World::new();
    let desk = world.at(NOW);
    let mut bookmark = Bookmark::at(NOW.parse().unwrap());
    let mut look = || {
        let news = desk.news(&bookmark).unwrap();
        bookmark = news.bookmark;
        let touches =
            news.touches.iter().map(|touch| format!("{} {}", touch.room, touch.is_public));
        (touches.collect::<Vec<_>>().join(", "), news.access_changed)
    };
    let id = world.book("Focus", "2027-01-20 10:00", 1.0).unwrap().id;
    assert_eq!(look().0, "Focus true");
    assert_eq!(look(), (String::new(), false));

    let mut change = ChangeRequest::new(&id);
    change.title = Some("Private".into());
    desk.change(&change).unwrap();
    assert_eq!(look().0, "Focus false");
    change.room = Some("Studio".into());
    desk.change(&change).unwrap();
    assert_eq!(look().0, "Focus true, Studio true");
    desk.cancel(&CancelRequest::new(id), cents(0)).unwrap();
    assert_eq!(look(), ("Studio true".into(), false));

    desk.add_member("bo@example.com", &MemberDetails::default()).unwrap();
    assert_eq!(look(), (String::new(), true));
}
