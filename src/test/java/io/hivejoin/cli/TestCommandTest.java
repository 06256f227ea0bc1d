package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class TestCommandTest extends CommandLineTest {
  private static final String SOURCE = "source ${scripts}/report.hql;";

  @Test
  void eachFolderIsATest(@TempDir Path output) throws Exception {
    write("tables.hql", "CREATE DATABASE mart; CREATE TABLE mart.shop (id INT, town STRING)");
    write(
        "report.hql",
        "-- @check shop unique\nSELECT town FROM sale\nJOIN mart.shop ON sale.shop = shop.id;\nSET a=b;");
    for (String test : new String[] {"a-right", "b-wrong", "c-refused"}) {
      write("tests/" + test + "/given/sale.csv", "shop INT\n1\n7\n");
      write("tests/" + test + "/given/mart.shop.csv", "town,id\nOslo,1\n");
      write("tests/" + test + "/run.hql", SOURCE);
    }
    write("tests/a-right/expect/result.csv", "town\nOslo\n");
    write("tests/a-right/expect/mart.shop.csv", "id\n1\n");
    write("tests/b-wrong/expect/result.csv", "town\n<Bergen>\n");
    write("tests/b-wrong/expect/error.txt", "unique");
    write("tests/b-wrong/expect/absent.csv", "n\n");
    write("tests/c-refused/given/mart.shop.csv", "town,id\nOslo,1\nBergen,1\n");
    write("tests/c-refused/expect/error.txt", "unique\n");
    write("tests/d-misspelled/run.hql", "SELECT 1");
    write("tests/d-misspelled/expected/result.csv", "n\n2\n");
    write("tests/e-broken/run.hql", "\nSELECT nothing FROM mart.shop");

    Path xml = output.resolve("ci/tests.xml");
    Outcome outcome =
        run("test @tests --setup @tables.hql --hivevar scripts=@ --junit-xml", xml.toString());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err())
        .containsSubsequence(
            "ok     a-right",
            "FAILED b-wrong",
            "error.txt: no statement failed",
            "absent.csv: ",
            "missing     <Bergen>",
            "unexpected  Oslo",
            "ok     c-refused",
            "FAILED d-misspelled",
            "FAILED e-broken",
            "run.hql:2",
            "2 passed, 3 failed",
            "report.hql:3: join shop: no test gave it a NULL key");
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(suite.getElementsByTagName("testcase").getLength()).isEqualTo(5);
    assertThat(suite.getAttribute("failures")).isEqualTo("3");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent()).contains("<Bergen>");

    String one = "test @tests/a-right --setup @tables.hql --hivevar scripts=@";
    run(one).succeeds();
    assertThat(run(one + " --require-coverage").status()).isEqualTo(1);
  }

  @Test
  void folderWithoutTestsIsBadInput() {
    run("test @").fails(3, "holds no test");
    run("test @absent").fails(3, "absent");
  }
}
