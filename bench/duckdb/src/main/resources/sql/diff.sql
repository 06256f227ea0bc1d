CREATE VIEW old_export AS FROM read_csv(
  '${data}/old/*', header = true, all_varchar = true);

CREATE VIEW new_export AS FROM read_csv(
  '${data}/new/*', header = true, all_varchar = true);

COPY (
  WITH pairs AS MATERIALIZED (
    SELECT o.id AS old_id, n.id AS new_id,
      [o.w1, o.w2, o.w3, o.w4, o.w5, o.w6, o.w7, o.w8, o.w9, o.n1,
        o.n2, o.n3, o.n4, o.n5, o.n6, o.n7, o.n8, o.n9, o.n10] AS olds,
      [n.w1, n.w2, n.w3, n.w4, n.w5, n.w6, n.w7, n.w8, n.w9, n.n1,
        n.n2, n.n3, n.n4, n.n5, n.n6, n.n7, n.n8, n.n9, n.n10] AS news
    FROM old_export o
    FULL JOIN new_export n ON o.id = n.id
    WHERE o IS DISTINCT FROM n
  ),
  cells AS (
    SELECT old_id, UNNEST(olds) AS was, UNNEST(news) AS now, UNNEST([
        'w1', 'w2', 'w3', 'w4', 'w5', 'w6', 'w7', 'w8', 'w9', 'n1',
        'n2', 'n3', 'n4', 'n5', 'n6', 'n7', 'n8', 'n9', 'n10']) AS name
    FROM pairs
    WHERE old_id = new_id
  )
  SELECT 'changed', old_id, name, was, now
  FROM cells
  WHERE IF(name LIKE 'n%', TRY_CAST(was AS DOUBLE) <> TRY_CAST(now AS DOUBLE), was <> now)
  UNION ALL
  SELECT IF(old_id IS NULL, 'added', 'removed'), COALESCE(old_id, new_id), NULL, NULL, NULL
  FROM pairs
  WHERE old_id IS NULL OR new_id IS NULL
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
