-- The edition of the built-in words that this database has had. 0 is none yet.
ALTER TABLE instance ADD COLUMN bank_edition INTEGER NOT NULL DEFAULT 0;
UPDATE instance SET bank_edition = 1 WHERE bank_seeded_at IS NOT NULL;
ALTER TABLE instance DROP COLUMN bank_seeded_at;

-- Where a built-in list stands among the others. People's own lists have none, and come first.
ALTER TABLE lists ADD COLUMN built_in_order INTEGER;
-- Edition 1's eight lists were the first to be made, from GRE back to 中考. The adults' exams go after the topics.
UPDATE lists SET built_in_order = IIF(id > 6, 9, 109) - id WHERE id <= 8;

-- A sentence that uses the word, and its translation.
ALTER TABLE words ADD COLUMN example TEXT;
ALTER TABLE words ADD COLUMN example_zh TEXT;
ALTER TABLE list_words ADD COLUMN example TEXT;
ALTER TABLE list_words ADD COLUMN example_zh TEXT;
-- JSON: the Chinese senses that a built-in sentence shows. A list whose meaning has one of them gets the sentence.
ALTER TABLE words ADD COLUMN example_senses TEXT;

-- Pools now go by school level, from 0. A word that someone added has -1.
ALTER TABLE words RENAME COLUMN commonness TO school_level;
UPDATE words SET school_level = -1 WHERE frequency_rank IS NULL;

-- Recordings by a list's owner. They are apart from `list_words`, so that replacing a list keeps them.
CREATE TABLE clips (
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    word_id BIGINT NOT NULL REFERENCES words (id) ON DELETE CASCADE,
    -- A hash of the content, with the extension of its type.
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (list_id, word_id)
);

CREATE INDEX clips_by_name ON clips (name);
CREATE INDEX clips_by_word ON clips (word_id);
CREATE INDEX clips_by_age ON clips (created_at);
