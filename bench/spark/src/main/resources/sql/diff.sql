CREATE TEMPORARY VIEW old_export (
  id STRING, w1 STRING, w2 STRING, w3 STRING, w4 STRING, w5 STRING, w6 STRING,
  w7 STRING, w8 STRING, w9 STRING, n1 STRING, n2 STRING, n3 STRING, n4 STRING,
  n5 STRING, n6 STRING, n7 STRING, n8 STRING, n9 STRING, n10 STRING
)
USING csv OPTIONS (path '${data}/old', header 'true');

CREATE TEMPORARY VIEW new_export (
  id STRING, w1 STRING, w2 STRING, w3 STRING, w4 STRING, w5 STRING, w6 STRING,
  w7 STRING, w8 STRING, w9 STRING, n1 STRING, n2 STRING, n3 STRING, n4 STRING,
  n5 STRING, n6 STRING, n7 STRING, n8 STRING, n9 STRING, n10 STRING
)
USING csv OPTIONS (path '${data}/new', header 'true');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT change, id, name, was, now
FROM (
  SELECT
    CASE WHEN o.id IS NULL THEN 'added' WHEN n.id IS NULL THEN 'removed' ELSE 'changed' END AS change,
    COALESCE(o.id, n.id) AS id,
    FILTER(ARRAY(
      IF(o.w1 <> n.w1, NAMED_STRUCT('name', 'w1', 'was', o.w1, 'now', n.w1), NULL),
      IF(o.w2 <> n.w2, NAMED_STRUCT('name', 'w2', 'was', o.w2, 'now', n.w2), NULL),
      IF(o.w3 <> n.w3, NAMED_STRUCT('name', 'w3', 'was', o.w3, 'now', n.w3), NULL),
      IF(o.w4 <> n.w4, NAMED_STRUCT('name', 'w4', 'was', o.w4, 'now', n.w4), NULL),
      IF(o.w5 <> n.w5, NAMED_STRUCT('name', 'w5', 'was', o.w5, 'now', n.w5), NULL),
      IF(o.w6 <> n.w6, NAMED_STRUCT('name', 'w6', 'was', o.w6, 'now', n.w6), NULL),
      IF(o.w7 <> n.w7, NAMED_STRUCT('name', 'w7', 'was', o.w7, 'now', n.w7), NULL),
      IF(o.w8 <> n.w8, NAMED_STRUCT('name', 'w8', 'was', o.w8, 'now', n.w8), NULL),
      IF(o.w9 <> n.w9, NAMED_STRUCT('name', 'w9', 'was', o.w9, 'now', n.w9), NULL),
      IF(CAST(o.n1 AS DOUBLE) <> CAST(n.n1 AS DOUBLE), NAMED_STRUCT('name', 'n1', 'was', o.n1, 'now', n.n1), NULL),
      IF(CAST(o.n2 AS DOUBLE) <> CAST(n.n2 AS DOUBLE), NAMED_STRUCT('name', 'n2', 'was', o.n2, 'now', n.n2), NULL),
      IF(CAST(o.n3 AS DOUBLE) <> CAST(n.n3 AS DOUBLE), NAMED_STRUCT('name', 'n3', 'was', o.n3, 'now', n.n3), NULL),
      IF(CAST(o.n4 AS DOUBLE) <> CAST(n.n4 AS DOUBLE), NAMED_STRUCT('name', 'n4', 'was', o.n4, 'now', n.n4), NULL),
      IF(CAST(o.n5 AS DOUBLE) <> CAST(n.n5 AS DOUBLE), NAMED_STRUCT('name', 'n5', 'was', o.n5, 'now', n.n5), NULL),
      IF(CAST(o.n6 AS DOUBLE) <> CAST(n.n6 AS DOUBLE), NAMED_STRUCT('name', 'n6', 'was', o.n6, 'now', n.n6), NULL),
      IF(CAST(o.n7 AS DOUBLE) <> CAST(n.n7 AS DOUBLE), NAMED_STRUCT('name', 'n7', 'was', o.n7, 'now', n.n7), NULL),
      IF(CAST(o.n8 AS DOUBLE) <> CAST(n.n8 AS DOUBLE), NAMED_STRUCT('name', 'n8', 'was', o.n8, 'now', n.n8), NULL),
      IF(CAST(o.n9 AS DOUBLE) <> CAST(n.n9 AS DOUBLE), NAMED_STRUCT('name', 'n9', 'was', o.n9, 'now', n.n9), NULL),
      IF(CAST(o.n10 AS DOUBLE) <> CAST(n.n10 AS DOUBLE), NAMED_STRUCT('name', 'n10', 'was', o.n10, 'now', n.n10), NULL)
    ), cell -> cell IS NOT NULL) AS cells
  FROM old_export o
  FULL JOIN new_export n ON o.id = n.id
  WHERE o.id IS NULL OR n.id IS NULL
    OR o.w1 <> n.w1
    OR o.w2 <> n.w2
    OR o.w3 <> n.w3
    OR o.w4 <> n.w4
    OR o.w5 <> n.w5
    OR o.w6 <> n.w6
    OR o.w7 <> n.w7
    OR o.w8 <> n.w8
    OR o.w9 <> n.w9
    OR CAST(o.n1 AS DOUBLE) <> CAST(n.n1 AS DOUBLE)
    OR CAST(o.n2 AS DOUBLE) <> CAST(n.n2 AS DOUBLE)
    OR CAST(o.n3 AS DOUBLE) <> CAST(n.n3 AS DOUBLE)
    OR CAST(o.n4 AS DOUBLE) <> CAST(n.n4 AS DOUBLE)
    OR CAST(o.n5 AS DOUBLE) <> CAST(n.n5 AS DOUBLE)
    OR CAST(o.n6 AS DOUBLE) <> CAST(n.n6 AS DOUBLE)
    OR CAST(o.n7 AS DOUBLE) <> CAST(n.n7 AS DOUBLE)
    OR CAST(o.n8 AS DOUBLE) <> CAST(n.n8 AS DOUBLE)
    OR CAST(o.n9 AS DOUBLE) <> CAST(n.n9 AS DOUBLE)
    OR CAST(o.n10 AS DOUBLE) <> CAST(n.n10 AS DOUBLE)
) pairs
LATERAL VIEW OUTER INLINE(cells) changed AS name, was, now;
