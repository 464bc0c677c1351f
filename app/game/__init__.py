"""Games as people play them: a table, the coach's record, and what has just finished."""
