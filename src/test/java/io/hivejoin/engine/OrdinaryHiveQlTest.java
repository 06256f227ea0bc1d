package io.hivejoin.engine;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Embedded Hive leaves out jars and poses as an LLAP daemon. Users' HiveQL must not notice. */
@ExtendWith(HiveExtension.class)
class OrdinaryHiveQlTest {
  @BeforeEach
  void makeTable(TestHive hive) {
    hive.table(
        "sale",
        "who|amount DECIMAL(5,2)|moment TIMESTAMP\nann|1.50|2024-03-01 08:00:00\nbob|2.25|2024-03-02 09:30:00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "ORC", "PARQUET", "SEQUENCEFILE", "AVRO", "JSONFILE"})
  void storedFormatsAreWrittenAndRead(String format, TestHive hive) {
    hive.run(
            "CREATE TABLE copy STORED AS "
                + format
                + " AS SELECT who, amount FROM sale; SELECT SUM(amount) AS total FROM copy")
        .assertRows("total\n3.75");
  }

  @Test
  void builtInFunctionsSurviveTheWayToATask(TestHive hive) {
    hive.run(
            """
        SELECT
            DATE_FORMAT(moment + INTERVAL '1' DAY, 'dd MMM') AS a,
            FROM_UNIXTIME(UNIX_TIMESTAMP(moment, 'yyyy-MM-dd HH:mm:ss'), 'HH') AS b,
            REGEXP_EXTRACT(who, '(n+)', 1) AS c,
            FORMAT_NUMBER(amount * 1000, 1) AS d,
            REFLECT('java.lang.String', 'valueOf', who) AS e,
            GET_JSON_OBJECT(CONCAT('{"a":"', who, '"}'), '$.a') AS f,
            RANK() OVER (ORDER BY amount DESC) AS g,
            SUBSTR(MD5(who), 1, 0) IS NULL AS h,
            DECODE(ENCODE(who, 'UTF-16'), 'UTF-16') AS i,
            TO_DATE(FROM_UTC_TIMESTAMP(moment, 'Asia/Shanghai')) AS j
        FROM sale WHERE who RLIKE '^a' AND moment > TIMESTAMP '2024-01-01 00:00:00'""")
        .assertRows("a|b|c|d|e|f|g|h|i|j\n02 Mar|08|nn|1,500.0|ann|ann|1|false|ann|2024-03-01");
  }

  @Test
  void subqueriesAndSetOperationsWork(TestHive hive) {
    hive.run("SELECT who FROM sale WHERE amount > (SELECT AVG(amount) FROM sale)")
        .assertRows("who\nbob");
    hive.run("SELECT who FROM sale EXCEPT SELECT 'ann'").assertRows("who\nbob");
    hive.run(
            "SELECT who FROM sale a WHERE NOT EXISTS (SELECT 1 FROM sale b WHERE b.amount > a.amount)")
        .assertRows("who\nbob");
  }

  @Test
  void viewsPartitionsAndStatisticsWork(TestHive hive) {
    hive.run(
            """
        CREATE TABLE parted (amount DECIMAL(5,2)) PARTITIONED BY (who STRING);
        INSERT INTO parted SELECT amount, who FROM sale;
        INSERT INTO parted VALUES (4, 'cy');
        ANALYZE TABLE parted COMPUTE STATISTICS FOR COLUMNS;
        CREATE VIEW dear AS SELECT who FROM parted WHERE amount > 2;
        SELECT * FROM dear WHERE who <> 'ann'""")
        .assertRows("who\nbob\ncy");
  }
}
