CREATE EXTERNAL TABLE family (child STRING, parent STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/family';

INSERT OVERWRITE DIRECTORY '${result}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT own.child, parents.parent
FROM family own
JOIN family parents ON parents.child = own.parent;
