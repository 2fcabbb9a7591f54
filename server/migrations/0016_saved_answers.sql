-- Games with words that are saved on a device, and how many of their answers have been noted.
CREATE TABLE saved_runs (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    answers INTEGER NOT NULL,
    noted_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, key)
) WITHOUT ROWID;

-- JSON: the id of each question's word, in order, without the questions that a miss has added.
-- A run's words are then read from a row for each round, and not from one for each question.
ALTER TABLE attempts ADD COLUMN word_ids TEXT NOT NULL DEFAULT '[]';
UPDATE attempts SET word_ids = (SELECT json_group_array(word_id ORDER BY position) FROM attempt_words WHERE attempt_id = id);
