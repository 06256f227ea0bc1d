source tables/family;

COPY (
  WITH RECURSIVE link AS MATERIALIZED (SELECT DISTINCT child, parent FROM family),
  line AS (
    SELECT child, parent, 1 AS generation FROM link
    UNION
    SELECT line.child, link.parent, generation + 1
    FROM line JOIN link ON link.child = line.parent
    WHERE generation < 4
  )
  SELECT child, parent, MIN(generation) FROM line GROUP BY child, parent
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
