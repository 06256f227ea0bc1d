source tables/family;

COPY (
  SELECT own.child, parents.parent
  FROM family own
  JOIN family parents ON parents.child = own.parent
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
