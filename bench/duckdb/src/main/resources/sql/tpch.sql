CREATE VIEW ${table} AS FROM read_csv(
  '${data}/${table}/*', delim = '|', header = false, auto_detect = false, columns = ${struct});

COPY (
  ${query}
) TO '${result}/${name}' (FORMAT csv, DELIMITER '\t', HEADER false);
