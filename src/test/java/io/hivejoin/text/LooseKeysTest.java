package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LooseKeysTest {
  @Property(seed = "1", tries = 3000)
  void shortCutOnBytesAgreesWithTheRule(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> parts = List.of("0", "7", "-", ".", ", ", "A", "Z", "z", "@", "[", "É", "İ");
    String key =
        random.ints(random.nextInt(5), 0, parts.size()).mapToObj(parts::get).collect(joining());
    byte[] loose = new byte[key.getBytes(UTF_8).length];
    if (LooseKeys.loosenSimply(("_" + key).getBytes(UTF_8), 1, loose.length, loose, 0)) {
      assertThat(new String(loose, UTF_8)).isEqualTo(LooseKeys.loosen(key));
    } else {
      assertThat(key).matches("(.* )?[-0].*|.*[.Éİ].*");
    }
  }
}
