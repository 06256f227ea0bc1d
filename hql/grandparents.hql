-- Finds each child's grandparents, by a self-join.
--
-- One result row is one path from a child through a parent to a grandparent. A record with an
-- empty child or parent links nobody.
--
-- @input family   Links: child, parent. Or a pedigree: id, father, mother.
-- @flag distinct  One row for each pair, however many paths there are.
-- @step empty name
--
--   ./run.sh beeline -f hql/grandparents.hql --hivevar family=$PWD/data/grandparents/family

CREATE TEMPORARY EXTERNAL TABLE grandparents_family ${hivevar:hj_records}
LOCATION '${hivevar:family}'
TBLPROPERTIES (
    'hivejoin.columns' = 'child|child_name|child_id|kid|孩子|子女|子|儿女,
                          parent|parent_name|parent_id|parents|父母|家长|父|双亲',
    'hivejoin.keys' = 'child, parent',
    'hivejoin.header' = 'guess'
);

-- @if distinct  SELECT DISTINCT * FROM hj_result
WITH link AS (
    SELECT hj_field(record, layout, 1) AS child_name, hj_field(record, layout, 2) AS parent_name
    FROM grandparents_family
)
SELECT /*+ MAPJOIN(parent) */ child.child_name AS grandchild, parent.parent_name AS grandparent
FROM link child
JOIN link parent ON child.parent_name = parent.child_name AND parent.parent_name IS NOT NULL
WHERE child.child_name IS NOT NULL AND child.parent_name IS NOT NULL;
