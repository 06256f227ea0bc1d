CREATE VIEW shipments AS FROM read_csv(
  '${data}/shipments/*', delim = '\t', header = false, auto_detect = false,
  columns = {order_id: 'VARCHAR', recipient: 'VARCHAR', shipped_on: 'VARCHAR'});

CREATE VIEW payments AS FROM read_csv(
  '${data}/payments/*', delim = '\t', header = false, auto_detect = false,
  columns = {order_id: 'VARCHAR', amount: 'VARCHAR'});
