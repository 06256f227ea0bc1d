SET hivevar:day=2024-03-01;
source hql/nightly.hql;
