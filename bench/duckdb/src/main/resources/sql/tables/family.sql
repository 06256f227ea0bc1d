CREATE VIEW family AS FROM read_csv(
  '${data}/family/*', delim = '\t', header = false, auto_detect = false,
  columns = {child: 'VARCHAR', parent: 'VARCHAR'});
