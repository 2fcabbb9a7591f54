-- Whether strangers may see an account's names. Nobody was asked before, so only the built-in admin is.
ALTER TABLE users ADD COLUMN listed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE users SET listed = TRUE WHERE id = 1;

-- The number of the name that strangers see instead. It is random, and so tells nothing of its owner.
ALTER TABLE users ADD COLUMN alias BIGINT NOT NULL DEFAULT 0;
-- There are 10,000 pairs of words. A step of 3,137 visits each once before any is used again.
WITH shuffled AS MATERIALIZED (SELECT id, ROW_NUMBER() OVER (ORDER BY RANDOM()) AS place FROM users)
UPDATE users SET alias = place * 3137 % 10000 + place / 10000 * 10000
FROM shuffled WHERE shuffled.id = users.id;
CREATE UNIQUE INDEX users_by_alias ON users (alias);

-- What stands for an account's age in public. Ids run in a roster's order, which would give names away.
ALTER TABLE users ADD COLUMN seniority BIGINT
    GENERATED ALWAYS AS (CASE WHEN listed THEN id ELSE 1000000000000 + alias END);
-- What stands for its names in a public order, where unlisted accounts come after every name.
ALTER TABLE users ADD COLUMN public_key TEXT
    GENERATED ALWAYS AS (CASE WHEN listed THEN key ELSE CHAR(1114111) END);
ALTER TABLE users ADD COLUMN public_nickname_key TEXT
    GENERATED ALWAYS AS (CASE WHEN listed THEN nickname_key ELSE CHAR(1114111) END);

DROP INDEX users_by_stages;
DROP INDEX users_by_words;
DROP INDEX users_by_level;
DROP INDEX users_by_xp;
CREATE INDEX users_by_stages ON users (role, stages DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_words ON users (role, words DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_level ON users (role, level DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_xp ON users (role, xp DESC, seniority) WHERE NOT banned;

DROP TRIGGER count_ban;
CREATE TRIGGER count_changed_user AFTER UPDATE OF banned, role ON users
BEGIN
    UPDATE ranked_users SET count = count - 1 WHERE role = old.role AND NOT old.banned;
    UPDATE ranked_users SET count = count + 1 WHERE role = new.role AND NOT new.banned;
END;

-- A sign-in that is not kept has its `expires_at` put off each time that it is used.
ALTER TABLE tokens ADD COLUMN ends_when_idle BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tokens_by_expiry ON tokens (expires_at) WHERE expires_at IS NOT NULL;
-- Any of these may have been left open on a classroom's computer.
UPDATE tokens SET ends_when_idle = TRUE, expires_at = MIN(expires_at, (UNIXEPOCH() + 2 * 3600) * 1000)
WHERE name IS NULL AND user_id IN (SELECT id FROM users WHERE role <> 'player');

-- On a family's server, sign-ins are kept by default.
ALTER TABLE instance ADD COLUMN family BOOLEAN NOT NULL DEFAULT FALSE;
-- The network interface that the admin has chosen for QR codes and slips.
ALTER TABLE instance ADD COLUMN interface TEXT;
-- The server's address when password slips were made.
ALTER TABLE instance ADD COLUMN slips_address TEXT;
