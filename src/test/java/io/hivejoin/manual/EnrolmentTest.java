package io.hivejoin.manual;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class EnrolmentTest {
  @Test
  void courseIsMapJoined(TestHive hive) {
    hive.table("student", "name|course INT\nAnn|1\nBob|2")
        .table("course", "id INT|title\n1|Math")
        .set("title", "Math")
        .run("SELECT name FROM student JOIN course ON course = id WHERE title = '${title}'")
        .assertRows("name\nAnn")
        .assertUnmatched("course", 1)
        .assertMapJoined("course");
  }
}
