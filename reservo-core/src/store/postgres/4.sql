-- SQLite's step of this number explains the columns.
ALTER TABLE bookings
    ADD COLUMN changed_at       BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN occurrence       BIGINT,
    ADD COLUMN utc_offset       BIGINT,
    ADD COLUMN slot_minutes     BIGINT NOT NULL DEFAULT 5,
    ADD COLUMN shortest_minutes BIGINT NOT NULL DEFAULT 5;
CREATE INDEX bookings_by_occurrence ON bookings (member, occurrence) WHERE occurrence IS NOT NULL;

CREATE TABLE series (
    id       TEXT COLLATE "C" PRIMARY KEY,
    repeats  TEXT,
    room_key TEXT COLLATE "C" NOT NULL,
    minutes  BIGINT NOT NULL
);
