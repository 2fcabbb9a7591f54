-- One row about this installation. Times everywhere are milliseconds since 1970.
CREATE TABLE instance (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    created_at BIGINT NOT NULL,
    -- The built-in words go in once, so that a restart never undoes an edit or a deletion.
    bank_seeded_at BIGINT,
    -- Set with the first admin who has a password, which ends the first-admin link.
    has_admin BOOLEAN NOT NULL DEFAULT FALSE,
    sign_up_open BOOLEAN NOT NULL DEFAULT TRUE,
    approval BOOLEAN NOT NULL DEFAULT FALSE
);
