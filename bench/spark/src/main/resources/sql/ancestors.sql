source tables/family;

-- Spark 4.0 has no recursive query.
CACHE LAZY TABLE g1 AS SELECT DISTINCT child, parent FROM family;

CACHE LAZY TABLE g2 AS
SELECT DISTINCT g.child, l.parent FROM g1 g JOIN g1 l ON l.child = g.parent;

CACHE LAZY TABLE g3 AS
SELECT DISTINCT g.child, l.parent FROM g2 g JOIN g1 l ON l.child = g.parent;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT child, parent, MIN(generation) AS generation
FROM (
  SELECT *, 1 AS generation FROM g1
  UNION ALL SELECT *, 2 FROM g2
  UNION ALL SELECT *, 3 FROM g3
  UNION ALL SELECT g.child, l.parent, 4 FROM g3 g JOIN g1 l ON l.child = g.parent
)
GROUP BY child, parent;
