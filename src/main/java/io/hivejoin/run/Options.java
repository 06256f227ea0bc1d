package io.hivejoin.run;

import io.hivejoin.run.format.TableFormat;
import io.hivejoin.text.ReadOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** What a caller has chosen for a run. The API's {@code RunOptions} says what each means. */
public final class Options {
  public ReadOptions reading = ReadOptions.NONE;
  public final Map<String, ReadOptions> readingByInput = new HashMap<>();
  public @Nullable String output;
  public @Nullable String into;
  public final Map<String, String> partition = new LinkedHashMap<>();
  public @Nullable String rejects;
  public @Nullable String report;
  public @Nullable String expect;
  public @Nullable String scratch;
  public @Nullable Long mapJoinLimit;
  public boolean force;
  public boolean kept;
  public boolean sort;
  public boolean verify;
  public boolean strict;
  public boolean account = true;
  public Duration timeout = Duration.ofMillis(Long.MAX_VALUE);
  public ObjDoubleConsumer<String> progress = (stage, share) -> {};

  /**
   * Returns whether the result goes where arrays, maps, structs and bytes can stay what they are.
   */
  boolean keepsTypes() {
    return into != null
        || (output != null
            && TableFormat.toWrite(output)
                .filter(format -> format != TableFormat.XLSX)
                .isPresent());
  }
}
