package dev.bakeoff.report;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Failures and caveats as remarks. */
public final class Flaws {
  private static final int MOST_PROBLEMS = 10;
  private static final int MOST_PROBLEMS_OF_SUITE = 40;
  private static final int MOST_NAMED = 12;

  private Flaws() {}

  /** A caveat in words, with its code. */
  public record Doubt(String code, String sentence) {}

  /** Why each contender that is not ranked is out. */
  public static List<Remark> problems(CaseResult result) {
    List<ContenderResult> all = result.contenders().all();
    if (all.stream()
        .allMatch(
            each ->
                each.absence().isPresent() && Objects.equals(each.reason(), all.get(0).reason()))) {
      return List.of(
          new Remark(
              Remark.Kind.NOTE,
              String.valueOf(all.get(0).reason()).lines().findFirst().orElse("")));
    }
    // The table and the verdict say all that there is to say of a new or a gone benchmark.
    return all.stream()
        .filter(each -> !each.ranked() && each.absence().orElse(Absence.SKIPPED) == Absence.SKIPPED)
        .map(Flaws::problem)
        .toList();
  }

  private static Remark problem(ContenderResult contender) {
    List<String> reason = (": " + contender.reason()).lines().toList();
    if (contender.absence().isPresent()) {
      return new Remark(Remark.Kind.NOTE, contender.name() + reason.get(0));
    }
    return new Remark(
        contender.status().isError() ? Remark.Kind.ERROR : Remark.Kind.UNSUPPORTED,
        contender.name() + " " + Sentences.predicate(contender.status()) + reason.get(0),
        reason.subList(1, reason.size()));
  }

  /** A caveat that several contenders share is said once. */
  public static List<Doubt> caveats(CaseResult result) {
    Map<String, List<Caveat>> alike = new LinkedHashMap<>();
    for (Caveat caveat : result.doubts()) {
      alike.computeIfAbsent(caveat.code() + caveat.message(), key -> new ArrayList<>()).add(caveat);
    }
    return alike.values().stream().map(Flaws::shared).toList();
  }

  private static Doubt shared(List<Caveat> alike) {
    Caveat first = alike.get(0);
    List<String> names = alike.stream().map(each -> String.valueOf(each.contender())).toList();
    String who =
        first.contender() == null
            ? ""
            : " (" + String.join(", ", Words.firstFew(names, MOST_NAMED)) + ")";
    return new Doubt(first.code(), first.code() + who + ": " + first.message());
  }

  /** The problems of all cases in brief, for a report that leaves the cases themselves out. */
  public static List<Remark> problemsOfAll(Analysis analysis) {
    // A part of a suite that does not build fails all its benchmarks for one reason.
    Map<Remark, List<String>> places = new LinkedHashMap<>();
    for (CaseResult result : analysis.cases()) {
      Nicknames nicknames = new Nicknames(result.header());
      for (Remark full : problems(result)) {
        Remark shown =
            new Remark(
                full.kind(),
                nicknames.in(full.text()),
                analysis.isSuite() ? full.evidence() : List.of());
        places.computeIfAbsent(shown, unused -> new ArrayList<>()).add(CaseLabels.text(result));
      }
    }
    List<Remark> problems = new ArrayList<>();
    places.forEach(
        (problem, cases) -> {
          String where = String.join("; ", Words.firstFew(cases, MOST_NAMED));
          problems.add(
              new Remark(
                  problem.kind(),
                  (where.isEmpty() ? "" : where + ": ") + problem.text(),
                  problem.evidence()));
        });
    problems.sort(Comparator.comparing(each -> each.kind() != Remark.Kind.ERROR));
    int most = analysis.isSuite() ? MOST_PROBLEMS_OF_SUITE : MOST_PROBLEMS;
    List<Remark> shown = new ArrayList<>(problems.stream().limit(most).toList());
    if (problems.size() > most) {
      shown.add(
          new Remark(Remark.Kind.NOTE, "and " + Amounts.grouped(problems.size() - most) + " more"));
    }
    return shown;
  }

  /** One remark for each of these codes that some case has. */
  public static List<Remark> caveatsOfAll(List<CaseResult> cases, Predicate<String> codes) {
    return casesByCode(cases).entrySet().stream()
        .filter(having -> codes.test(having.getKey()))
        .map(having -> caveat(having.getKey(), having.getValue(), cases.size()))
        .toList();
  }

  /**
   * The codes of the caveats that several cases have, and that are about no contender, such as a
   * busy machine. One that forbids a winner is not among them, since its verdict points to it.
   */
  public static Set<String> sharedCodes(List<CaseResult> cases) {
    Map<String, List<CaseResult>> byCode = casesByCode(cases);
    byCode.values().removeIf(having -> having.size() < 2);
    cases.stream()
        .flatMap(result -> result.doubts().stream())
        .filter(
            each ->
                each.contender() != null
                    || each.effect().compareTo(CaveatCode.Effect.NO_WINNER) >= 0)
        .forEach(each -> byCode.remove(each.code()));
    return byCode.keySet();
  }

  /** By each caveat's code, the cases that have it. */
  static Map<String, List<CaseResult>> casesByCode(List<CaseResult> cases) {
    Map<String, List<CaseResult>> byCode = new LinkedHashMap<>();
    for (CaseResult result : cases) {
      result.doubts().stream()
          .map(Caveat::code)
          .distinct()
          .forEach(code -> byCode.computeIfAbsent(code, unused -> new ArrayList<>()).add(result));
    }
    return byCode;
  }

  /** The caveat that speaks for all of the cases that {@link #casesByCode} lists under its code. */
  static Caveat firstOf(String code, List<CaseResult> having) {
    return having.get(0).doubts().stream()
        .filter(each -> each.code().equals(code))
        .findFirst()
        .orElseThrow();
  }

  private static Remark caveat(String code, List<CaseResult> having, int allCases) {
    Caveat first = firstOf(code, having);
    String where =
        having.size() == 1 ? ", in " : ", in " + Words.count(having.size(), "case") + ", such as ";
    return new Remark(
        Remark.Kind.CAVEAT,
        new Nicknames(having.get(0).header())
            .in(
                code
                    + (allCases == 1 ? "" : where + CaseLabels.text(having.get(0)))
                    + (first.contender() == null ? "" : " (" + first.contender() + ")")
                    + ": "
                    + first.message()));
  }
}
