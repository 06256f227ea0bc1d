CREATE VIEW student AS FROM read_csv(
  '${data}/student/*', delim = '\t', header = false, auto_detect = false,
  columns = {name: 'VARCHAR', course_id: 'VARCHAR'});

CREATE VIEW teacher AS FROM read_csv(
  '${data}/teacher/*', delim = '\t', header = false, auto_detect = false,
  columns = {course_id: 'VARCHAR', name: 'VARCHAR'});

COPY (
  SELECT s.name AS student, t.name AS teacher
  FROM student s
  JOIN teacher t ON t.course_id = s.course_id
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
