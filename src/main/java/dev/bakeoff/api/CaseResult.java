package dev.bakeoff.api;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

/** What one combination of parameters gave. */
public final class CaseResult {
  private final Fields fields;

  CaseResult(Fields fields) {
    this.fields = fields;
  }

  /** The value of each parameter. */
  public Map<String, String> parameters() {
    return fields.members("parameters", Object::toString);
  }

  /** The name of the metric that decides. */
  public String primary() {
    return fields.text("primary");
  }

  /** How many rounds were run. */
  public int rounds() {
    return (int) fields.number("rounds");
  }

  /** Whether a suite's contenders have identical builds, and so are the same without a trial. */
  public boolean identical() {
    return Boolean.TRUE.equals(fields.map().get("identical"));
  }

  /**
   * The contender that is surely better than every other, if there is one. Of streams it must also
   * be no worse in the first event, unless the study chose its primary metric.
   */
  public Optional<String> winner() {
    return fields.optionalText("winner");
  }

  /** The leader and those that are neither dropped nor beaten by it, best first. */
  public List<String> inTheRunning() {
    return ((List<?>) requireNonNull(fields.map().get("in_the_running")))
        .stream().map(Object::toString).toList();
  }

  /** The contenders, with the baseline first. */
  public List<ContenderResult> contenders() {
    return fields.list("contenders", ContenderResult::new);
  }

  /**
   * One contender.
   *
   * @throws NoSuchElementException if none has this name
   */
  public ContenderResult contender(String name) {
    return contenders().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("no " + name + " among " + contenders()));
  }

  /** Each ranked contender against the baseline, in every metric. */
  public List<Comparison> comparisons() {
    return fields.list("comparisons", Comparison::new);
  }

  /**
   * One contender against the first, in the primary metric.
   *
   * @throws NoSuchElementException if either of the two is not OK; the message says why
   */
  public Comparison comparison(String contender) {
    String first = contenders().get(0).name();
    return comparisons().stream()
        .filter(
            each ->
                each.metric().equals(primary())
                    && each.baseline().equals(first)
                    && each.contender().equals(contender))
        .findFirst()
        .orElseThrow(
            () ->
                new NoSuchElementException(
                    contender
                        + " was not compared with the baseline "
                        + first
                        + ": "
                        + contenders()));
  }

  /**
   * If the contenders are a grid, what each value does; the parameter with the largest effect comes
   * first.
   */
  public List<Effect> effects() {
    return fields.map().get("effects") == null ? List.of() : fields.list("effects", Effect::new);
  }

  /** One for each contender that {@link Study#explain} chose; empty if it passed this case over. */
  public List<Explanation> explanations() {
    return fields.list("explanations", Explanation::new);
  }

  /** The reasons to doubt it. */
  public List<Caveat> caveats() {
    return fields.list("caveats", Caveat::new);
  }

  @Override
  public String toString() {
    return parameters() + " " + contenders() + winner().map(name -> ", won by " + name).orElse("");
  }
}
