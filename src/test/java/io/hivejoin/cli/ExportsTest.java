package io.hivejoin.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Files as other programs write them. */
class ExportsTest extends CommandLineTest {
  private static final String ALL = "1|Ann|Oslo; 2|Bob|Rome; 3|Cy|Bern";

  private Outcome join(String left, String right, String options) {
    write("left.csv", left);
    write("right.csv", right);
    return run("join @left.csv @right.csv " + options);
  }

  private Outcome people(String left, String options) {
    return join(left, "id,city\n1,Oslo\n2,Rome\n3,Bern\n", "--on id --how left " + options);
  }

  @Test
  void repeatedHeaderIsSkippedAndShown() {
    people("id,name\n1,Ann\nid,name\n2,Bob\n3,Cy\n", "")
        .hasRows(ALL)
        .says("3 records read, 2 skipped", "1 repeated header skipped", "left.csv:3");
  }

  @Test
  void drawnTablesGiveTheirCells() {
    join(
            " id | name \n----+------\n  1 | Ann\n  2 | Bob\n  3 | Cy\n(3 rows)\n\n",
            "+----+------+\n| id | city |\n+----+------+\n|  1 | Oslo |\n|  2 | Rome |\n|  3 | Bern |\n+----+------+\n",
            "--on id")
        .hasRows(ALL)
        .says("1 row count skipped", "left.csv:6", "2 rules skipped", "right.csv:7");
  }

  @Test
  void separatorLineAndCommentsAreSkipped() {
    join(
            "sep=~\n\"id\"~\"name\"\n\"1\"~\"Ann\"\n",
            "##note=<n=1,kind=x>\n".repeat(60) + "city\tid\nOslo\t1\n",
            "--on id")
        .hasRows("1|Ann|Oslo")
        .says("'sep=~'", "1 record read, 61 skipped", "30 more lines");
    grandparents("# A toy graph\n# Nodes: 3 Edges: 2\n# From To\n1 2\n2 3\n")
        .hasRows("1|3")
        .says("'# From To'");
  }

  @Test
  void headerMayLackNames() {
    people("\"id\" \"name\"\n\"1\" 3 \"Cy\"\n\"2\" 1 \"Ann\"\n", "")
        .hasHeader("c1|id|name|city")
        .hasRows("1|3|Cy|Bern; 2|1|Ann|Oslo");
    for (String key : List.of("id", "1 --header")) {
      join("id,name,,\n1,Ann,5,6\n2,Bob,7,8\n", "id,city\n1,Oslo\n2,Rome\n", "--on " + key)
          .hasRows("1|Ann|5|6|Oslo; 2|Bob|7|8|Rome");
    }
  }

  @Test
  void nameIsFoundBelowItsTwinAndWithoutInvisibleCharacters() {
    join("ID\nid;name\n1;Ann\n2;Bob\n", "city,\u200Bid\nOslo,1\n", "--on id")
        .hasRows("1|Ann|Oslo")
        .says("city,\\u200bid");
    logins("1,0,20240101\n", "1,Ann,X\n", "sex,name\n0,F\n").hasRows("Ann|F|1");
  }

  @Test
  void keysThatOnlyLookAlikeAreNearMisses() {
    join(
            "name,n\nZoe\u0308,1\nAnn,2\nB\u00ADob,3\n",
            "name,m\nZo\u00EB,5\nAnn,6\nBob,7\n",
            "--on name")
        .hasRows("Ann|2|6")
        .says("near miss", "normal form", "invisible characters");
  }

  @Test
  void listOfNamesIsOneColumn() {
    join(
            "Oslo,1\nNew York,2\nSan Jose,3\nBern,4\n",
            "Oslo\nNew York\nSan Jose\n",
            "--on 1 --how semi")
        .hasRows("Oslo|1; New York|2; San Jose|3");
  }

  @Test
  void positionMustMeanOneColumn() {
    join("id,1,2\n1,2,9\n", "id,city\n1,Oslo\n", "--on 1 --header").fails(2, "position");
    write("in/jan.csv", "id,sum\n1,10\n");
    write("in/feb.csv", "cust_id,sum\n2,30\n");
    run("join @in @right.csv --on 1 --header --columns left=2")
        .fails(3, "'cust_id' in", "feb.csv", "'id' in");
  }

  @Test
  void quotesThatMayMeanTwoThingsNeedTheOption() {
    String tale = "id\tname\n1\t\"Tall tale\n2\tPlain\n3\tThe single 12\"\n";
    people(tale, "").fails(3, "left.csv:2", "--quotes none");
    people(tale, "--quotes none")
        .hasRows("1|\"\"\"Tall tale\"|Oslo; 2|Plain|Rome; 3|\"The single 12\"\"\"|Bern");
    String escaped = "\"id\",\"name\"\n\"1\",\"Ann \\\"Red\\\" Li\"\n";
    people(escaped, "").fails(3, "left.csv:2", "--quotes backslash");
    people(escaped, "--quotes left=backslash").hasRows("1|\"Ann \"\"Red\"\" Li\"|Oslo");
  }

  @Test
  void shortRecordIsBadUnlessPadded() {
    String cut = "id,name,age\n1,Ann,30\n2,Bob,41\n3,C";
    people(cut, "").fails(3, "left.csv:4", "--pad");
    people(cut, "--pad")
        .hasRows("1|Ann|30|Oslo; 2|Bob|41|Rome; 3|C||Bern")
        .says("1 short record padded", "left.csv:4");
    people("id,name,sum\n1,Ann,4\n2,Bob,7\n\nTotal,11\n", "").fails(3, "left.csv:5", "--rejects");
  }

  @Test
  void wordsForNullMatchNothing() {
    join("1,Ann,7\n2,Bob,null\n3,Cy,8\n", "7,Wu\nnull,Li\n8,Ng\n", "--on 3=1")
        .hasRows("1|Ann|7|Wu; 3|Cy|8|Ng");
    grandparents("ann,bob\nbob,unknown\ncy,ann\n", "--null", "unknown").hasRows("cy|bob");
  }

  @Test
  void foldersAreColumns() {
    write("sales/region=north/p.csv", "id,n\n1,10\n");
    write("sales/region=south/p.csv", "id,n\n1,30\n");
    write("r.csv", "region,boss\nnorth,Ann\nsouth,Bob\n");
    run("join @sales @r.csv --on region")
        .hasHeader("id|n|region|boss")
        .hasRows("1|10|north|Ann; 1|30|south|Bob");
  }

  @Test
  void partsOfAJobAreDecompressedAndAnArchiveIsNamed() throws IOException {
    write(
        "out/part-00000.zst",
        HexFormat.of().parseHex("28b52ffd04584100006109620a6209630aae2da486"));
    write("out/000000_0.lz4", HexFormat.of().parseHex("0000000800000009807809790a79097a0a"));
    run("grandparents --family @out").hasRows("a|c; x|z");

    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      zip.putNextEntry(new ZipEntry("family.txt"));
    }
    grandparents(archive.toByteArray()).fails(3, "zip archive");
  }
}
