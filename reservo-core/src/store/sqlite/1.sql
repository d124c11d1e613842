-- Times are seconds since 1970; money is in minor units.
CREATE TABLE bookings (
    id           TEXT PRIMARY KEY,
    member       TEXT NOT NULL,
    room         TEXT NOT NULL,
    room_key     TEXT NOT NULL, -- the name without case, accents or extra spaces
    starts       INTEGER NOT NULL,
    ends         INTEGER NOT NULL CHECK (ends > starts),
    title        TEXT NOT NULL,
    price        INTEGER NOT NULL CHECK (price >= 0),
    currency     TEXT NOT NULL,
    terms        TEXT NOT NULL, -- pairs of notice in minutes and refund in percent: '1440:100 120:50'
    booked_at    INTEGER NOT NULL,
    cancelled_at INTEGER,
    refund       INTEGER CHECK (refund BETWEEN 0 AND price),
    CHECK ((cancelled_at IS NULL) = (refund IS NULL))
) STRICT;

CREATE INDEX bookings_by_room ON bookings (room_key, starts) WHERE cancelled_at IS NULL;
CREATE INDEX bookings_by_member ON bookings (member, starts, id);
CREATE INDEX bookings_by_start ON bookings (starts, id);
CREATE INDEX bookings_by_length ON bookings (ends - starts);

-- The database itself refuses an overlap, whoever writes to it. A room's confirmed bookings never overlap, so
-- only the last one that starts before the new end can reach into the new time.
CREATE TRIGGER no_overlap_on_insert BEFORE INSERT ON bookings
WHEN NEW.cancelled_at IS NULL AND NEW.starts < (
    SELECT ends FROM bookings
    WHERE room_key = NEW.room_key AND cancelled_at IS NULL AND starts < NEW.ends
    ORDER BY starts DESC LIMIT 1
)
BEGIN SELECT RAISE(ABORT, 'the room is already booked at that time'); END;

CREATE TRIGGER no_overlap_on_update BEFORE UPDATE OF room_key, starts, ends, cancelled_at ON bookings
WHEN NEW.cancelled_at IS NULL AND NEW.starts < (
    SELECT ends FROM bookings
    WHERE room_key = NEW.room_key AND cancelled_at IS NULL AND starts < NEW.ends AND id <> OLD.id
    ORDER BY starts DESC LIMIT 1
)
BEGIN SELECT RAISE(ABORT, 'the room is already booked at that time'); END;
