-- A stage, or a round of practice. Those of one `run` do not repeat each other's words.
CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    run TEXT NOT NULL,
    user_id BIGINT REFERENCES users (id) ON DELETE CASCADE,
    stage BIGINT,
    ranked BOOLEAN NOT NULL,
    list_id BIGINT REFERENCES lists (id) ON DELETE SET NULL,
    size INTEGER NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0,
    correct INTEGER NOT NULL DEFAULT 0,
    is_over BOOLEAN NOT NULL DEFAULT FALSE,
    words_left INTEGER NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE UNIQUE INDEX one_open_stage ON attempts (user_id) WHERE ranked AND NOT is_over;
CREATE INDEX attempts_by_run ON attempts (run, created_at);
CREATE INDEX attempts_by_user ON attempts (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX attempts_by_list ON attempts (list_id) WHERE list_id IS NOT NULL;
CREATE INDEX attempts_by_age ON attempts (created_at);

-- Copies, so that an edit or a deletion in the bank cannot spoil an attempt under way.
CREATE TABLE attempt_words (
    attempt_id TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    word_id BIGINT NOT NULL,
    word TEXT NOT NULL,
    phonetic TEXT,
    meaning_zh TEXT,
    meaning_en TEXT,
    -- Null until it is answered.
    typed TEXT,
    xp INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (attempt_id, position)
) WITHOUT ROWID;

-- Each account's missed words, with FSRS's model of how well each is remembered.
CREATE TABLE reviews (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    word_id BIGINT NOT NULL REFERENCES words (id) ON DELETE CASCADE,
    -- The list in which it was last missed, whose meanings it keeps.
    list_id BIGINT REFERENCES lists (id) ON DELETE SET NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    reviewed_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, word_id)
) WITHOUT ROWID;

CREATE INDEX reviews_by_word ON reviews (word_id);
CREATE INDEX reviews_by_list ON reviews (list_id) WHERE list_id IS NOT NULL;

-- Apart from `list_words`, so that replacing a list keeps the figures of the words that stay.
CREATE TABLE list_answers (
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    word_id BIGINT NOT NULL REFERENCES words (id) ON DELETE CASCADE,
    answers BIGINT NOT NULL,
    misses BIGINT NOT NULL,
    PRIMARY KEY (list_id, word_id)
) WITHOUT ROWID;

CREATE INDEX list_answers_by_word ON list_answers (word_id);

ALTER TABLE users ADD COLUMN xp BIGINT NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN level BIGINT NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN stages BIGINT NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN words BIGINT NOT NULL DEFAULT 0;

-- One for each ranking. Ties go to more XP, and then to the older account.
CREATE INDEX users_by_stages ON users (role, stages DESC, xp DESC, id) WHERE NOT banned;
CREATE INDEX users_by_words ON users (role, words DESC, xp DESC, id) WHERE NOT banned;
CREATE INDEX users_by_level ON users (role, level DESC, xp DESC, id) WHERE NOT banned;
CREATE INDEX users_by_xp ON users (role, xp DESC, id) WHERE NOT banned;

-- How many accounts each ranking has, since counting them would take longer than the page.
CREATE TABLE ranked_users (role TEXT PRIMARY KEY, count BIGINT NOT NULL);

INSERT INTO ranked_users VALUES ('player', 0), ('setter', 0);

CREATE TRIGGER count_new_user AFTER INSERT ON users WHEN NOT new.banned
BEGIN
    UPDATE ranked_users SET count = count + 1 WHERE role = new.role;
END;

CREATE TRIGGER count_deleted_user AFTER DELETE ON users WHEN NOT old.banned
BEGIN
    UPDATE ranked_users SET count = count - 1 WHERE role = old.role;
END;

CREATE TRIGGER count_ban AFTER UPDATE OF banned ON users
BEGIN
    UPDATE ranked_users SET count = count + old.banned - new.banned WHERE role = new.role;
END;
