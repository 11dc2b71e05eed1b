package dev.bakeoff.api;

import java.util.List;
import java.util.Optional;

/** What a study gave. It is immutable, as is all that it returns. */
public final class Result {
  private final Fields fields;
  private final String json;
  private final String report;

  Result(Fields fields, String json, String report) {
    this.fields = fields;
    this.json = json;
    this.report = report;
  }

  /** One for each combination of parameters, unless those are the contenders. */
  public List<CaseResult> cases() {
    return fields.list("cases", CaseResult::new);
  }

  /**
   * The case of a study without parameters.
   *
   * @throws IllegalStateException if there are several
   */
  public CaseResult onlyCase() {
    if (cases().size() != 1) {
      throw new IllegalStateException(
          "there are " + cases().size() + " cases; choose from cases()");
    }
    return cases().get(0);
  }

  /**
   * Whether no contender failed, gave a wrong answer or is invalid. The gate judges only those that
   * are OK.
   */
  public boolean allOk() {
    return cases().stream()
        .flatMap(each -> each.contenders().stream())
        .map(ContenderResult::status)
        .allMatch(
            status ->
                status == ContenderResult.Status.OK
                    || status == ContenderResult.Status.UNSUPPORTED);
  }

  /** The gate, if the study has one. */
  public Optional<Gate> gate() {
    return fields.object("gate").map(Gate::new);
  }

  /** The summary, as {@code --summary} writes it. */
  public String json() {
    return json;
  }

  /** The report, as the command line prints it. */
  @Override
  public String toString() {
    return report;
  }
}
