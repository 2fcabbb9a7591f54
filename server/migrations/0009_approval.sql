-- Whoever did not have to wait for approval until now has it.
UPDATE users SET approved = TRUE WHERE role = 'setter' AND NOT (SELECT approval FROM instance);
UPDATE instance SET approval = TRUE;

-- How many times an admin has removed all of an account's words.
ALTER TABLE users ADD COLUMN removals BIGINT NOT NULL DEFAULT 0;

DROP VIEW pending_users;
DROP VIEW trusted_lists;

-- A word or a list that others cannot see must not stand in their way, so a key is now unique only for
-- each author. SQLite drops a constraint by copying the table, with foreign keys switched off.
CREATE TABLE new_words (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    word TEXT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    -- 1 is the commonest. Only built-in words have one.
    frequency_rank INTEGER,
    author_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    -- Games draw from pools of one `band` of length and one `commonness`, in which `lot`, a hash,
    -- is a word's place. A phrase, a word with punctuation or an adult word has no band.
    band INTEGER,
    commonness INTEGER NOT NULL,
    lot INTEGER NOT NULL,
    UNIQUE (key, author_id)
);

CREATE TABLE new_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    owner_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    -- How many words have ever been filed, and so the position of the next.
    filed BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (key, owner_id)
);

-- The ids of deleted rows stay used.
INSERT INTO sqlite_sequence SELECT 'new_' || name, seq FROM sqlite_sequence WHERE name IN ('words', 'lists');
INSERT INTO new_words SELECT * FROM words;
INSERT INTO new_lists SELECT * FROM lists;
DROP TABLE words;
DROP TABLE lists;
ALTER TABLE new_words RENAME TO words;
ALTER TABLE new_lists RENAME TO lists;

CREATE INDEX words_by_author ON words (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX words_by_pool ON words (band, commonness, lot, author_id) WHERE band IS NOT NULL;
CREATE INDEX lists_by_owner ON lists (owner_id);

-- The one rule for whose words, lists and meanings reach other people.
CREATE VIEW trusted_authors AS
SELECT id, role FROM users
WHERE NOT banned AND role <> 'player' AND (approved OR NOT (SELECT approval FROM instance));

-- Deleted accounts whose words were kept, so that copies which name them as the source stay good.
CREATE TABLE adopted_authors (id INTEGER PRIMARY KEY, removals BIGINT NOT NULL);

-- JSON: whose words and meanings an attempt has copied, each as `{"author": id, "removals": n}`.
ALTER TABLE attempts ADD COLUMN sources TEXT NOT NULL DEFAULT '[]';
UPDATE attempts SET sources = (
    SELECT json_group_array(json_object('author', users.id, 'removals', 0))
    FROM attempt_words AS copied
    LEFT JOIN words ON words.id = copied.word_id
    LEFT JOIN reviews ON reviews.user_id = attempts.user_id AND reviews.word_id = copied.word_id AND attempts.stage IS NULL
    LEFT JOIN lists ON lists.id = COALESCE(attempts.list_id, reviews.list_id)
    JOIN users ON users.id IN (words.author_id, lists.owner_id)
    WHERE copied.attempt_id = attempts.id)
WHERE NOT is_over;

CREATE INDEX tickets_by_age ON tickets (asked_at);
