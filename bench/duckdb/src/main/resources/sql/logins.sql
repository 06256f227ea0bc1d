source tables/logins;

COPY (
  SELECT u.name AS user_name, s.name AS sex_name, c.login_count
  FROM (SELECT user_id, sex_id, COUNT(*) AS login_count FROM login GROUP BY user_id, sex_id) c
  JOIN users u ON u.user_id = c.user_id
  JOIN sex s ON s.sex_id = c.sex_id
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
