package dev.bakeoff.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.Outcome;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Pilot trials with scripted outcomes. A policy must ask for exactly these, in this order. */
public final class ScriptedPilots implements SlicePolicy.Pilots {
  private enum Sort {
    WHOLE,
    ALONE,
    TOGETHER
  }

  private record Pilot(Sort sort, List<Outcome> outcomes) {}

  private final Queue<Pilot> script = new ArrayDeque<>();

  public ScriptedPilots thenWhole(List<Outcome> outcomes) {
    return then(Sort.WHOLE, outcomes);
  }

  public ScriptedPilots thenAlone(List<Outcome> outcomes) {
    return then(Sort.ALONE, outcomes);
  }

  public ScriptedPilots thenTogether(List<Outcome> outcomes) {
    return then(Sort.TOGETHER, outcomes);
  }

  private ScriptedPilots then(Sort sort, List<Outcome> outcomes) {
    script.add(new Pilot(sort, outcomes));
    return this;
  }

  /** The policy's obstacle, or "none". */
  public String obstacleFoundBy(SlicePolicy policy) {
    String obstacle = policy.obstacle(this).orElse("none");
    assertThat(script).as("the pilots that were not run before \"%s\"", obstacle).isEmpty();
    return obstacle;
  }

  @Override
  public List<Outcome> whole() {
    return next(Sort.WHOLE);
  }

  @Override
  public List<Outcome> eachAlone() {
    return next(Sort.ALONE);
  }

  @Override
  public List<Outcome> together() {
    return next(Sort.TOGETHER);
  }

  private List<Outcome> next(Sort sort) {
    assertThat(script).as("the pilots left when %s was asked for", sort).isNotEmpty();
    assertThat(sort).isEqualTo(script.element().sort);
    return script.remove().outcomes;
  }
}
