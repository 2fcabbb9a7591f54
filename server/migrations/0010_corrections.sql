-- How a list writes a word, where that is not how the bank does: May, for the bank's may.
ALTER TABLE list_words ADD COLUMN spelling TEXT;

-- What lists used to be called, so that links and printed codes outlast a new name.
CREATE TABLE former_list_names (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    list_id BIGINT NOT NULL REFERENCES lists (id) ON DELETE CASCADE,
    UNIQUE (list_id, key)
);

CREATE INDEX former_list_names_by_key ON former_list_names (key);

-- The stages that a player passed before signing up. Play goes on after them, and no ranking counts them.
ALTER TABLE users ADD COLUMN guest_stages BIGINT NOT NULL DEFAULT 0;

-- The batch of slips that has an account's password, by when it was issued. Null once the password has changed.
ALTER TABLE users ADD COLUMN slips BIGINT;
-- Whether anyone has signed in with that slip.
ALTER TABLE users ADD COLUMN slip_used BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX users_by_slips ON users (slips) WHERE slips IS NOT NULL;

-- Whether a run can be its player's best. Practice cannot, nor can a lost level of Link or a lost Sprint.
ALTER TABLE runs ADD COLUMN can_be_best BOOLEAN NOT NULL DEFAULT TRUE;
UPDATE runs SET can_be_best = FALSE, merit = NULL WHERE outcome = 'loss' AND game IN ('link', 'blocks');

-- Each lost level gives up its place on a board, to its player's best win of that period if there is one.
DELETE FROM bests WHERE run_id IN (SELECT id FROM runs WHERE NOT can_be_best);
WITH periods (run_id, period) AS (
    SELECT id, day FROM runs WHERE game = 'link'
    UNION ALL SELECT id, 'week-' || DATE(day, 'weekday 0', '-6 days') FROM runs WHERE game = 'link' AND mode <> 'daily'
    UNION ALL SELECT id, 'all' FROM runs WHERE game = 'link' AND mode <> 'daily')
INSERT INTO bests (board, user_id, merit, run_id, banned)
SELECT game || '/' || rules || '/' || mode || '/' || period, user_id, merit, run_id, banned
FROM periods JOIN runs ON runs.id = run_id JOIN users ON users.id = user_id
WHERE merit IS NOT NULL AND NOT removed ORDER BY merit DESC, run_id
ON CONFLICT DO NOTHING;
