package io.hivejoin.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowDigestTest {
  private final Path folder;

  RowDigestTest(@TempDir Path folder) {
    this.folder = folder;
  }

  @Test
  void ignoresOrderQuotingAndTheLastLineEnd() throws IOException {
    assertThat(digest("a\t27\" wide\nb\tc\n")).isEqualTo(digest("\"b\"\tc\na\t\"27\"\" wide\""));
  }

  @Test
  void noticesValuesThatMoved() throws IOException {
    assertThat(digest("a\t1\nb\t2\n")).isNotEqualTo(digest("a\t2\nb\t1\n"));
    assertThat(digest("ab\tc\n")).isNotEqualTo(digest("a\tbc\n"));
    assertThat(digest("a\tb\n")).isNotEqualTo(digest("\"a\tb\"\n"));
  }

  @Test
  void countsRepeatedRows() throws IOException {
    assertThat(digest("a\na\n")).isNotEqualTo(digest("b\nb\n"));
    assertThat(digest("a\na\n\"b\nc\"\n").rows()).isEqualTo(3);
  }

  @Test
  void partsInAFolderEqualOneFileWithAHeader() throws IOException {
    Path parts = Files.createDirectory(folder.resolve("parts"));
    Files.writeString(parts.resolve("part-0"), "a\n");
    Files.writeString(parts.resolve("part-1"), "b\n");
    Files.writeString(parts.resolve(".part-1.crc"), "checksum");
    Files.writeString(parts.resolve("_SUCCESS"), "marker");
    Path whole = Files.writeString(folder.resolve("whole"), "name\na\nb\n");

    assertThat(RowDigest.of(parts, false, true)).isEqualTo(RowDigest.of(whole, true, true));
  }

  @Test
  void noticesOrderWhenAsked() throws IOException {
    Path sorted = Files.writeString(folder.resolve("sorted"), "a\nb\n");
    Path swapped = Files.writeString(folder.resolve("swapped"), "b\na\n");

    assertThat(RowDigest.of(sorted, false, true)).isNotEqualTo(RowDigest.of(swapped, false, true));
  }

  @Test
  void smallTablesLoseTheirHeadersAndFurtherPlaces() throws IOException {
    Path tables =
        Files.writeString(folder.resolve("tables"), "a\tb\n x\t1.23456\n\nc\n\n\nd\n7\n1.5E1\n");

    assertThat(Results.roundedRows(tables, true)).containsExactly("x\t1.235", "7", "15.000");
  }

  private RowDigest digest(String text) throws IOException {
    return RowDigest.of(Files.writeString(folder.resolve("rows"), text), false, false);
  }
}
