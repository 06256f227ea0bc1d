-- Streams the left side past the right one, which is held in memory if it fits and the kind of join
-- allows it. Every kind is an outer join and a filter, so that the account sees the unmatched rows.

WITH left_rows AS (
    SELECT
        id,
        ${hivevar:left_keys},
        ${hivevar:left_line} AS line
    FROM join_left
),

right_rows AS (
    SELECT ${hivevar:distinct}
        ${hivevar:right_keys},
        ${hivevar:right_line} AS line,
        ${hivevar:right_keys_as_left_line} AS as_left_line
    FROM join_right
),

joined AS (
    SELECT ${hivevar:hint}
        ${hivevar:left_key_columns},
        left_rows.line AS left_line,
        right_rows.line AS right_line,
        right_rows.as_left_line,
        left_rows.id IS NULL AS right_only,
        left_rows.id IS NOT NULL AND right_rows.key1 IS NOT NULL AS matched,
        hj_again(left_rows.id) AS again
    FROM left_rows
    ${hivevar:outer} JOIN right_rows ON ${hivevar:condition}
)

FROM joined
INSERT INTO join_result
    SELECT COALESCE(left_line, as_left_line)${hivevar:right_part}
    WHERE right_only OR IF(matched, ${hivevar:keeps_matched}, ${hivevar:keeps_unmatched_left})
INSERT INTO join_account
    SELECT
        'right',
        CASE
            WHEN right_only THEN 'added'
            WHEN again THEN 'extra'
            WHEN matched THEN 'filtered'
            ELSE IF(${hivevar:keeps_unmatched_left}, 'kept', 'unmatched')
        END,
        ${hivevar:key},
        1
    WHERE again OR NOT (matched AND ${hivevar:keeps_matched});

SELECT * FROM join_result;
