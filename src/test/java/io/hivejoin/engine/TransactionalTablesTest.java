package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.verify.Account;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class TransactionalTablesTest {
  @Test
  void transactionsStartWithTheFirstTableThatNeedsThem(TestHive hive) {
    hive.run("CREATE TEMPORARY TABLE delivery (item INT, amount INT) ${hivevar:hj_rows}");
    hive.table("delivery", "item|amount\n1|5\n3|7\n|9");
    assertThat(hive.run("SET hive.support.concurrency").rows().toString()).contains("=false");
    Account account =
        hive.run(
                """
            CREATE TABLE stock (item INT, amount INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
            INSERT INTO stock VALUES (1, 10), (2, 20), (4, 40);
            UPDATE stock SET amount = 21 WHERE item = 2;
            DELETE FROM stock WHERE item = 4;
            MERGE INTO stock USING delivery d ON stock.item = d.item
            WHEN MATCHED THEN UPDATE SET amount = stock.amount + d.amount
            WHEN NOT MATCHED AND d.item IS NOT NULL THEN INSERT VALUES (d.item, d.amount);
            ALTER TABLE stock RENAME TO store;
            SELECT * FROM store""")
            .assertRows("item|amount\n1|15\n2|21\n3|7")
            .account();
    assertThat(account.notAccounted()).isEmpty();
    assertThat(account.steps())
        .singleElement()
        .extracting("name", "rows", "matched", "unmatched", "nullKeys")
        .containsExactly("stock", 3L, 1L, 2L, 1L);
    hive.run("TRUNCATE TABLE store; SELECT * FROM store").assertRows("item|amount");
  }

  @Test
  void scriptMayTurnThemOnItself(TestHive hive) {
    hive.run(
            """
        SET hive.support.concurrency=true;
        SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
        CREATE TRANSACTIONAL TABLE visit (who STRING) PARTITIONED BY (dt STRING) STORED AS ORC;
        INSERT INTO visit VALUES ('ann', 'mon'), ('bob', 'tue');
        ALTER TABLE visit DROP PARTITION (dt = 'mon');
        ALTER TABLE visit PARTITION (dt = 'tue') COMPACT 'major';
        SHOW COMPACTIONS;
        SHOW LOCKS;
        SHOW TRANSACTIONS;
        SELECT * FROM visit""")
        .assertRows("who|dt\nbob|tue");
  }
}
