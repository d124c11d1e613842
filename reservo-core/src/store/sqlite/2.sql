-- A late change does not move the start that notice counts from.
ALTER TABLE bookings ADD COLUMN notice_from INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bookings ADD COLUMN series TEXT;
ALTER TABLE bookings ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
UPDATE bookings SET notice_from = starts;
CREATE INDEX bookings_by_series ON bookings (series, starts) WHERE series IS NOT NULL;

-- A member who is removed keeps their row, and so their history.
CREATE TABLE members (
    email      TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    tier       TEXT NOT NULL,
    operator   INTEGER NOT NULL,
    removed_at INTEGER
) STRICT;

-- Who did what and when, with the booking as it was afterwards and, for a change, where it was before.
CREATE TABLE events (
    id         INTEGER PRIMARY KEY,
    booking    TEXT NOT NULL REFERENCES bookings,
    at         INTEGER NOT NULL,
    actor      TEXT NOT NULL,
    action     TEXT NOT NULL,
    room       TEXT NOT NULL,
    starts     INTEGER NOT NULL,
    ends       INTEGER NOT NULL,
    price      INTEGER NOT NULL,
    old_room   TEXT,
    old_starts INTEGER,
    old_ends   INTEGER
) STRICT;
CREATE INDEX events_by_booking ON events (booking);

INSERT INTO events (booking, at, actor, action, room, starts, ends, price)
SELECT id, booked_at AS at, member, 'booked' AS action, room, starts, ends, price FROM bookings
UNION ALL
SELECT id, cancelled_at, member, 'cancelled', room, starts, ends, price FROM bookings WHERE cancelled_at IS NOT NULL
ORDER BY at, action;
