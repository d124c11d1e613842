-- The OAuth account that a member first signed in with.
ALTER TABLE members ADD COLUMN issuer TEXT;
ALTER TABLE members ADD COLUMN subject TEXT;
-- The account that an operator has unpinned, which must not pin itself again.
ALTER TABLE members ADD COLUMN former_subject TEXT;
CREATE UNIQUE INDEX members_by_subject ON members (issuer, subject);

CREATE TABLE tokens (
    id         TEXT PRIMARY KEY,
    hash       TEXT NOT NULL UNIQUE, -- SHA-256; the token itself is kept nowhere
    member     TEXT NOT NULL REFERENCES members,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER,
    revoked_at INTEGER
) STRICT;
CREATE INDEX tokens_by_member ON tokens (member);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
