-- The built-in words go in once, so that a restart never undoes an edit or a deletion.
ALTER TABLE instance ADD COLUMN bank_seeded_at BIGINT;

-- `key` is the spelling without case or width, and is what makes a word or a list the same one.
CREATE TABLE words (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    word TEXT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    -- 1 is the commonest. Only built-in words have one.
    frequency_rank INTEGER,
    created_at BIGINT NOT NULL
);

CREATE TABLE lists (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

-- Where a list has no phonetic or meaning of its own, the word's shows.
CREATE TABLE list_words (
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    word_id BIGINT NOT NULL REFERENCES words (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    PRIMARY KEY (list_id, word_id)
);

CREATE INDEX list_words_by_word ON list_words (word_id);
