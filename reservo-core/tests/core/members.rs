//! Members: their prices, their privacy, and their import.

use reservo_core::{BookingRequest, CancelRequest, ChangeRequest, Desk, ErrorKind, ListRequest};

use crate::world::{NOW, World, cents};

const CLEAN: &str = "email,name,tier,operator\n\
    ana@example.com,Ana Muñoz,pro,no\n\
    ben@example.com,\"Ito, Ben\",basic,no\n";

fn peopled() -> World {
    let world = World::new();
    world.at(NOW).import_members(CLEAN, |_, _| {}).unwrap();
    world
}

fn desk<'a>(world: &'a World, email: &str) -> Desk<'a> {
    world.at(NOW).as_member(email).unwrap()
}

fn request() -> BookingRequest {
    BookingRequest::new("Studio", "2027-02-01T10:00", 1.0)
}

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let clean = peopled().at(NOW).members().unwrap();
    assert_eq!((clean[0].name.as_str(), clean[1].name.as_str()), ("Ana Muñoz", "Ito, Ben"));
    for text in [
        "email;name;tier;operator\n\
         ana@example.com;Ana Muñoz;pro;no\n\
         ben@example.com;Ito, Ben;basic;no",
        "TIER\tName\tE-mail\nPro\tAna\u{a0}Muñoz\t ANA@example.com \n\tIto, Ben\tben@example.com\n",
        &format!("Members, January\n\n{CLEAN},,,\n\n"),
    ] {
        let world = World::new();
        world.at(NOW).import_members(text, |_, _| {}).unwrap();
        assert_eq!(world.at(NOW).members().unwrap(), clean, "{text}");
    }
}

#[test]
fn one_wrong_line_imports_nobody_and_is_named() {
    for (line, hint) in [
        ("cy@example.com,Cy,gold,no", "pro"),
        ("Cy,Cy,pro,no", "Cy"),
        ("cy@example.com,Cy,pro,perhaps", "perhaps"),
    ] {
        let world = World::new();
        let refusal = world
            .at(NOW)
            .import_members(&format!("{CLEAN}{line}"), |_, _| {})
            .unwrap_err()
            .to_string();
        assert!(refusal.contains("ine 4") && refusal.contains(hint), "{refusal}");
        assert_eq!(world.at(NOW).members().unwrap(), []);
    }
}

#[test]
fn the_owners_tier_is_charged_and_only_an_operator_books_for_another() {
    let world = peopled();
    let mut for_ana = request();
    for_ana.member = Some("Ana@example.com".into());
    assert_eq!(
        desk(&world, "ben@example.com").book(&for_ana).unwrap_err().kind(),
        ErrorKind::Forbidden
    );
    let booking = world.at(NOW).book(&for_ana).unwrap().bookings.remove(0);
    assert_eq!((booking.member.as_str(), booking.price.minor()), ("ana@example.com", 3200));
    assert_eq!(world.at(NOW).history(&booking.id).unwrap().1[0].actor, "local");
}

#[test]
fn to_a_member_anothers_booking_does_not_exist() {
    let world = peopled();
    let mut secret = request();
    secret.title = Some("Merger".into());
    let id = desk(&world, "ana@example.com").book(&secret).unwrap().bookings.remove(0).id;
    let ben = desk(&world, "ben@example.com");
    let mut change = ChangeRequest::new(&id);
    change.hours = Some(2.0);
    let unknown = ben.booking("bk_0").unwrap_err().to_string().replace("bk_0", &id);
    for refusal in [
        ben.change(&change).err(),
        ben.cancel(&CancelRequest::new(&id), cents(0)).err(),
        ben.calendar(&id).err(),
        ben.history(&id).err(),
    ] {
        assert_eq!(refusal.unwrap().to_string(), unknown);
    }
    assert_eq!(ben.list(&ListRequest::default()).unwrap().bookings, []);
    let seen = format!(
        "{:?} {}",
        ben.schedule("2027-02-01".parse().unwrap(), None),
        ben.book(&request()).unwrap_err()
    );
    assert!(!["Merger", "ana@", &id].iter().any(|secret| seen.contains(secret)), "{seen}");
    assert_eq!(ben.members().unwrap_err().kind(), ErrorKind::Forbidden);
}

#[test]
fn a_removed_member_cannot_act_and_their_history_stays() {
    let world = peopled();
    let booking = desk(&world, "ana@example.com").book(&request()).unwrap().bookings.remove(0);
    assert_eq!(world.at(NOW).remove_member("ana@example.com").unwrap(), 1);
    world.at(NOW).as_member("ana@example.com").unwrap_err();
    assert_eq!(world.at(NOW).history(&booking.id).unwrap().0, booking);
    assert_eq!(world.at(NOW).statement("2027-02").unwrap().accounts[0].owed().minor(), 3200);
}

#[test]
fn a_blank_member_is_refused_and_not_taken_for_the_operator() {
    assert_eq!(World::new().at(NOW).as_member(" ").unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_member_who_comes_back_has_their_name_and_tier_but_is_no_operator() {
    let world = World::new();
    let desk = world.at(NOW);
    desk.import_members("email,name,tier,operator\nana@example.com,Ana,pro,yes", |_, _| {})
        .unwrap();
    let add = || drop(desk.add_member("ana@example.com", &Default::default()).unwrap());
    let import = || drop(desk.import_members("email\nana@example.com", |_, _| {}).unwrap());
    for come_back in [&add as &dyn Fn(), &import] {
        desk.remove_member("ana@example.com").unwrap();
        come_back();
        let ana = desk.members().unwrap().remove(0);
        assert_eq!((&*ana.name, &*ana.tier, ana.operator), ("Ana", "pro", false));
    }
}
