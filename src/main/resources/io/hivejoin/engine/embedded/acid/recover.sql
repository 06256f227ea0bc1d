-- A killed process leaves its transaction open. Readers skip the files of an aborted one.
UPDATE txns SET txn_state = 'a' WHERE txn_state = 'o';
DELETE FROM hive_locks;
DELETE FROM materialization_rebuild_locks;
