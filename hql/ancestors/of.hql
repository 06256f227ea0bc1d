-- Starts from one person's parents, for --of. Each step then goes up by one generation.

CREATE TEMPORARY TABLE ancestors_of_1 (
    descendant STRING,
    ancestor STRING,
    generation INT
) ${hivevar:hj_rows};

FROM ancestors_1
INSERT INTO ancestors_of_1
    SELECT
        descendant,
        ancestor,
        generation
    WHERE descendant = '${hivevar:person}'
INSERT INTO ancestors_account
    SELECT
        'other people',
        'filtered',
        NULL,
        1
    WHERE descendant <> '${hivevar:person}';
