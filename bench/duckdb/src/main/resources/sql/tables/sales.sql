CREATE VIEW sales AS FROM read_csv(
  '${data}/sales/*', header = true, auto_detect = false,
  columns = {id: 'INT', customer: 'INT', product: 'VARCHAR', amount: 'DECIMAL(5,2)', day: 'DATE'});

CREATE VIEW customers AS FROM read_csv(
  '${data}/customers/*', header = true, auto_detect = false,
  columns = {customer: 'INT', name: 'VARCHAR', region: 'VARCHAR'});
