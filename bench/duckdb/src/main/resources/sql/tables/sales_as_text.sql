CREATE VIEW sales AS FROM read_csv(
  '${data}/sales/*', header = true, auto_detect = false,
  columns = {id: 'VARCHAR', customer: 'VARCHAR', product: 'VARCHAR', amount: 'VARCHAR', day: 'VARCHAR'});

CREATE VIEW customers AS FROM read_csv(
  '${data}/customers/*', header = true, auto_detect = false,
  columns = {customer: 'VARCHAR', name: 'VARCHAR', region: 'VARCHAR'});
