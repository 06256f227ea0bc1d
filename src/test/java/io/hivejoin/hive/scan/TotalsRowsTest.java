package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsRowsTest extends FilesTest {
  private static final ReadOptions SKIP = ReadOptions.NONE.totals("skip");

  private static TableSurvey survey(List<SourceFile> files, ReadOptions options) {
    return TableSurvey.of(files, options, Map.of(), CONF);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,item,n\n1,a,1200.50\n2,b,63.25\nTotal,,1263.75\n",
        "item,n\na,1\nb,2\n合计,3\n,\n\n",
        "item;n\na;1.200,50\nb;-0,25\nSUMME:;1.200,25",
        "item,n,mean\na,1,5\nb,NA,7\nGrand Total,1,6\n",
        "item,n\na,0.1\nb,0.2\ntotal,0.30000000000000004\n",
        "item,n\na,1.234\nb,1.234\nTotal,2.47\n",
        "item,n\na,1200.50\nb,63.25\nYhteensä,1263.75\n",
        "item,n,m\na,12,5\nb,13,6\n,25,11\n"
      })
  void totalsRowNeedsAWord(String text) {
    List<SourceFile> files = file(text);
    assertThatThrownBy(() -> survey(files, ReadOptions.NONE))
        .hasMessageContainingAll("f.csv:4: ", "--totals skip", "--totals keep");
    assertThat(survey(files, SKIP).records()).isEqualTo(2);
    assertThat(survey(files, ReadOptions.NONE.totals("keep")).records()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "firm,n\nShell,5\nBP,7\nTotal,9\n",
        "item,n\na,1\nb,2\n,3\n",
        "item,n\na,1000\nb,2000\nc,3000\n",
        "item,n\na,0\nb,0\nTotal,0\n",
        "item,n\na,1263.75\nb,0\nc,1263.75\n",
        "id,n\n7,1200.50\n8,63.25\n9,1263.75\n",
        "item,n\na,1\nTotal,1\nb,5\n"
      })
  void recordThatOnlyLooksAlikeStays(String text) {
    assertThat(survey(file(text), ReadOptions.NONE).records()).isEqualTo(3);
  }

  @Test
  void eachFileOfAFolderHasItsOwn() {
    file("a.csv", "id,n\n1,5\n2,6\nTotal,11\n".getBytes(UTF_8));
    List<SourceFile> files = file("b.csv", "id,n\n3,7\n".getBytes(UTF_8));
    assertThatThrownBy(() -> survey(files, ReadOptions.NONE.columns("id")))
        .hasMessageContaining("a.csv:4");
    assertThat(survey(files, SKIP).columns().get(0).type()).isEqualTo("BIGINT");
    assertThat(rows(files, new OpenLayoutFinder(List.of("id"), SKIP))).isEqualTo("1|5; 2|6; 3|7");
  }

  @Test
  void fileOfSeveralPartsIsSummedWhole() {
    List<SourceFile> files =
        file("note,n\n" + ("x".repeat(1000) + ",2\n").repeat(9000) + "Total,18000\n");
    assertThatThrownBy(() -> survey(files, ReadOptions.NONE)).hasMessageContaining("f.csv:9002");
    assertThat(survey(files, SKIP).records()).isEqualTo(9000);
  }

  @Test
  void subtotalsAreNotLeftBehind() {
    List<SourceFile> files = file("item,n\na,1\nSubtotal,1\nb,2\nSubtotal,2\nTotal,3\n");
    for (ReadOptions options : List.of(ReadOptions.NONE, SKIP)) {
      assertThatThrownBy(() -> survey(files, options)).hasMessageContaining("subtotals");
    }
  }
}
