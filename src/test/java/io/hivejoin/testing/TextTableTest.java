package io.hivejoin.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b DECIMAL(5,2)\n\"\",1.5\n,\n",
        "\uFEFFA;B decimal(5,2)\r\n\"\";1.5\r\n\r\n;\r\n",
        "\n  a  | b DECIMAL(5,2)\n  \"\" | 1.5\n  \\N |\n",
        "a\tb DECIMAL(5,2)\n\"\"\t1.5\n\t"
      })
  void oneTableMayBeTypedInManyWays(String text) {
    TextTable table = TextTable.parse(text);
    assertThat(table.names()).containsExactly("a", "b");
    assertThat(table.types()).containsExactly("string", "decimal(5,2)");
    assertThat(table.rows).containsExactly(Arrays.asList("", "1.5"), Arrays.asList(null, null));
  }

  @Test
  void whatIsNoTableIsRefused() {
    assertThatThrownBy(() -> TextTable.parse(" \n")).hasMessageContaining("header");
    assertThatThrownBy(() -> TextTable.parse("Title,\na,b")).hasMessageContaining("every column");
    assertThatThrownBy(() -> TextTable.parse("a,b\n1")).hasMessageContaining("does not fit");
    assertThatThrownBy(() -> TextTable.parse("a,b\n1,\"open\n2,\"x\""))
        .hasMessageContaining("quote");
  }
}
