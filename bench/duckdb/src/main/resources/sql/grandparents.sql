CREATE VIEW family AS FROM read_csv(
  '${data}/family/*', delim = '\t', header = false, auto_detect = false,
  columns = {child: 'VARCHAR', parent: 'VARCHAR'});

COPY (
  SELECT own.child, parents.parent
  FROM family own
  JOIN family parents ON parents.child = own.parent
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
