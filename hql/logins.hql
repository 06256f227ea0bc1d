-- Counts the logins of each user, by a map-side join with two lookups.
--
-- One result row is one user id and sex id, so namesakes stay apart. A login with an unknown user
-- or sex is in the account, not in the result.
--
-- @input login  Logins: user id, sex id, date.
-- @input user   Users: user id, name, province.
-- @input sex    Sexes: sex id, name.
-- @date from    Count only the logins on or after this date.
-- @date to      Count only the logins on or before this date.
-- @step date range
-- @join user    login.user_id = user.user_id
-- @join sex     login.sex_id = sex.sex_id
-- @step count
--
--   ./run.sh beeline -f hql/logins.hql --hivevar login=$PWD/data/logins/login \
--     --hivevar user=$PWD/data/logins/user --hivevar sex=$PWD/data/logins/sex

CREATE TEMPORARY EXTERNAL TABLE logins_login ${hivevar:hj_records}
LOCATION '${hivevar:login}'
TBLPROPERTIES (
    'hivejoin.columns' = 'user_id|uid|user|用户id|用户编号|用户,
                          sex_id|sex|gender|gender_id|性别id|性别编号|性别,
                          login_date|date|day|login_time|time|timestamp|登录日期|登录时间|日期|时间',
    'hivejoin.keys' = 'user_id, sex_id',
    'hivejoin.dates' = 'login_date',
    'hivejoin.dates.if' = '${hivevar:from}${hivevar:to}',
    'hivejoin.header' = 'guess',
    'hivejoin.fold' = 'true'
);

CREATE TEMPORARY EXTERNAL TABLE logins_user ${hivevar:hj_records}
LOCATION '${hivevar:user}'
TBLPROPERTIES (
    'hivejoin.columns' = 'user_id|id|uid|用户id|用户编号|编号,
                          user_name|name|姓名|用户名|用户姓名|名字,
                          province|省份|省',
    'hivejoin.keys' = 'user_id',
    'hivejoin.unused' = 'province'
);

CREATE TEMPORARY EXTERNAL TABLE logins_sex ${hivevar:hj_records}
LOCATION '${hivevar:sex}'
TBLPROPERTIES (
    'hivejoin.columns' = 'sex_id|id|gender_id|code|性别id|性别编号|编号,
                          sex_name|name|sex|gender|gender_name|性别|性别名称|名称',
    'hivejoin.keys' = 'sex_id'
);

-- Counting comes first: the joins then meet each user once, not each login.
-- @weight logins
WITH login AS (
    SELECT user_id, sex_id, in_range, SUM(copies) AS logins
    FROM (
        SELECT hj_field(record, layout, 1) AS user_id, hj_field(record, layout, 2) AS sex_id, copies,
            -- An option that is not given folds away, and then no date is read.
            (hj_option('${hivevar:from}') IS NULL
                OR hj_date(hj_field(record, layout, 3), layout) >= hj_date(hj_option('${hivevar:from}')))
            AND (hj_option('${hivevar:to}') IS NULL
                OR hj_date(hj_field(record, layout, 3), layout) <= hj_date(hj_option('${hivevar:to}'))) AS in_range
        FROM logins_login
    ) listed
    GROUP BY user_id, sex_id, in_range
),
-- A lookup row that repeats counts once. One id with two names is bad input.
`user` AS (
    SELECT id, MIN(name) AS name
    FROM (SELECT hj_field(record, layout, 1) AS id, hj_field(record, layout, 2) AS name, file FROM logins_user) listed
    WHERE id IS NOT NULL
    GROUP BY id
    HAVING hj_refuse(IF(MIN(name) = MAX(name), NULL,
        CONCAT(MIN(file), ': user id ', id, ' has two names: ', MIN(name), ' and ', MAX(name))))
),
sex AS (
    SELECT id, MIN(name) AS name
    FROM (SELECT hj_field(record, layout, 1) AS id, hj_field(record, layout, 2) AS name, file FROM logins_sex) listed
    WHERE id IS NOT NULL
    GROUP BY id
    HAVING hj_refuse(IF(MIN(name) = MAX(name), NULL,
        CONCAT(MIN(file), ': sex id ', id, ' has two names: ', MIN(name), ' and ', MAX(name))))
)
SELECT /*+ MAPJOIN(`user`, sex) */ `user`.name AS user_name, sex.name AS sex_name, login.logins AS login_count
FROM login
JOIN `user` ON login.user_id = `user`.id
JOIN sex ON login.sex_id = sex.id
WHERE login.in_range;
