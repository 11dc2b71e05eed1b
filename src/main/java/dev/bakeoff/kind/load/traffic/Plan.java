package dev.bakeoff.kind.load.traffic;

import static java.util.stream.Collectors.toMap;

import dev.bakeoff.plan.Place;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one step's calls are made. */
final class Plan {
  final Step step;
  final RequestTemplate template;
  private final Place place;

  /** The variables that its reply may depend on, in the order of their names. */
  final List<Scope.Drawn> variables;

  /** Its only call, if nothing in it varies. */
  final @Nullable Call fixed;

  /**
   * Through a cookie or a capture, its reply may also depend on the values of {@code earlier}
   * steps.
   */
  Plan(Step step, RequestTemplate template, Place place, List<Plan> earlier) {
    this.step = step;
    this.template = template;
    this.place = place;
    variables =
        Stream.concat(
                earlier.stream().flatMap(plan -> plan.variables.stream()),
                template
                    .sources()
                    .filter(Scope.Drawn.class::isInstance)
                    .map(Scope.Drawn.class::cast))
            .collect(toMap(Scope.Drawn::name, each -> each, (one, other) -> one, TreeMap::new))
            .values()
            .stream()
            .toList();
    Scope.Values none = new Scope.Values(new Sequence(0, 1).ofUser(0));
    boolean isFixed =
        variables.isEmpty() && template.sources().allMatch(Scope.Constant.class::isInstance);
    fixed = isFixed ? new Call(step, template.fill(none, true), identity(none), 0) : null;
  }

  /** What {@link Call#identity()} is made of: the step's place, and its variables' values. */
  long identity(Scope.Values values) {
    long identity = (step.place() + 1) * 0x9E3779B97F4A7C15L;
    for (Scope.Drawn variable : variables) {
      identity = Call.identity(identity, variable.in(values).text());
    }
    return identity;
  }

  Call call(Scope.Values values, boolean identified) {
    try {
      return fixed != null
          ? fixed
          : new Call(step, template.fill(values, false), identified ? identity(values) : 0, 0);
    } catch (BadInput misfit) {
      throw place.error(String.valueOf(misfit.getMessage()));
    }
  }
}
