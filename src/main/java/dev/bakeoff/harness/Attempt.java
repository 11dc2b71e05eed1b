package dev.bakeoff.harness;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One run of one benchmark: what is asked of the harness, and how much CPU its process got. */
public final class Attempt {
  private final Length length;
  private final int round;
  private final Turns turns;
  private final OptionalInt cpu;
  private OptionalDouble cpuShare = OptionalDouble.empty();

  /**
   * How much to measure.
   *
   * @param calls about as many as fill the seconds, or 0 if that is not known yet. All contenders
   *     get the same count, so a harness that can run a fixed count does
   * @param warm whether to run about as much again first, untimed. A long run needs none of that
   */
  public record Length(double seconds, long calls, boolean warm) {}

  /** If {@code cpu} is present, the process is kept on that one. */
  public Attempt(Length length, int round, Turns turns, OptionalInt cpu) {
    this.length = length;
    this.round = round;
    this.turns = turns;
    this.cpu = cpu;
  }

  public Length length() {
    return length;
  }

  public int round() {
    return round;
  }

  /** They are whole unless the harness's style is {@code SERVED}. */
  public Turns turns() {
    return turns;
  }

  /** Runs the trial's process. */
  public Ran launch(
      Project project, List<String> command, Path folder, Map<String, String> variables) {
    Ran ran = project.launch(command, folder, variables, project.timeout(), cpu);
    Double computed = ran.exit().usage().get(Metric.CPU_TIME);
    Double wall = ran.exit().usage().get(Metric.WALL_TIME);
    if (computed != null && wall != null) {
      cpuShare = OptionalDouble.of(computed / wall);
    }
    return ran;
  }

  /** How many CPUs its process used on average; empty if it had none of its own. */
  public OptionalDouble cpuShare() {
    return cpuShare;
  }
}
