-- When a booking was made, or last changed or cancelled.
ALTER TABLE bookings ADD COLUMN changed_at INTEGER NOT NULL DEFAULT 0;
-- The start that its series gave it, wherever it has moved since.
ALTER TABLE bookings ADD COLUMN occurrence INTEGER;
-- The venue's offset at its start, in seconds, when that was chosen. It shows a later change of time zone.
ALTER TABLE bookings ADD COLUMN utc_offset INTEGER;
-- The lengths that were on offer when it was made. Older bookings get the finest that a venue can have.
ALTER TABLE bookings ADD COLUMN slot_minutes INTEGER NOT NULL DEFAULT 5;
ALTER TABLE bookings ADD COLUMN shortest_minutes INTEGER NOT NULL DEFAULT 5;
CREATE INDEX bookings_by_occurrence ON bookings (member, occurrence) WHERE occurrence IS NOT NULL;

-- What the dates of a series share.
CREATE TABLE series (
    id       TEXT PRIMARY KEY,
    repeats  TEXT, -- 'daily', 'weekdays' or 'weekly'; null for a series of format 3 that fits the first two
    room_key TEXT NOT NULL,
    minutes  INTEGER NOT NULL
) STRICT;

-- It tells this file from another that is copied over it.
INSERT INTO settings VALUES ('file_id', lower(hex(randomblob(8))));
