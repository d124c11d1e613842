-- The tables that SQLite has at format 3; its steps explain the columns. Text that is sorted or looked up is
-- compared by its bytes, as it is there, so no change of the system's locale can spoil an index.
CREATE TABLE reservo_format (version BIGINT NOT NULL);
INSERT INTO reservo_format VALUES (0);

-- It lets the constraint below compare text.
CREATE EXTENSION IF NOT EXISTS btree_gist;

CREATE TABLE bookings (
    id           TEXT COLLATE "C" PRIMARY KEY,
    member       TEXT COLLATE "C" NOT NULL,
    room         TEXT NOT NULL,
    room_key     TEXT COLLATE "C" NOT NULL,
    starts       BIGINT NOT NULL,
    ends         BIGINT NOT NULL CHECK (ends > starts),
    title        TEXT NOT NULL,
    price        BIGINT NOT NULL CHECK (price >= 0),
    currency     TEXT NOT NULL,
    terms        TEXT NOT NULL,
    booked_at    BIGINT NOT NULL,
    cancelled_at BIGINT,
    refund       BIGINT CHECK (refund BETWEEN 0 AND price),
    notice_from  BIGINT NOT NULL,
    series       TEXT COLLATE "C",
    revision     BIGINT NOT NULL,
    CHECK ((cancelled_at IS NULL) = (refund IS NULL)),
    -- The database itself refuses an overlap, whoever writes to it.
    CONSTRAINT no_overlap EXCLUDE USING gist (room_key WITH =, int8range(starts, ends) WITH &&)
        WHERE (cancelled_at IS NULL)
);
CREATE INDEX bookings_by_room ON bookings (room_key, starts) WHERE cancelled_at IS NULL;
CREATE INDEX bookings_by_member ON bookings (member, starts, id);
CREATE INDEX bookings_by_start ON bookings (starts, id);
CREATE INDEX bookings_by_length ON bookings ((ends - starts));
CREATE INDEX bookings_by_series ON bookings (series, starts) WHERE series IS NOT NULL;

CREATE TABLE members (
    email      TEXT COLLATE "C" PRIMARY KEY,
    name       TEXT NOT NULL,
    tier       TEXT NOT NULL,
    operator   BIGINT NOT NULL,
    removed_at BIGINT,
    issuer     TEXT COLLATE "C",
    subject    TEXT COLLATE "C",
    former_subject TEXT COLLATE "C",
    UNIQUE (issuer, subject)
);

CREATE TABLE events (
    id         BIGINT PRIMARY KEY,
    booking    TEXT COLLATE "C" NOT NULL REFERENCES bookings,
    at         BIGINT NOT NULL,
    actor      TEXT NOT NULL,
    action     TEXT NOT NULL,
    room       TEXT NOT NULL,
    starts     BIGINT NOT NULL,
    ends       BIGINT NOT NULL,
    price      BIGINT NOT NULL,
    old_room   TEXT,
    old_starts BIGINT,
    old_ends   BIGINT
);
CREATE INDEX events_by_booking ON events (booking);

CREATE TABLE tokens (
    id         TEXT COLLATE "C" PRIMARY KEY,
    hash       TEXT COLLATE "C" NOT NULL UNIQUE,
    member     TEXT COLLATE "C" NOT NULL REFERENCES members,
    label      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    revoked_at BIGINT
);
CREATE INDEX tokens_by_member ON tokens (member);

CREATE TABLE settings (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value TEXT NOT NULL
);
