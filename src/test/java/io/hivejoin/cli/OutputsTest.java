package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest extends CommandLineTest {
  @Test
  void sortOrdersTheRows() {
    assertThat(grandparents("zed\tbob\n" + CHAIN, "--sort").rows())
        .containsExactly("ann|cy", "zed|cy");
  }

  @Test
  void csvHasCommasAndReadsBackTheSame() {
    String family = "Li, Ann\tbob\n\" x \"\tbob\n\"\\N\"\tbob\nbob\tcy\n";
    assertThat(grandparents(family, "--sort", "-o", "@out.csv").succeeds().out()).isEmpty();
    assertThat(read("out.csv"))
        .isEqualTo("grandchild,grandparent\n\" x \",cy\n\"Li, Ann\",cy\n\"\\N\",cy\n");
    grandparents(family, "--expect", "@out.csv").succeeds();
  }

  @Test
  void terminalAlignsWideCharacters() {
    write("f", "张三丰张三丰\tb\nann\tb\nb\tc\n");
    assertThat(run(true, words("grandparents --family @f --sort")).succeeds().out())
        .isEqualTo(
            "grandchild    grandparent\n------------  -----------\nann           c\n张三丰张三丰  c\n");
  }

  @Test
  void onlyForceAndSuccessReplaceAFile() {
    write("out.tsv", "old\n");
    grandparents(CHAIN, "-o", "@out.tsv").fails(2, "--force");
    grandparents(CHAIN + "dee\n", "-o", "@out.tsv", "--force").fails(3);
    grandparents(CHAIN, "-o", "@out.tsv", "--force").succeeds();
    assertThat(read("out.tsv")).isEqualTo("grandchild\tgrandparent\nann\tcy\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-o", "--rejects"})
  void inputsAndFoldersAreNeverReplaced(String option) throws IOException {
    write("docs/thesis.txt", "keep\n");
    Files.createSymbolicLink(folder.resolve("link"), write("family.txt", CHAIN));
    grandparents(CHAIN, option, "@./family.txt", "--force").fails(2, "is an input");
    grandparents(CHAIN, option, "@link", "--force").fails(2, "is an input");
    grandparents(CHAIN, option, "@docs", "--force").fails(2, "is a folder");
  }

  @Test
  void runThatFailsWhileItPublishesLeavesNoReportThatSaysPassed() {
    Path report = write("report.json", "{\"passed\": true}");
    grandparents(CHAIN, "-o", "/dev/full", "--report", "@report.json", "--force").fails(4);
    assertThat(report).doesNotExist();
  }

  @Test
  void outputThatCannotBeWrittenIsNamed() {
    grandparents(CHAIN, "-o", "@missing/out.tsv").fails(4, "out.tsv: cannot be written");
    grandparents(CHAIN, "-o", "/dev/full").fails(4, "No space left");
    grandparents(CHAIN, "-o", "@same", "--rejects", "@same").fails(2, "two outputs");
  }
}
