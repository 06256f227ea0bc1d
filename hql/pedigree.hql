-- Turns a pedigree into the links that grandparents and ancestors read: two for each person.
--
-- @input family  A pedigree: id, father, mother. A parent 0 is nobody.
--
-- The runner puts this script in place of their first statement, and gives the table of links its name.

CREATE TEMPORARY EXTERNAL TABLE pedigree ${hivevar:hj_records}
LOCATION '${hivevar:family}'
TBLPROPERTIES (
    'hivejoin.columns' = 'id|iid|individual|person|person_id|animal|child|child_id|name|编号|姓名,
                          father|father_id|dad|dad_id|pat|sire|sire_id|父亲,
                          mother|mother_id|mom|mom_id|mat|dam|dam_id|母亲',
    'hivejoin.keys' = 'id, father, mother'
);

CREATE TEMPORARY TABLE pedigree_links ${hivevar:hj_rows} AS
SELECT
    IF(hj_loose(hj_field(record, layout, 2)) = '0', hj_line(record, layout, '1,0'), hj_line(record, layout, '1,2')) AS record,
    'tab' AS layout
FROM pedigree
UNION ALL
SELECT
    IF(hj_loose(hj_field(record, layout, 3)) = '0', hj_line(record, layout, '1,0'), hj_line(record, layout, '1,3')) AS record,
    'tab' AS layout
FROM pedigree;

SELECT * FROM pedigree_links;
