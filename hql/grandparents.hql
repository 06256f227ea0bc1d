-- Finds each child's grandparents, by a self-join.
--
-- One result row is one path from a child through a parent to a grandparent. A record with an
-- empty child or parent links nobody.
--
-- @input family   Links: child, parent.
-- @flag distinct  One row for each pair, however many paths there are.
-- @step empty name
-- @join parent    family.parent = family.child
--
--   ./run.sh beeline -f hql/grandparents.hql --hivevar family=$PWD/data/grandparents/family

-- The joins are in their best order, and the optimizer takes longer to start than a small job.
SET hive.cbo.enable=false;

CREATE TEMPORARY EXTERNAL TABLE grandparents_family ${hivevar:hj_records}
LOCATION '${hivevar:family}'
TBLPROPERTIES (
    'hivejoin.columns' = 'child|child_name|child_id|kid|孩子|子女|子|儿女,
                          parent|parent_name|parent_id|parents|父母|家长|父|双亲',
    'hivejoin.keys' = 'child, parent',
    'hivejoin.header' = 'guess'
);

-- Hive takes a temporary table for one row, and would hold it in memory whatever its size.
ALTER TABLE grandparents_family SET TBLPROPERTIES ('numRows' = '-1');

CREATE TEMPORARY TABLE grandparents_result (
    grandchild STRING,
    grandparent STRING
) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE grandparents_account ${hivevar:hj_account};

WITH link AS (
    SELECT
        id,
        hj_field(record, layout, 1) AS child,
        hj_field(record, layout, 2) AS parent
    FROM grandparents_family
),

elder AS (
    SELECT
        child,
        parent
    FROM link
    WHERE child IS NOT NULL AND parent IS NOT NULL
),

joined AS (
    SELECT /*+ MAPJOIN(elder) */
        link.child,
        link.parent,
        elder.parent AS grandparent,
        hj_again(link.id) AS again
    FROM link
    LEFT JOIN elder ON link.parent = elder.child
)

FROM joined
INSERT INTO grandparents_result
    SELECT
        child,
        grandparent
    WHERE child IS NOT NULL AND grandparent IS NOT NULL
INSERT INTO grandparents_account
    SELECT
        IF(child IS NULL OR parent IS NULL, 'empty name', 'parent'),
        CASE WHEN child IS NULL OR parent IS NULL THEN 'filtered' WHEN again THEN 'extra' ELSE 'unmatched' END,
        parent,
        1
    WHERE IF(again, child IS NOT NULL, child IS NULL OR grandparent IS NULL);

-- @if distinct  SELECT DISTINCT * FROM grandparents_result
SELECT * FROM grandparents_result;
