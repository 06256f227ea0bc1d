package io.hivejoin.run;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.Locations;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.job.RunOptions;
import io.hivejoin.run.input.Input;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The HiveQL of a run, over the inputs' own paths and not over their copies in scratch. */
public final class Listing {
  private Listing() {}

  public static String of(Program program, RunOptions options, Configuration conf)
      throws IOException {
    Planner planner =
        new Planner(
            program,
            new MapJoinSizing.Budget(EmbeddedHive.mapJoinMemory(), options.mapJoinLimit),
            conf);
    for (Input input : program.inputs()) {
      planner.variables.text(input.name(), Locations.qualified(input.path(), conf).toString());
    }
    List<HqlStatement> all = new ArrayList<>(Script.builtIn("init").statements());
    all.addAll(planner.settings());
    planner.statements.forEach(statement -> all.addAll(planner.expand(statement)));
    return all.stream()
        .map(
            statement ->
                statement.text().replaceAll("(?m)^ +\n", "")
                    + (statement.text().contains("\n") ? ";\n\n" : ";\n"))
        .collect(joining());
  }
}
