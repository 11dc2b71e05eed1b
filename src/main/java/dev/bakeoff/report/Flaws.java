package dev.bakeoff.report;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Failures and caveats as remarks. */
public final class Flaws {
  private static final int MOST_PROBLEMS = 10;
  private static final int MOST_NAMED = 12;

  private Flaws() {}

  /** A caveat in words, with its code. */
  public record Doubt(String code, String sentence) {}

  /** Why each contender that is not ranked is out. */
  public static List<Remark> problems(CaseResult result) {
    return result.contenders().all().stream()
        .filter(contender -> !contender.ranked())
        .map(Flaws::problem)
        .toList();
  }

  private static Remark problem(ContenderResult contender) {
    List<String> reason = (": " + contender.reason()).lines().toList();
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

  /** Those of all cases in brief, for a report that leaves the cases themselves out. */
  public static List<Remark> ofAll(List<CaseResult> cases) {
    List<Remark> problems = new ArrayList<>();
    for (CaseResult result : cases) {
      String where = result.header().label().isEmpty() ? "" : CaseLabels.text(result) + ": ";
      problems(result).forEach(each -> problems.add(new Remark(each.kind(), where + each.text())));
    }
    problems.sort(Comparator.comparing(each -> each.kind() != Remark.Kind.ERROR));
    List<Remark> flaws = new ArrayList<>(problems.stream().limit(MOST_PROBLEMS).toList());
    if (problems.size() > MOST_PROBLEMS) {
      flaws.add(
          new Remark(
              Remark.Kind.NOTE,
              "and " + Amounts.grouped(problems.size() - MOST_PROBLEMS) + " more"));
    }
    casesByCode(cases).forEach((code, having) -> flaws.add(caveat(code, having, cases.size())));
    return flaws;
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

  private static Remark caveat(String code, List<CaseResult> having, int allCases) {
    Caveat first =
        having.get(0).caveats().stream()
            .filter(each -> each.code().equals(code))
            .findFirst()
            .orElseThrow();
    String where =
        having.size() == 1 ? ", in " : ", in " + Words.count(having.size(), "case") + ", such as ";
    return new Remark(
        Remark.Kind.CAVEAT,
        code
            + (allCases == 1 ? "" : where + CaseLabels.text(having.get(0)))
            + (first.contender() == null ? "" : " (" + first.contender() + ")")
            + ": "
            + first.message());
  }
}
