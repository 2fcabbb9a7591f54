CREATE TABLE words (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    word TEXT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    -- 1 is the commonest. Only built-in words have one.
    frequency_rank INTEGER,
    author_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    -- Games draw from pools of one `band` of length and one `commonness`, in which `lot`, a hash,
    -- is a word's place. A phrase, or a word with punctuation, has no band.
    band INTEGER,
    commonness INTEGER NOT NULL,
    lot INTEGER NOT NULL
);

CREATE INDEX words_by_author ON words (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX words_by_pool ON words (band, commonness, lot) WHERE band IS NOT NULL;

CREATE TABLE lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    owner_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    -- How many words have ever been filed, and so the position of the next.
    filed BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

CREATE INDEX lists_by_owner ON lists (owner_id);

-- Where a list has no phonetic or meaning of its own, the word's shows.
CREATE TABLE list_words (
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    word_id BIGINT NOT NULL REFERENCES words (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    PRIMARY KEY (list_id, word_id)
) WITHOUT ROWID;

CREATE INDEX list_words_by_word ON list_words (word_id);

-- The accounts whose words stay out of other people's games for now.
CREATE VIEW pending_users AS
SELECT users.id FROM users, instance WHERE instance.approval AND NOT users.approved;

-- The lists that nobody may take a word from under, short of an admin deleting that very word.
CREATE VIEW trusted_lists AS
SELECT lists.* FROM lists JOIN users ON users.id = owner_id, instance
WHERE NOT users.banned AND (users.approved OR NOT instance.approval);
