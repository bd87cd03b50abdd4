"""The database's layout. A released migration is never edited: a change is a new one at the end."""

import sqlite3

APPLICATION_ID = 0x424A4E54  # "BJNT"

MIGRATIONS = [
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        token_hash BLOB NOT NULL,
        bot INTEGER NOT NULL,
        guest INTEGER NOT NULL,
        released INTEGER NOT NULL,    -- a guest who has gone; the name is free again
        banned INTEGER NOT NULL,
        banned_address TEXT,
        balance INTEGER NOT NULL,     -- the sum of its own purse in the ledger; open stakes are in it
        last_entry INTEGER,
        tallies BLOB NOT NULL
    );

    -- Rows only ever go on the end. Each points at its account's row before, in place of an index,
    -- so a write costs the same after a million rounds and a page of history is a short walk.
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY,
        account INTEGER NOT NULL,
        tournament INTEGER,           -- the purse: a tournament's, or NULL for the account's own
        amount INTEGER NOT NULL,
        balance INTEGER NOT NULL,     -- of that purse, afterwards
        reason TEXT NOT NULL,
        round INTEGER,
        at INTEGER NOT NULL,
        previous INTEGER
    );

    CREATE TABLE rounds (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, record BLOB NOT NULL);

    -- A table is its view at the last checkpoint, with the journal's events folded in.
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        by_host INTEGER NOT NULL,
        closed INTEGER NOT NULL,
        view BLOB NOT NULL,
        stack TEXT NOT NULL
    );
    CREATE TABLE journal (id INTEGER PRIMARY KEY, frames BLOB NOT NULL);

    -- The only secrets of a round: with its seed and the table's stack, every face-down card follows.
    CREATE TABLE shoes (
        table_id INTEGER,
        number INTEGER,
        seed BLOB NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;

    CREATE TABLE tournaments (id INTEGER PRIMARY KEY, ended INTEGER, night INTEGER, podium BLOB);
    """,
    """
    ALTER TABLE accounts ADD COLUMN reset_until INTEGER;    -- until when any login may claim the name
    ALTER TABLE accounts ADD COLUMN pin BLOB;               -- a `Pin`, as msgpack
    ALTER TABLE accounts ADD COLUMN by_tunnel INTEGER NOT NULL DEFAULT 0;    -- how its last login came
    ALTER TABLE tables ADD COLUMN opened_by INTEGER;        -- the account, for a player's own table
    ALTER TABLE tables ADD COLUMN shut INTEGER NOT NULL DEFAULT 0;    -- the host has closed it

    -- A table's id is never used again, though its row and its seeds go.
    INSERT INTO meta SELECT 'last_table', coalesce(max(table_id), 0) FROM shoes;
    DELETE FROM shoes WHERE table_id NOT IN (SELECT id FROM tables)
    """,
    """
    ALTER TABLE tables ADD COLUMN night INTEGER;    -- a table that a player has named lasts this night out
    CREATE TABLE nights (id INTEGER PRIMARY KEY, story BLOB NOT NULL);    -- a past `Night`, as msgpack
    """,
    """
    -- The hashes of its tokens beside the first, as msgpack. While this is NULL, they are inside `pin`.
    ALTER TABLE accounts ADD COLUMN tokens BLOB;
    """,
    """
    ALTER TABLE accounts ADD COLUMN colour INTEGER NOT NULL DEFAULT 0;    -- 0 until it is given one
    """,
    """
    -- A key that worked for ever may be in anyone's hands, and a reset let any device into its name.
    DELETE FROM meta WHERE key = 'host_key';
    ALTER TABLE accounts RENAME COLUMN reset_until TO silenced;
    UPDATE accounts SET silenced = 0;

    -- A show's other secret: by name, each sealed bet's amount and pledge, as msgpack.
    CREATE TABLE sealed_bets (table_id INTEGER PRIMARY KEY, bets BLOB NOT NULL);

    CREATE TABLE practice (account INTEGER PRIMARY KEY, progress BLOB NOT NULL)
    """,
]


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to date. Each migration is whole or not at all."""
    for version in range(version_of(db), len(MIGRATIONS)):
        db.executescript(
            f"BEGIN IMMEDIATE; {MIGRATIONS[version]}; PRAGMA user_version = {version + 1}; COMMIT;"
        )
