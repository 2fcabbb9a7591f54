-- `reviews` now has every word that an account has met, and not only those that it missed.
ALTER TABLE reviews ADD COLUMN misses INTEGER NOT NULL DEFAULT 1;
-- From 0 to 5. A word that has been spelt right since it was missed starts at 3, or at 4 if that will last a week.
ALTER TABLE reviews ADD COLUMN strength INTEGER NOT NULL DEFAULT 0;
UPDATE reviews SET strength = IIF(stability >= 7, 4, 3) WHERE due_at > reviewed_at;

-- `day` is counted from 1970, in the server's time zone.
CREATE TABLE practice_days (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;

-- The unit of a list that an account is to practise next.
CREATE TABLE places (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    unit INTEGER NOT NULL,
    moved_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, list_id)
) WITHOUT ROWID;

CREATE INDEX places_by_list ON places (list_id);

ALTER TABLE attempts ADD COLUMN unit INTEGER;
ALTER TABLE attempts ADD COLUMN repeats_misses BOOLEAN NOT NULL DEFAULT FALSE;

-- A row of `attempt_words` is now one question. `asked` is JSON: the card, the question and the right answers.
ALTER TABLE attempt_words ADD COLUMN asked TEXT NOT NULL DEFAULT '';
-- Null until it is answered.
ALTER TABLE attempt_words ADD COLUMN is_right BOOLEAN;
UPDATE attempt_words SET is_right = LOWER(TRIM(typed)) = LOWER(word), asked = json_object(
    'card', json_object('word', word, 'phonetic', phonetic, 'meaning_zh', meaning_zh, 'meaning_en', meaning_en),
    'question', json_object('way', 'flash', 'prompt', json_object('word', word), 'input', json_object('type', json_object())),
    'answers', json_array(word));
ALTER TABLE attempt_words DROP COLUMN phonetic;
ALTER TABLE attempt_words DROP COLUMN meaning_zh;
ALTER TABLE attempt_words DROP COLUMN meaning_en;
