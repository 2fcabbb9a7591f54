-- The role of teacher. A column's check cannot be changed, so the column is replaced, with all that mentions it.
DROP VIEW trusted_authors;
DROP TRIGGER count_new_user;
DROP TRIGGER count_deleted_user;
DROP TRIGGER count_changed_user;
DROP INDEX users_by_stages;
DROP INDEX users_by_words;
DROP INDEX users_by_level;
DROP INDEX users_by_xp;

ALTER TABLE users RENAME COLUMN role TO old_role;
ALTER TABLE users ADD COLUMN role TEXT NOT NULL DEFAULT 'player' CHECK (role IN ('player', 'setter', 'teacher', 'admin'));
UPDATE users SET role = old_role;
ALTER TABLE users DROP COLUMN old_role;
INSERT INTO ranked_users VALUES ('teacher', 0);

CREATE INDEX users_by_stages ON users (role, stages DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_words ON users (role, words DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_level ON users (role, level DESC, xp DESC, seniority) WHERE NOT banned;
CREATE INDEX users_by_xp ON users (role, xp DESC, seniority) WHERE NOT banned;

CREATE TRIGGER count_new_user AFTER INSERT ON users WHEN NOT new.banned
BEGIN
    UPDATE ranked_users SET count = count + 1 WHERE role = new.role;
END;

CREATE TRIGGER count_deleted_user AFTER DELETE ON users WHEN NOT old.banned
BEGIN
    UPDATE ranked_users SET count = count - 1 WHERE role = old.role;
END;

CREATE TRIGGER count_changed_user AFTER UPDATE OF banned, role ON users
BEGIN
    UPDATE ranked_users SET count = count - 1 WHERE role = old.role AND NOT old.banned;
    UPDATE ranked_users SET count = count + 1 WHERE role = new.role AND NOT new.banned;
END;

-- The one rule for whose words, lists and meanings reach other people.
CREATE VIEW trusted_authors AS
SELECT id, role FROM users
WHERE NOT banned AND role <> 'player' AND (approved OR NOT (SELECT approval FROM instance));

CREATE TABLE invitations (hash TEXT PRIMARY KEY, expires_at BIGINT NOT NULL) WITHOUT ROWID;
CREATE INDEX invitations_by_expiry ON invitations (expires_at);

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    join_code TEXT UNIQUE,
    archived BOOLEAN NOT NULL DEFAULT FALSE,
    leaderboard BOOLEAN NOT NULL DEFAULT FALSE,
    games TEXT NOT NULL DEFAULT 'all',
    daily_minutes INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE class_teachers (
    class_id BIGINT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (class_id, user_id)
) WITHOUT ROWID;
CREATE INDEX class_teachers_by_user ON class_teachers (user_id);

-- A day is counted from 1970, in the server's time zone.
CREATE TABLE class_pupils (
    class_id BIGINT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    number TEXT NOT NULL,
    picture INTEGER NOT NULL,
    approved BOOLEAN NOT NULL,
    -- Its teachers see nothing of earlier days.
    joined_on INTEGER NOT NULL,
    PRIMARY KEY (class_id, user_id)
) WITHOUT ROWID;
CREATE INDEX class_pupils_by_user ON class_pupils (user_id);

-- JSON: the ids of the classes, not archived, that an account teaches or has been let into. Whose names
-- a caller may see depends on it, so it is read with every name.
ALTER TABLE users ADD COLUMN classes TEXT NOT NULL DEFAULT '[]';
-- Whether a class made the account.
ALTER TABLE users ADD COLUMN managed BOOLEAN NOT NULL DEFAULT FALSE;
-- The code on a pupil's card. It is kept as it is, so that the card can be printed again.
ALTER TABLE users ADD COLUMN card TEXT;
CREATE UNIQUE INDEX users_by_card ON users (card) WHERE card IS NOT NULL;
ALTER TABLE tokens ADD COLUMN by_card BOOLEAN NOT NULL DEFAULT FALSE;

-- The browsers on which a family's children sign in by their pictures.
CREATE TABLE devices (
    hash TEXT PRIMARY KEY,
    class_id BIGINT NOT NULL REFERENCES classes (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX devices_by_class ON devices (class_id);

ALTER TABLE instance ADD COLUMN guest_play BOOLEAN NOT NULL DEFAULT TRUE;

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id BIGINT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    game TEXT,
    rounds INTEGER NOT NULL,
    typed BOOLEAN NOT NULL,
    due INTEGER NOT NULL,
    -- The first day on which it takes no answers.
    closes INTEGER NOT NULL,
    -- Whether it is a test whose answers have yet to reach the review lists.
    is_sealed BOOLEAN NOT NULL,
    size INTEGER NOT NULL,
    -- As in `attempts`.
    sources TEXT NOT NULL
);
CREATE INDEX assignments_by_class ON assignments (class_id, closes);
CREATE INDEX sealed_assignments ON assignments (closes) WHERE is_sealed;

-- Copies, which outlast any change to their list.
CREATE TABLE assignment_words (
    assignment_id BIGINT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    key TEXT NOT NULL,
    -- Whether it has no meaning, so that it may be asked only by being shown.
    is_bare BOOLEAN NOT NULL,
    -- JSON: the card, and where it came from.
    dealt TEXT NOT NULL,
    -- JSON: in a test, the question and its answers.
    asked TEXT,
    PRIMARY KEY (assignment_id, position)
) WITHOUT ROWID;
CREATE INDEX assignment_words_by_key ON assignment_words (assignment_id, key);

-- One pupil's work on one assignment, so that a report reads a row for each pupil and no log of answers.
CREATE TABLE work (
    assignment_id BIGINT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- JSON: a `Sheet`.
    sheet TEXT NOT NULL,
    started BOOLEAN NOT NULL,
    done BOOLEAN NOT NULL,
    PRIMARY KEY (assignment_id, user_id)
);
CREATE INDEX work_by_user ON work (user_id);

ALTER TABLE practice_days ADD COLUMN answers INTEGER NOT NULL DEFAULT 0;
ALTER TABLE practice_days ADD COLUMN correct INTEGER NOT NULL DEFAULT 0;
-- Those of `correct` that are no marks, and so may be compared: all but those of tests and paper.
ALTER TABLE practice_days ADD COLUMN played INTEGER NOT NULL DEFAULT 0;

CREATE TABLE play_days (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
