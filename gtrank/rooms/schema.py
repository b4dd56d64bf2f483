"""The tables of the rooms' database, as the steps that make them."""

APPLICATION_ID = int.from_bytes(b"gtrk")

# Step n takes a database from `user_version` n to n + 1. Append a step for any change, also to the JSON of
# `records.py`, so that an older release refuses the file. Never edit a step that was released.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            host_hash BLOB NOT NULL,
            seed INTEGER NOT NULL,
            created REAL NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            locked INTEGER NOT NULL DEFAULT 0,
            typed_names INTEGER NOT NULL,
            scenario TEXT NOT NULL
        )""",
        """CREATE TABLE players (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            number INTEGER NOT NULL,
            secret_hash BLOB NOT NULL UNIQUE,
            role INTEGER NOT NULL,
            nickname TEXT NOT NULL,
            name TEXT,
            name_key TEXT,  -- the same for names that read alike
            robot INTEGER NOT NULL,
            joined REAL NOT NULL,
            removed INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (room, number),
            UNIQUE (room, name_key)
        )""",
        """CREATE TABLE rounds (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            number INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            activity TEXT NOT NULL,
            opened REAL NOT NULL,
            seconds REAL,  -- the timer as it was set, for the rounds that repeat it
            deadline REAL,
            repeats INTEGER NOT NULL,
            closed REAL,
            display TEXT NOT NULL,
            setup TEXT NOT NULL,
            scenario TEXT,  -- NULL when it is that of the round before
            result TEXT,  -- NULL until the round is closed and scored
            PRIMARY KEY (room, number)
        )""",
        """CREATE TABLE moves (
            room TEXT NOT NULL,
            player INTEGER NOT NULL,
            round INTEGER NOT NULL,
            choice INTEGER,
            text TEXT,
            sent REAL NOT NULL,
            PRIMARY KEY (room, player, round),
            FOREIGN KEY (room, player) REFERENCES players ON DELETE CASCADE,
            CHECK ((choice IS NULL) != (text IS NULL))
        ) WITHOUT ROWID""",
    ),
    # The first `host_hash`, once the key has been replaced: players' tickets were salted with it.
    ("ALTER TABLE rooms ADD COLUMN ticket_salt BLOB",),
    (
        "ALTER TABLE moves ADD COLUMN signed INTEGER NOT NULL DEFAULT 0",  # sent under her typed name
        "ALTER TABLE players ADD COLUMN named REAL",  # when she first gave a name
        "ALTER TABLE players ADD COLUMN new_number INTEGER",  # if she had moved by then
        # Step 1 kept no time of naming. But switching names on raised the revision, so a room whose revision is used
        # up by its other changes had them on from the start. Elsewhere a round keeps its names if it earned points,
        # and nobody without a name moved in it or later.
        """UPDATE moves SET signed = 1
        WHERE (room, player) IN (SELECT room, number FROM players WHERE name IS NOT NULL) AND (
            room IN (
                SELECT code FROM rooms WHERE typed_names AND revision <= locked
                    + (SELECT count(*) FROM players WHERE room = code AND removed)
                    + (SELECT total(1 + (closed IS NOT NULL) + (result IS NOT NULL)
                        + (activity = 'vote' AND display LIKE '%true%')) FROM rounds WHERE room = code)
            )
            OR (room, round) IN (
                SELECT room, number FROM rounds WHERE setup NOT LIKE '%"answer":null%' AND number > (
                    SELECT coalesce(max(round), 0) FROM moves JOIN players USING (room)
                    WHERE room = rounds.room AND players.number = player AND name IS NULL AND NOT robot
                )
            )
        )""",
        "UPDATE players SET named = joined WHERE name IS NOT NULL",
        """UPDATE players SET
            named = (SELECT created FROM rooms WHERE code = room),
            new_number = 2000 + (
                SELECT count(*) FROM players AS other WHERE other.room = players.room
                AND other.name_key <= players.name_key
            )
        WHERE name IS NOT NULL AND (room, number) IN (SELECT room, player FROM moves WHERE NOT signed)""",
        "UPDATE players SET nickname = 'Player ' || new_number WHERE new_number IS NOT NULL",
    ),
)
