package io.hivejoin.run.builtin;

import io.hivejoin.run.input.Binder;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobScript;
import io.hivejoin.script.Script;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.JobLayoutFinder;
import io.hivejoin.text.layout.LayoutFinder;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a script that reads a family's links read a pedigree, by way of {@code hql/pedigree.hql}.
 */
public final class Pedigree {
  public static final String INPUT = "family";

  private Pedigree() {}

  public static JobScript script() {
    return new JobScript(Script.builtIn("pedigree"));
  }

  /**
   * Returns whether a family has a pedigree's columns. Those of links win, as do two chosen ones.
   */
  public static boolean isAt(String path, JobScript ofLinks, Binder binder) {
    ReadOptions reading = binder.reading(INPUT);
    if (!reading.chosenColumns().isEmpty()) {
      return reading.chosenColumns().size() == 3;
    }
    return !reading.saysNoHeader()
        && hasNamesOf(script(), path, binder)
        && !hasNamesOf(ofLinks, path, binder);
  }

  private static boolean hasNamesOf(JobScript script, String path, Binder binder) {
    LayoutFinder finder =
        new JobLayoutFinder(
                INPUT,
                Binder.declarationOf(script.inputTables().get(0).definition(), text -> text)
                    .columns(),
                ReadOptions.NONE,
                false)
            .askingForNames(binder.reading(INPUT));
    return binder.texts(path).stream()
        .map(file -> file.examine(finder, binder.conf))
        .filter(finding -> !finding.isEmpty())
        .limit(1)
        .anyMatch(finding -> finding.hasHeader());
  }

  /** Returns a script's statements, with its table of links made from the pedigree. */
  public static List<HqlStatement> feeding(JobScript ofLinks, List<HqlStatement> statements) {
    JobScript.InputTable links = ofLinks.inputTables().get(0);
    List<HqlStatement> own = script().statements(flag -> false);
    String name = links.definition().name().name();
    List<HqlStatement> fed = new ArrayList<>(statements);
    int place = fed.indexOf(links.statement());
    fed.set(place, own.get(0));
    fed.add(place + 1, own.get(1).withText(own.get(1).text().replace("pedigree_links", name)));
    return fed;
  }
}
