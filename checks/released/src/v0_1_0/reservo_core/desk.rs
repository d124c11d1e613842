//! `Desk`, its requests and its results in the root of `reservo_core`, as released in 0.1.0.

use std::{
    fmt::{Debug, Display},
    io::Write,
    panic::{RefUnwindSafe, UnwindSafe},
};

use jiff::{Timestamp, civil::Date};
use reservo_core::{
    Action, Booked, Booking, BookingRequest, Bookmark, Busy, CancelRequest, Cancelled,
    ChangeRequest, Changed, Desk, Error, Event, Format, Found, Imported, Interval, ListRequest,
    Member, MemberDetails, Money, News, Offer, Page, Repeat, RoomDay, Search, Skipped, Statement,
    Store, Token, TokenDetails, Touch, Venue,
};

fn action() {
    implements!(Action: Debug + Clone + Copy + PartialEq + Eq + Display);
    implements!(Action: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Action = Action::Booked;
    let _: Action = Action::Changed;
    let _: Action = Action::Cancelled;
}

fn booked() {
    implements!(Booked: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Booked) {
        let _: Vec<Booking> = value.bookings;
        let _: Money = value.total;
        let _: bool = value.already_booked;
        let _: Vec<Skipped> = value.skipped;
        let _: Option<String> = value.note;
    }
}

fn booking_request() {
    implements!(BookingRequest: Debug + Clone + Default);
    implements!(BookingRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: BookingRequest) {
        let _: String = value.room;
        let _: String = value.start;
        let _: f64 = value.hours;
        let _: Option<String> = value.title;
        let _: Option<Repeat> = value.repeat;
        let _: Option<u32> = value.count;
        let _: bool = value.skip_conflicts;
        let _: Option<Money> = value.max_price;
        let _: Option<String> = value.member;
    }

    fn new(room: impl Into<String>, start: impl Into<String>, hours: f64) -> BookingRequest {
        BookingRequest::new(room, start, hours)
    }
}

fn bookmark() {
    implements!(Bookmark: Debug + Clone + PartialEq + Eq);
    implements!(Bookmark: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Timestamp) -> Bookmark = Bookmark::at;
}

fn busy() {
    implements!(Busy: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Busy) {
        let _: Interval = value.time;
        let _: Option<Booking> = value.booking;
    }
}

fn cancel_request() {
    implements!(CancelRequest: Debug + Clone + Default);
    implements!(CancelRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: CancelRequest) {
        let _: String = value.booking_id;
        let _: bool = value.following;
    }

    fn new(booking_id: impl Into<String>) -> CancelRequest {
        CancelRequest::new(booking_id)
    }
}

fn cancelled() {
    implements!(Cancelled: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Cancelled) {
        let _: Vec<Booking> = value.bookings;
        let _: Money = value.refund;
        let _: Money = value.fee;
        let _: bool = value.already_cancelled;
    }
}

fn change_request() {
    implements!(ChangeRequest: Debug + Clone + Default);
    implements!(ChangeRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ChangeRequest) {
        let _: String = value.booking_id;
        let _: Option<String> = value.room;
        let _: Option<String> = value.start;
        let _: Option<f64> = value.hours;
        let _: Option<String> = value.title;
    }

    fn new(booking_id: impl Into<String>) -> ChangeRequest {
        ChangeRequest::new(booking_id)
    }
}

fn changed() {
    implements!(Changed: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Changed) {
        let _: Booking = value.booking;
        let _: Money = value.difference;
        let _: Option<String> = value.note;
    }
}

fn desk<'a>() {
    implements!(Desk<'_>: Debug + Send + Sync + Unpin);

    let _: fn(&Desk<'a>, &str, &TokenDetails) -> Result<(Token, String), Error> =
        Desk::create_token;
    let _: fn(&Desk<'a>) -> Result<Vec<Token>, Error> = Desk::tokens;
    let _: fn(&Desk<'a>, &str) -> Result<Vec<Token>, Error> = Desk::revoke_tokens;
    let _: fn(&Desk<'a>) -> Result<Vec<String>, Error> = Desk::audit;
    let _: fn(&Desk<'a>, &BookingRequest) -> Result<Booked, Error> = Desk::book;
    let _: fn(&Desk<'a>, &CancelRequest) -> Result<Cancelled, Error> = Desk::preview_cancel;
    let _: fn(&Desk<'a>, &CancelRequest, Money) -> Result<Cancelled, Error> = Desk::cancel;
    let _: fn(&Desk<'a>, &ChangeRequest) -> Result<Changed, Error> = Desk::change;
    let _: fn(&Desk<'a>, &Search) -> Result<Found, Error> = Desk::find;
    let _: fn(&Desk<'a>, &str) -> Result<Booking, Error> = Desk::booking;
    let _: fn(&Desk<'a>, &str) -> Result<(Booking, Vec<Event>), Error> = Desk::history;
    let _: fn(&Desk<'a>, &ListRequest) -> Result<Page, Error> = Desk::list;
    let _: fn(&Desk<'a>, &Bookmark) -> Result<News, Error> = Desk::news;
    let _: fn(&Desk<'a>, Date, Option<&str>) -> Result<Vec<RoomDay>, Error> = Desk::schedule;
    let _: fn(&'a Venue, &'a Store, Timestamp) -> Desk<'a> = Desk::operator;
    let _: fn(Desk<'a>, &str) -> Result<Desk<'a>, Error> = Desk::as_member;
    let _: for<'s> fn(&'s Desk<'a>) -> &'s Member = Desk::member;
    let _: for<'s> fn(&'s Desk<'a>) -> &'s Venue = Desk::venue;
    let _: fn(&Desk<'a>) -> Timestamp = Desk::now;
    let _: fn(&Desk<'a>, &str) -> Result<Statement, Error> = Desk::statement;
    let _: fn(&Desk<'a>, &str) -> Result<String, Error> = Desk::calendar;
    let _: fn(&Desk<'a>) -> Result<Vec<Member>, Error> = Desk::members;
    let _: fn(&Desk<'a>, &str, &MemberDetails) -> Result<Member, Error> = Desk::add_member;
    let _: fn(&Desk<'a>, &str, &MemberDetails) -> Result<Member, Error> = Desk::set_member;
    let _: fn(&Desk<'a>, &str) -> Result<(), Error> = Desk::unpin_member;
    let _: fn(&Desk<'a>, &str) -> Result<usize, Error> = Desk::remove_member;

    fn export(
        this: &Desk<'_>,
        format: Format,
        month: Option<&str>,
        out: impl Write,
        progress: impl FnMut(usize),
    ) -> Result<(), Error> {
        Desk::export(this, format, month, out, progress)
    }

    fn import_members(
        this: &Desk<'_>,
        csv: &str,
        progress: impl FnMut(usize, usize),
    ) -> Result<Imported, Error> {
        Desk::import_members(this, csv, progress)
    }
}

fn event() {
    implements!(Event: Debug + Clone + PartialEq + Eq);
    implements!(Event: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Event) {
        let _: Timestamp = value.at;
        let _: String = value.actor;
        let _: Action = value.action;
        let _: String = value.room;
        let _: Interval = value.time;
        let _: Money = value.price;
    }
}

fn found() {
    implements!(Found: Debug + Clone + Default + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Found) {
        let _: Vec<Offer> = value.options;
        let _: Vec<Offer> = value.alternatives;
        let _: Option<String> = value.note;
    }
}

fn list_request() {
    implements!(ListRequest: Debug + Clone + Default);
    implements!(ListRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListRequest) {
        let _: Option<String> = value.from;
        let _: Option<String> = value.to;
        let _: Option<String> = value.room;
        let _: Option<String> = value.cursor;
    }
}

fn news() {
    implements!(News: Debug + Clone + PartialEq + Eq);
    implements!(News: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: News) {
        let _: Vec<Touch> = value.touches;
        let _: bool = value.access_changed;
        let _: Bookmark = value.bookmark;
    }
}

fn offer() {
    implements!(Offer: Debug + Clone + PartialEq + Eq);
    implements!(Offer: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Offer) {
        let _: String = value.room;
        let _: Interval = value.time;
        let _: Money = value.price;
    }
}

fn page() {
    implements!(Page: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Page) {
        let _: Vec<Booking> = value.bookings;
        let _: Option<String> = value.next_cursor;
    }
}

fn repeat() {
    implements!(Repeat: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Repeat: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Repeat = Repeat::Daily;
    let _: Repeat = Repeat::Weekdays;
    let _: Repeat = Repeat::Weekly;
}

fn room_day() {
    implements!(RoomDay: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: RoomDay) {
        let _: String = value.room;
        let _: Vec<Busy> = value.busy;
        let _: Vec<Interval> = value.free;
    }
}

fn search() {
    implements!(Search: Debug + Clone + Default + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(f64) -> Search = Search::new;

    fn fields(value: Search) {
        let _: f64 = value.hours;
        let _: Option<String> = value.date;
        let _: Option<String> = value.from;
        let _: Option<String> = value.to;
        let _: Option<i64> = value.people;
        let _: Vec<String> = value.amenities;
    }
}

fn skipped() {
    implements!(Skipped: Debug + Clone + PartialEq + Eq);
    implements!(Skipped: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Skipped) {
        let _: Timestamp = value.start;
        let _: String = value.reason;
    }
}

fn touch() {
    implements!(Touch: Debug + Clone + PartialEq + Eq);
    implements!(Touch: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Touch) {
        let _: String = value.booking_id;
        let _: String = value.member;
        let _: String = value.room;
        let _: Interval = value.time;
        let _: bool = value.is_public;
    }
}
