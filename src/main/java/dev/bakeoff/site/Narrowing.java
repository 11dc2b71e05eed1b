package dev.bakeoff.site;

import dev.bakeoff.model.Commit;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.runner.Revisions;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.site.Track.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code bakeoff bisect} command for a step, or the reason why there is none. */
record Narrowing(@Nullable String command, List<String> remarks) {
  static Narrowing none(String why) {
    return new Narrowing(null, List.of(why));
  }

  /** {@code run} and {@code reading} are those of the step's later end. */
  static Narrowing of(
      @Nullable Commit before,
      @Nullable Commit after,
      PublishedRun run,
      Reading reading,
      Ancestry history) {
    if (before == null || after == null) {
      return none("The commits of these runs are not known, so there is nothing to bisect.");
    }
    boolean edited = before.edited() || after.edited();
    if (before.id().equals(after.id())) {
      return none(
          edited
              ? "Only uncommitted changes lie between the two, so there is nothing to bisect."
              : "Both measured the same commit, so the cause lies outside the repository.");
    }
    if (!history.isAncestor(before.id(), after.id()).orElse(true)) {
      return none("The two commits are on different branches, so there is no range to bisect.");
    }
    if (run.command().isEmpty()) {
      return none(
          "It cannot be bisected, since no command that takes revisions made this run. A study"
              + " file of any kind does take them.");
    }
    List<String> words = new ArrayList<>(List.of("bakeoff", "bisect"));
    words.add(Commit.abbreviated(before.id()) + ".." + Commit.abbreviated(after.id()));
    words.addAll(run.command());
    int end = words.contains("--") ? words.indexOf("--") : words.size();
    filterFor(reading, run).ifPresent(filter -> words.addAll(end, List.of("--filter", filter)));
    List<String> remarks = new ArrayList<>();
    if (edited) {
      remarks.add("Uncommitted changes were measured too, which a bisection does not see.");
    }
    if (run.command().stream().anyMatch(word -> word.contains(Masker.MASK))) {
      remarks.add("Put the hidden values in place of " + Masker.MASK + " in the command.");
    }
    return new Narrowing(Shell.join(words), remarks);
  }

  /** The pattern that keeps only this case, once each contender has become a case of its own. */
  private static Optional<String> filterFor(Reading reading, PublishedRun run) {
    Map<String, String> label = new LinkedHashMap<>(reading.whole().parameters());
    PublishedCase.Point point = reading.point();
    boolean isOrdered = true;
    if (run.revisions().isEmpty()
        && (reading.whole().points().size() > 1 || !point.parameters().isEmpty())) {
      // Within one JMH suite, the contenders are its benchmarks.
      boolean jmh = run.command().stream().anyMatch(word -> word.matches("--jmh(=.*)?"));
      boolean inSuite = label.containsKey(CaseLabels.BENCHMARK);
      isOrdered = !jmh && !inSuite && point.parameters().isEmpty();
      label.putAll(point.parameters());
      label.put(jmh && !inSuite ? CaseLabels.BENCHMARK : Revisions.CONTENDER, point.name());
    }
    List<String> parts = new ArrayList<>();
    label.forEach((name, value) -> parts.add(literal(name + "=" + value)));
    if (label.keySet().equals(Set.of(CaseLabels.BENCHMARK))) {
      return Optional.of("^" + parts.get(0).replaceFirst("[^=]*=", "") + "$");
    }
    // Where the new label's parts or their order are in doubt, any label made of these will do.
    String pattern =
        isOrdered ? String.join(", ", parts) : "((" + String.join("|", parts) + ")(, |$))+";
    return label.isEmpty() ? Optional.empty() : Optional.of("^" + pattern + "$");
  }

  /** A masked value may have been anything. */
  private static String literal(String text) {
    return text.replaceAll("[\\\\.^$|?*+()\\[\\]{}]", "\\\\$0").replace("\\*\\*\\*", ".*");
  }
}
