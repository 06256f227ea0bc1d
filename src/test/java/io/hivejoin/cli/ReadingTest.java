package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends CommandLineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "child,parent\r\nann, bob\r\nbob,cy",
        "child        parent\nann        bob\n\nbob   cy  \n",
        "\uFEFFbob\tcy\nann\tbob\n",
        "child\tparent\rann\tbob\rbob\tcy\r",
        "Family list 2024\n\nParent;Child\nbob;ann\ncy;bob\n",
        "ann\u0001bob\nbob\u0001cy\n",
        "\"孩子\"|\"父母\"|\n\"ann\"|\"bob\"|\n||\n\"bob\"|\"cy\"|\n"
      })
  void layoutIsFoundFromTheFile(String family) {
    grandparents(family).hasRows("ann|cy");
  }

  @Test
  void separatorMayBeNamed() {
    grandparents("ann||bob\nbob||cy\n", "--separator", "||").hasRows("ann|cy");
  }

  @Test
  void encodingComesFromTheMarkOrTheOptionAndIsNeverGuessed() {
    byte[] gbk = "甲\t乙\n乙\t丙\n".getBytes(Charset.forName("GBK"));
    grandparents("zoé\tbob\r\nbob\tcy\r\n".getBytes(UTF_16)).hasRows("zoé|cy");
    grandparents(gbk, "--encoding", "family=GBK").hasRows("甲|丙");
    grandparents(gbk).fails(3, "family.txt:1", "--encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,\\N\nN,b\n\\N,c\nd,\n,e\n", ""})
  void nullsAndEmptyFilesMatchNothing(String family) {
    grandparents(family).hasRows("");
  }

  @Test
  void badRecordStopsTheRunWithItsPlaceAndARemedy() {
    grandparents(CHAIN + "dee\neve\tbob\n")
        .fails(
            3,
            "family.txt:3: expected 2 fields (child, parent), found 1",
            "record: dee",
            "tab-separated",
            "--rejects");
    grandparents("ann,bob\nbob,cy\nLi, Dee,bob\neve,bob\n").fails(3, "family.txt:3", "quotes");
  }

  @Test
  void rejectsAreKeptWithTheirLines() {
    grandparents(CHAIN + "dee\neve\tbob\n", "--rejects", "@rejects.tsv")
        .hasRows("ann|cy; eve|cy")
        .says("1 rejected");
    assertThat(read("rejects.tsv")).containsPattern("family.txt\t3\texpected 2.*\tdee\n");
  }

  @Test
  void unclearColumnsMustBeChosen() {
    String wide = "ann,clerk,bob\nbob,lead,cy\n";
    grandparents("parent,offspring_x\nbob,ann\ncy,bob\n").fails(3, "--columns");
    grandparents(wide).fails(3, "--columns");
    grandparents(wide, "--columns", "family=1,3").hasRows("ann|cy");
  }

  @Test
  void dataThatLooksLikeAHeaderStaysData() {
    grandparents("child\tperson\nperson\tbeing\nbaby\tchild\n").hasRows("child|being; baby|person");
    grandparents("child\tparent\nparent\tcy\n", "--no-header").hasRows("child|cy");
    logins("1\tU\t20240101\n", "1\tAnn\tX\n", "U\tunknown\n0\tF\n1\tM\n").hasRows("Ann|unknown|1");
  }

  @Test
  void guessedHeaderNeverCostsARow() {
    String student = "Ann,CS\nBob,7\nCy,8\n";
    String teacher = "7,Li\nCS,Wu\n8,Ng\n";
    teachers(student, teacher).fails(3, "teacher.txt:2: 'CS'", "--no-header student");
    teachers(student, teacher, "--no-header", "student").hasRows("Ann|Wu; Bob|Li; Cy|Ng");
    grandparents("ann,bob\n1,2\nbob,1\n").fails(3, "family.txt:3: 'bob'");
    write("in/a.txt", "ann,bob\n1,2\n");
    write("in/b.txt", "bob,cy\n3,4\n");
    run("grandparents --family @in").fails(3, "a.txt: 'ann,bob'", "b.txt");
  }

  @Test
  void unknownHeaderIsGuessedWithAWarningButNotUnderStrict() {
    String student = "pupil,lesson\nann,7\nbob,8\n";
    teachers(student, "lesson,tutor\n7,Wu\n8,Li\n").hasRows("ann|Wu; bob|Li").says("for a header");
    teachers(student, "7,Wu\n8,Li\n", "--strict").fails(1, "--header");
  }

  @Test
  void blanksSeparateWhereTheKeySettlesIt() {
    teachers("Ann Mae Li 7\nBo 8\n", "7 Dr Wu\n8 Li\n").hasRows("Ann Mae Li|Dr Wu; Bo|Li");
    teachers("安 \u3000\u30007\n博\u30008\n", "7\u3000吴\n8  \u3000李\n").hasRows("安|吴; 博|李");
    logins("1 0 20240101\n", "1 Ann New York\n2 Bo Rome\n3 Cy Oslo\n", "0 F\n")
        .fails(3, "user.txt:1");
  }

  @Test
  void quotesFollowRfc4180() {
    assertThat(
            teachers(
                    "\"Li, Ann\",7\n\"say \"\"hi\"\"\",7\n\"two\nlines\",7\ncorp\\ann,7\n",
                    "7,Wu\n",
                    "--sort")
                .succeeds()
                .out())
        .isEqualTo(
            "student\tteacher\nLi, Ann\tWu\ncorp\\ann\tWu\n\"say \"\"hi\"\"\"\tWu\n\"two\nlines\"\tWu\n");
    teachers("Al 6'2\"\t7\na\u0001b\t7\nc\t7\n", "7\tWu\n")
        .hasRows("\"Al 6'2\"\"\"|Wu; a\u0001b|Wu; c|Wu");
  }

  @Test
  void datesAreReadUnlessAmbiguous() {
    String ambiguous = "1,0,03/04/2024\n";
    logins(
            "1,0,2024-03-01\n1,0,2024/3/2\n1,0,20240303\n1,0,2024年3月4日\n1,0,2024-04-01 08:30:00\n",
            "1,Ann,X\n",
            "0,F\n",
            "--to",
            "2024-03-31")
        .hasRows("Ann|F|4");
    logins(ambiguous, "1,Ann,X\n", "0,F\n", "--to", "2024-03-31")
        .fails(3, "login.txt:1", "03/04/2024", "--date-format");
    logins(ambiguous, "1,Ann,X\n", "0,F\n", "--to", "2024-03-31", "--date-format", "MM/dd/yyyy")
        .hasRows("Ann|F|1");
  }

  @Test
  void eachFileOfAFolderHasItsOwnLayout() throws IOException {
    ByteArrayOutputStream bzip2 = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(bzip2)) {
      out.write("dee;ann\n".getBytes(UTF_8));
    }
    write("in/1.csv", "parent,child\nbob,ann\n");
    write("in/2.gz", gzip("bob\tcy\n"));
    write("in/3.txt", "");
    write("in/more/4.bz2", bzip2.toByteArray());
    write("in/_SUCCESS", "not data");
    write("in/.hidden", "not data");
    run("grandparents --family @in").hasRows("ann|cy; dee|bob");
  }

  @Test
  void anyPathIsText() {
    String name = "my data,v2 (甲) [1] 50% it's ${x} a:b*/_family.txt";
    write(name, CHAIN);
    run("grandparents --family", "@" + name).hasRows("ann|cy");
  }

  @Test
  void missingOrCutOffFileIsBadInput() throws IOException {
    byte[] whole = gzip(lines(50_000, person -> "p" + person + "\tp" + (person + 1)));
    write("f.gz", Arrays.copyOf(whole, whole.length - 200));
    run("grandparents --family @f.gz").fails(3, "f.gz", "cut off");
    run("grandparents --family @nowhere.txt").fails(3, "nowhere.txt: no such file");
  }

  @Test
  void limitsAreNamed() {
    grandparents(lines(2000, line -> "a\tb") + "c\t" + "x".repeat(17 << 20))
        .fails(3, "family.txt:2001", "16 MiB");
    grandparents("a,".repeat(5000) + "b\n").fails(3, "4,096");
  }

  @Test
  void lateQuotedLineBreakInASplitFileIsReadWhole() {
    String plain = lines(600_000, student -> "s" + student + ",x");
    assertThat(teachers(plain + "\"two\nlines,8\",7\n" + plain, "7,Wu\n8,Li\n").succeeds().out())
        .isEqualTo("student\tteacher\n\"two\nlines,8\"\tWu\n");
  }
}
