-- From all pairs up to `known` generations apart, makes all pairs up to `reach` apart, which is at
-- most twice as far. The shortest path of each new pair passes someone just `known` generations up.
-- `beyond` holds the pairs that go on from there: the same ones, or for --of all links.

CREATE TEMPORARY TABLE ${hivevar:pairs}_${hivevar:reach} (
    descendant STRING,
    ancestor STRING,
    generation INT
) ${hivevar:hj_rows};

WITH paths AS (
    SELECT
        descendant,
        ancestor,
        generation
    FROM ${hivevar:pairs}_${hivevar:known}
    UNION ALL
    SELECT
        frontier.descendant,
        beyond.ancestor,
        frontier.generation + beyond.generation AS generation
    FROM ${hivevar:pairs}_${hivevar:known} frontier
    JOIN ${hivevar:beyond} beyond ON frontier.ancestor = beyond.descendant
    WHERE frontier.generation = ${hivevar:known}
        AND beyond.generation <= ${hivevar:reach} - ${hivevar:known}
),

shortest AS (
    SELECT
        descendant,
        ancestor,
        MIN(generation) AS generation
    FROM paths
    GROUP BY descendant, ancestor
)

FROM shortest
INSERT INTO ${hivevar:pairs}_${hivevar:reach}
    SELECT
        descendant,
        ancestor,
        generation
INSERT INTO ancestors_account
    SELECT
        'generations',
        'added',
        -- The runner goes on while there are pairs at the furthest distance.
        IF(generation = ${hivevar:reach}, '${hivevar:reach}', NULL),
        1
    WHERE generation > ${hivevar:known};
