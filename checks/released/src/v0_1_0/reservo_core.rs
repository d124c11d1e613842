//! The root of `reservo_core`, as released in 0.1.0.

mod desk;
mod venue;

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use reservo_core::{
    Account, Booking, Cancellation, Copied, Error, ErrorKind, Follower, Format, Imported, Interval,
    Member, MemberDetails, Money, Occupancy, Statement, Status, Store, Terms, Token, TokenDetails,
};

fn token() {
    implements!(Token: Debug + Clone + PartialEq + Eq);
    implements!(Token: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&str) -> bool = Token::looks_like;

    fn fields(value: Token) {
        let _: String = value.id;
        let _: String = value.member;
        let _: String = value.label;
        let _: Timestamp = value.created;
        let _: Option<Timestamp> = value.expires;
    }
}

fn token_details() {
    implements!(TokenDetails: Debug + Clone + Default + PartialEq + Eq);
    implements!(TokenDetails: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: TokenDetails) {
        let _: Option<String> = value.label;
        let _: Option<u32> = value.days;
    }
}

fn booking() {
    implements!(Booking: Debug + Clone + PartialEq + Eq);
    implements!(Booking: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Booking) -> Option<Timestamp> = Booking::free_cancellation_until;
    let _: fn(&Booking) -> Status = Booking::status;
    let _: fn(&Booking) -> Money = Booking::owed;

    fn fields(value: Booking) {
        let _: String = value.id;
        let _: String = value.member;
        let _: String = value.room;
        let _: Interval = value.time;
        let _: String = value.title;
        let _: Money = value.price;
        let _: Terms = value.terms;
        let _: Timestamp = value.notice_from;
        let _: Option<String> = value.series;
        let _: i64 = value.revision;
        let _: Option<Cancellation> = value.cancellation;
    }
}

fn cancellation() {
    implements!(Cancellation: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Cancellation: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Cancellation) {
        let _: Timestamp = value.at;
        let _: Money = value.refund;
    }
}

fn status() {
    implements!(Status: Debug + Clone + Copy + PartialEq + Eq + Display);
    implements!(Status: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Status = Status::Confirmed;
    let _: Status = Status::Cancelled;
}

fn error() {
    implements!(Error: Debug + Clone + PartialEq + Eq + std::error::Error + Display);
    implements!(Error: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Error) -> bool = Error::is_database_failure;
    let _: fn(&Error) -> ErrorKind = Error::kind;
}

fn error_kind() {
    implements!(ErrorKind: Debug + Clone + Copy + PartialEq + Eq);
    implements!(ErrorKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ErrorKind = ErrorKind::Invalid;
    let _: ErrorKind = ErrorKind::NotFound;
    let _: ErrorKind = ErrorKind::Clash;
    let _: ErrorKind = ErrorKind::NotAgreed;
    let _: ErrorKind = ErrorKind::Forbidden;
    let _: ErrorKind = ErrorKind::Storage;
    let _: ErrorKind = ErrorKind::Unavailable;
    let _: ErrorKind = ErrorKind::Output;
}

fn member() {
    implements!(Member: Debug + Clone + PartialEq + Eq);
    implements!(Member: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Member) {
        let _: String = value.email;
        let _: String = value.name;
        let _: String = value.tier;
        let _: bool = value.operator;
    }
}

fn account() {
    implements!(Account: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Account) -> Money = Account::owed;

    fn fields(value: Account) {
        let _: String = value.member;
        let _: usize = value.bookings;
        let _: Money = value.charges;
        let _: Money = value.fees;
    }
}

fn format() {
    implements!(Format: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Format: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Format = Format::Csv;
    let _: Format = Format::Ics;
}

fn occupancy() {
    implements!(Occupancy: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Occupancy) {
        let _: String = value.room;
        let _: i64 = value.booked_minutes;
        let _: i64 = value.open_minutes;
    }
}

fn statement() {
    implements!(Statement: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Statement) {
        let _: Vec<Account> = value.accounts;
        let _: Vec<Account> = value.totals;
        let _: Vec<Occupancy> = value.rooms;
    }
}

fn imported() {
    implements!(Imported: Debug + Clone + Default + PartialEq + Eq);
    implements!(Imported: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Imported) {
        let _: usize = value.added;
        let _: usize = value.updated;
        let _: usize = value.unchanged;
        let _: Vec<String> = value.ignored_columns;
    }
}

fn member_details() {
    implements!(MemberDetails: Debug + Clone + Default + PartialEq + Eq);
    implements!(MemberDetails: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: MemberDetails) {
        let _: Option<String> = value.name;
        let _: Option<String> = value.tier;
        let _: Option<bool> = value.operator;
    }
}

fn copied() {
    implements!(Copied: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Copied: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Copied) {
        let _: usize = value.members;
        let _: usize = value.tokens;
        let _: usize = value.bookings;
        let _: usize = value.events;
    }
}

fn follower<'a>() {
    implements!(Follower<'_>: Debug + Send + Sync + Unpin);

    let _: fn(&mut Follower<'a>) -> bool = Follower::wait;
}

fn store() {
    implements!(Store: Display + Debug + Send + Sync + Unpin);

    let _: fn(&Store, &str, Timestamp) -> Result<Option<Member>, Error> = Store::token_owner;
    let _: fn(&Store, &str, &str, Option<&str>) -> Result<Option<Member>, Error> =
        Store::account_owner;
    let _: fn(&Store, &Path) -> Result<Copied, Error> = Store::back_up;
    let _: fn(&Store, &Store) -> Result<Copied, Error> = Store::move_to;
    let _: fn(&Store) -> Follower<'_> = Store::follow;
    let _: fn(&Store) -> Result<Vec<u8>, Error> = Store::secret;
    let _: fn(&str) -> Result<Store, Error> = Store::postgres;
    let _: fn(&Store) -> bool = Store::exists;
    let _: fn(&Store) -> bool = Store::has_password;
    let _: fn(&Store) = Store::close;

    fn sqlite(path: impl Into<PathBuf>) -> Store {
        Store::sqlite(path)
    }
}
