package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AncestorsTest extends CommandLineTest {
  private Outcome ancestors(String family, String... options) {
    write("family", family);
    return run("ancestors --family @family", options);
  }

  @Test
  void eachPairHasItsShortestDistance() {
    ancestors("a\tb\nb\tc\nc\td\na\tc\na\tc\n")
        .hasHeader("descendant|ancestor|generation")
        .hasRows("a|b|1; b|c|1; c|d|1; a|c|1; a|d|2; b|d|2");
  }

  @Test
  void generationsBoundTheDepth() {
    ancestors("a\tb\nb\tc\nc\td\n", "--generations", "2")
        .hasRows("a|b|1; b|c|1; c|d|1; a|c|2; b|d|2");
  }

  @Test
  void cycleEndsAndIsNamed() {
    ancestors("ann\tbob\nbob\tann\n")
        .hasRows("ann|bob|1; bob|ann|1; ann|ann|2; bob|bob|2")
        .says("on a cycle", "ann, bob");
  }

  @Test
  void deepLineHasEveryPair() {
    int depth = 21;
    ancestors(lines(depth, person -> person + "\t" + (person + 1)))
        .hasRows(
            IntStream.range(0, depth)
                .boxed()
                .flatMap(
                    young ->
                        IntStream.rangeClosed(young + 1, depth)
                            .mapToObj(old -> young + "|" + old + "|" + (old - young)))
                .collect(joining("; ")));
  }
}
