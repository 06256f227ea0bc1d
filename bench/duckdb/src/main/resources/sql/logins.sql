CREATE VIEW login AS FROM read_csv(
  '${data}/login/*', delim = '\t', header = false, auto_detect = false,
  columns = {user_id: 'VARCHAR', sex_id: 'VARCHAR', login_date: 'VARCHAR'});

CREATE VIEW users AS FROM read_csv(
  '${data}/user/*', delim = '\t', header = false, auto_detect = false,
  columns = {user_id: 'VARCHAR', name: 'VARCHAR', province: 'VARCHAR'});

CREATE VIEW sex AS FROM read_csv(
  '${data}/sex/*', delim = '\t', header = false, auto_detect = false,
  columns = {sex_id: 'VARCHAR', name: 'VARCHAR'});

COPY (
  SELECT u.name AS user_name, s.name AS sex_name, c.login_count
  FROM (SELECT user_id, sex_id, COUNT(*) AS login_count FROM login GROUP BY user_id, sex_id) c
  JOIN users u ON u.user_id = c.user_id
  JOIN sex s ON s.sex_id = c.sex_id
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
