-- Finds each person's ancestors, by a self-join to any depth.
--
-- One result row is one pair with its shortest distance; a parent is 1. A person on a cycle is
-- their own ancestor.
--
-- @input family  Links: child, parent. Or a pedigree: id, father, mother.
-- @step both parents
-- @step empty name
-- @step repeated link
-- @step other people
-- @step generations
--
-- This script makes the first generation. The runner then repeats step.hql.

CREATE TEMPORARY EXTERNAL TABLE ancestors_family ${hivevar:hj_records}
LOCATION '${hivevar:family}'
TBLPROPERTIES (
    'hivejoin.columns' = 'child|child_name|child_id|kid|孩子|子女|子|儿女,
                          parent|parent_name|parent_id|parents|父母|家长|父|双亲',
    'hivejoin.keys' = 'child, parent',
    'hivejoin.header' = 'guess'
);

CREATE TEMPORARY TABLE ancestors_1 (
    descendant STRING,
    ancestor STRING,
    generation INT
) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE ancestors_account ${hivevar:hj_account};

WITH link AS (
    SELECT
        child,
        parent,
        child IS NOT NULL AND parent IS NOT NULL AS whole,
        COUNT(*) AS copies
    FROM (
        SELECT
            hj_field(record, layout, 1) AS child,
            hj_field(record, layout, 2) AS parent
        FROM ancestors_family
    ) listed
    GROUP BY child, parent
)

FROM link
INSERT INTO ancestors_1
    SELECT
        child,
        parent,
        1
    WHERE whole
INSERT INTO ancestors_account
    SELECT
        IF(whole, 'repeated link', 'empty name'),
        IF(whole, 'merged', 'filtered'),
        child,
        IF(whole, copies - 1, copies)
    WHERE copies > 1 OR NOT whole;

SELECT * FROM ancestors_1;
