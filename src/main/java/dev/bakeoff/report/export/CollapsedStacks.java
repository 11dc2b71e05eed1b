package dev.bakeoff.report.export;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The sampled stacks as flamegraph.pl and speedscope read them: {@code outer;inner COUNT}. */
public final class CollapsedStacks {
  public static final String SUFFIX = ".collapsed";

  /** The baseline's whole time. A contender's is this times its ratio, so counts can be diffed. */
  private static final double WHOLE = 1_000_000;

  private static final int LONGEST_NAME = 60;

  private CollapsedStacks() {}

  /** The text of each file by its name, for every contender that has samples. */
  public static Map<String, String> of(Analysis analysis) {
    Map<String, String> files = new LinkedHashMap<>();
    List<CaseResult> all = analysis.casesAndRaces();
    for (int i = 0; i < all.size(); i++) {
      CaseResult result = all.get(i);
      Profiles profiles = result.record().profiles();
      List<String> names = result.header().names();
      Map<Integer, Double> ratios = new TreeMap<>();
      Explanation.explainable(result, profiles.metric())
          .forEach(
              (id, whole) -> {
                ratios.put(names.indexOf(whole.baseline()), 1.0);
                ratios.put(id, whole.estimate());
              });
      ratios
          .keySet()
          .removeIf(id -> profiles.problems().containsKey(id) || profiles.of(id).total() == 0);
      Set<String> ambiguous = ambiguous(ratios.keySet().stream().map(profiles::of).toList());
      String prefix = numbered(i, result.header().label()) + ".";
      ratios.forEach(
          (id, ratio) ->
              files.put(
                  prefix + numbered(id, names.get(id)) + SUFFIX,
                  text(profiles.of(id), WHOLE * ratio, ambiguous)));
    }
    return files;
  }

  /** The number keeps apart the names that are the same once they are safe for any file system. */
  private static String numbered(int index, String name) {
    String safe = name.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
    return (index + 1)
        + (safe.isEmpty() ? "" : "-" + safe.substring(0, Math.min(safe.length(), LONGEST_NAME)));
  }

  /**
   * Only a name that one contender has in several files needs its file, which would hinder a diff.
   */
  private static Set<String> ambiguous(List<Profile> profiles) {
    Set<String> ambiguous = new HashSet<>();
    for (Profile profile : profiles) {
      Map<String, String> firstFile = new HashMap<>();
      profile.seconds().keySet().stream()
          .flatMap(List::stream)
          .filter(
              frame ->
                  !firstFile
                      .computeIfAbsent(frame.name(), name -> frame.file())
                      .equals(frame.file()))
          .forEach(frame -> ambiguous.add(frame.name()));
    }
    return ambiguous;
  }

  private static String text(Profile profile, double total, Set<String> ambiguous) {
    double scale = total / profile.total();
    Map<String, Double> counts = new TreeMap<>();
    profile
        .seconds()
        .forEach(
            (stack, time) ->
                counts.merge(
                    stack.stream().map(frame -> label(frame, ambiguous)).collect(joining(";")),
                    time * scale,
                    Double::sum));
    return counts.entrySet().stream()
        .filter(line -> Math.round(line.getValue()) > 0)
        .map(line -> line.getKey() + " " + Math.round(line.getValue()) + "\n")
        .collect(joining());
  }

  /**
   * The format has no escapes. A semicolon would split the frame, and flamegraph.pl would take a
   * last word that is a number for a second count.
   */
  private static String label(Frame frame, Set<String> ambiguous) {
    boolean withFile = ambiguous.contains(frame.name()) && !frame.file().isEmpty();
    return Text.printable(frame.name() + (withFile ? " (" + frame.file() + ")" : ""))
        .replace(';', ':')
        .replaceFirst(" (?=\\d+(\\.\\d*)?$)", "_");
  }
}
