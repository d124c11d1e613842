CREATE EXTENSION IF NOT EXISTS btree_gist;
CREATE TABLE bookings (
    id text NOT NULL COLLATE pg_catalog."C",
    member text NOT NULL COLLATE pg_catalog."C",
    room text NOT NULL,
    room_key text NOT NULL COLLATE pg_catalog."C",
    starts bigint NOT NULL,
    ends bigint NOT NULL,
    title text NOT NULL,
    price bigint NOT NULL,
    currency text NOT NULL,
    terms text NOT NULL,
    booked_at bigint NOT NULL,
    cancelled_at bigint,
    refund bigint,
    notice_from bigint NOT NULL,
    series text COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    changed_at bigint DEFAULT 0 NOT NULL,
    occurrence bigint,
    utc_offset bigint,
    slot_minutes bigint DEFAULT 5 NOT NULL,
    shortest_minutes bigint DEFAULT 5 NOT NULL,
    CONSTRAINT bookings_check CHECK ((ends > starts)),
    CONSTRAINT bookings_check1 CHECK (((refund >= 0) AND (refund <= price))),
    CONSTRAINT bookings_check2 CHECK (((cancelled_at IS NULL) = (refund IS NULL))),
    CONSTRAINT bookings_price_check CHECK ((price >= 0))
);
CREATE TABLE events (
    id bigint NOT NULL,
    booking text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    room text NOT NULL,
    starts bigint NOT NULL,
    ends bigint NOT NULL,
    price bigint NOT NULL,
    old_room text,
    old_starts bigint,
    old_ends bigint
);
CREATE TABLE members (
    email text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    tier text NOT NULL,
    operator bigint NOT NULL,
    removed_at bigint,
    issuer text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    former_subject text COLLATE pg_catalog."C"
);
CREATE TABLE reservo_format (
    version bigint NOT NULL
);
CREATE TABLE series (
    id text NOT NULL COLLATE pg_catalog."C",
    repeats text,
    room_key text NOT NULL COLLATE pg_catalog."C",
    minutes bigint NOT NULL
);
CREATE TABLE settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    member text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint,
    revoked_at bigint
);
INSERT INTO bookings VALUES ('bk_99d3xbj81f8y', 'ana@example.com', 'Ático', 'atico', 1800100800, 1800106200, 'Año; "plan" 😀
B', 3599, 'EUR', '1440:100 120:50', 1800000000, NULL, NULL, 1800014400, 'se_6h57e6mmshw5', 1, 1800000000, 1800014400, 0, 30, 30);
INSERT INTO bookings VALUES ('bk_av4bs6cped8t', 'gone@example.com', 'Ático', 'atico', 1800028800, 1800032400, '', 2999, 'EUR', '1440:100 120:50', 1800000000, 1800000000, 1500, 1800028800, NULL, 1, 1800000000, NULL, 0, 30, 30);
INSERT INTO bookings VALUES ('bk_nd33v10sm46y', 'ana@example.com', 'Ático', 'atico', 1801224000, 1801229400, 'Año; "plan" 😀
B', 3599, 'EUR', '1440:100 120:50', 1800000000, NULL, NULL, 1801224000, 'se_6h57e6mmshw5', 0, 1800000000, 1801224000, 0, 30, 30);
INSERT INTO bookings VALUES ('bk_p0sh89sx91g3', 'local', 'Ático', 'atico', 1801472400, 1801501200, '', 23992, 'JPY', '1440:100 120:50', 1800000000, NULL, NULL, 1801472400, NULL, 0, 1800000000, NULL, 0, 30, 30);
INSERT INTO bookings VALUES ('bk_r7hz6yn1qfyn', 'ana@example.com', 'Ático', 'atico', 1800619200, 1800624600, 'Año; "plan" 😀
B', 3599, 'EUR', '1440:100 120:50', 1800000000, 1800000000, 3599, 1800619200, 'se_6h57e6mmshw5', 1, 1800000000, 1800619200, 0, 30, 30);
INSERT INTO events VALUES (1, 'bk_99d3xbj81f8y', 1800000000, 'ana@example.com', 'booked', 'Ático', 1800014400, 1800019800, 3599, NULL, NULL, NULL);
INSERT INTO events VALUES (2, 'bk_r7hz6yn1qfyn', 1800000000, 'ana@example.com', 'booked', 'Ático', 1800619200, 1800624600, 3599, NULL, NULL, NULL);
INSERT INTO events VALUES (3, 'bk_nd33v10sm46y', 1800000000, 'ana@example.com', 'booked', 'Ático', 1801224000, 1801229400, 3599, NULL, NULL, NULL);
INSERT INTO events VALUES (4, 'bk_99d3xbj81f8y', 1800000000, 'ana@example.com', 'changed', 'Ático', 1800100800, 1800106200, 3599, 'Ático', 1800014400, 1800019800);
INSERT INTO events VALUES (5, 'bk_r7hz6yn1qfyn', 1800000000, 'local', 'cancelled', 'Ático', 1800619200, 1800624600, 3599, 'Ático', 1800619200, 1800624600);
INSERT INTO events VALUES (6, 'bk_av4bs6cped8t', 1800000000, 'local', 'booked', 'Ático', 1800028800, 1800032400, 2999, NULL, NULL, NULL);
INSERT INTO events VALUES (7, 'bk_av4bs6cped8t', 1800000000, 'local', 'cancelled', 'Ático', 1800028800, 1800032400, 2999, 'Ático', 1800028800, 1800032400);
INSERT INTO events VALUES (8, 'bk_p0sh89sx91g3', 1800000000, 'local', 'booked', 'Ático', 1801472400, 1801501200, 23992, NULL, NULL, NULL);
INSERT INTO members VALUES ('ana@example.com', 'Ana Núñez', 'pro', 0, NULL, 'https://id.example.com', 'second', 'first');
INSERT INTO members VALUES ('bo@example.com', 'Bo O''Neill', 'basic', 1, NULL, NULL, NULL, NULL);
INSERT INTO members VALUES ('gone@example.com', '', 'basic', 0, 1800000000, NULL, NULL, NULL);
INSERT INTO reservo_format VALUES (4);
INSERT INTO series VALUES ('se_6h57e6mmshw5', 'weekly', 'atico', 90);
INSERT INTO settings VALUES ('secret', 'hsg4n4k2hc1zjqq546phvqyrayck0qwkjmp50kvahqyj2e5pbdqc');
INSERT INTO tokens VALUES ('tk_68s702e68684', '0c8ceda8541fb471d312d06828d7b9ace409594179180731c95618c58145dad3', 'ana@example.com', 'laptop', 1800000000, 1802592000, NULL);
INSERT INTO tokens VALUES ('tk_dpyfkzamfms2', '534cf64f1f1d872455571204f520193a48091800ffd87644eb28754ff39a8236', 'gone@example.com', 'laptop', 1800000000, NULL, 1800000000);
INSERT INTO tokens VALUES ('tk_f4cttv6h45e1', 'c66dd64a071c56647f7ee73cc6cffa0af6e98cf8e30ae72d533d9603f05b8397', 'bo@example.com', 'laptop', 1800000000, NULL, NULL);
ALTER TABLE ONLY bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_issuer_subject_key UNIQUE (issuer, subject);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_pkey PRIMARY KEY (email);
ALTER TABLE ONLY bookings
    ADD CONSTRAINT no_overlap EXCLUDE USING gist (room_key WITH =, int8range(starts, ends) WITH &&) WHERE ((cancelled_at IS NULL));
ALTER TABLE ONLY series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);
ALTER TABLE ONLY settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
CREATE INDEX bookings_by_length ON bookings USING btree (((ends - starts)));
CREATE INDEX bookings_by_member ON bookings USING btree (member, starts, id);
CREATE INDEX bookings_by_occurrence ON bookings USING btree (member, occurrence) WHERE (occurrence IS NOT NULL);
CREATE INDEX bookings_by_room ON bookings USING btree (room_key, starts) WHERE (cancelled_at IS NULL);
CREATE INDEX bookings_by_series ON bookings USING btree (series, starts) WHERE (series IS NOT NULL);
CREATE INDEX bookings_by_start ON bookings USING btree (starts, id);
CREATE INDEX events_by_booking ON events USING btree (booking);
CREATE INDEX tokens_by_member ON tokens USING btree (member);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_booking_fkey FOREIGN KEY (booking) REFERENCES bookings(id);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_member_fkey FOREIGN KEY (member) REFERENCES members(email);
