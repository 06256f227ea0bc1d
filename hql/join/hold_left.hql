-- Streams the right side past the left one, which is held in memory: for an inner join whose left
-- side is the smaller, and for a right join.

-- One row is one left record that one task has matched.
CREATE TEMPORARY TABLE join_met (id BIGINT) ${hivevar:hj_rows};

WITH left_rows AS (
    SELECT
        id,
        ${hivevar:left_keys},
        ${hivevar:left_line} AS line
    FROM join_left
),

right_rows AS (
    SELECT
        ${hivevar:right_keys},
        ${hivevar:right_line} AS line,
        ${hivevar:right_keys_as_left_line} AS as_left_line
    FROM join_right
),

joined AS (
    SELECT /*+ MAPJOIN(left_rows) */
        ${hivevar:right_key_columns},
        left_rows.id,
        left_rows.line AS left_line,
        right_rows.line AS right_line,
        right_rows.as_left_line,
        hj_again(left_rows.id) AS again
    FROM right_rows
    LEFT JOIN left_rows ON ${hivevar:condition}
)

FROM joined
INSERT INTO join_result
    SELECT COALESCE(left_line, as_left_line)${hivevar:right_part}
    WHERE id IS NOT NULL OR ${hivevar:keeps_unmatched_right}
INSERT INTO join_account
    SELECT
        'right',
        IF(id IS NULL, 'added', 'extra'),
        ${hivevar:key},
        1
    WHERE again OR (id IS NULL AND ${hivevar:keeps_unmatched_right})
INSERT INTO join_met
    SELECT id
    WHERE NOT again;

-- A left record is unmatched if no task met it, and each further task that did gave an extra row.
WITH left_rows AS (
    SELECT
        id,
        ${hivevar:left_keys}
    FROM join_left
),

met AS (
    SELECT
        id,
        COUNT(*) AS tasks
    FROM join_met
    GROUP BY id
)

INSERT INTO join_account
SELECT
    'right',
    IF(met.tasks IS NULL, 'unmatched', 'extra'),
    ${hivevar:key},
    COALESCE(met.tasks - 1, 1)
FROM left_rows
LEFT JOIN met ON left_rows.id = met.id
WHERE met.tasks IS NULL OR met.tasks > 1;

SELECT * FROM join_result;
