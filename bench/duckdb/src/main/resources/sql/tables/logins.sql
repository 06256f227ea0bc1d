CREATE VIEW login AS FROM read_csv(
  '${data}/login/*', delim = '\t', header = false, auto_detect = false,
  columns = {user_id: 'VARCHAR', sex_id: 'VARCHAR', login_date: 'VARCHAR'});

CREATE VIEW users AS FROM read_csv(
  '${data}/user/*', delim = '\t', header = false, auto_detect = false,
  columns = {user_id: 'VARCHAR', name: 'VARCHAR', province: 'VARCHAR'});

CREATE VIEW sex AS FROM read_csv(
  '${data}/sex/*', delim = '\t', header = false, auto_detect = false,
  columns = {sex_id: 'VARCHAR', name: 'VARCHAR'});
