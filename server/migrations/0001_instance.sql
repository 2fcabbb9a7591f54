-- One row about this installation. Times everywhere are milliseconds since 1970.
CREATE TABLE instance (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    created_at BIGINT NOT NULL
);
