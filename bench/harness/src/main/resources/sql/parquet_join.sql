source sql_join;
