package dev.bakeoff.profile;

import dev.bakeoff.process.RunContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The programs of one case, which are sampled from their start to their exit. It learns from their
 * trials how to sample them, and chooses once in a round, so that all are treated alike.
 */
public final class SampledCase {
  /** The kernel splits CPU time into its own and the user's by ticks, so it takes this much. */
  private static final double TELLING_CPU_SECONDS = 0.3;

  private static final double TICK_SECONDS = 0.004;

  /** A JVM's start alone gives a short command half of this. */
  private static final double MOST_KERNEL_SHARE = 0.25;

  private static final double MOST_KERNEL_DIFFERENCE = 0.02;

  /** A smaller difference in parallelism is that of a runtime's helpers, or noise. */
  private static final double OTHER_PARALLELISM = 1.1;

  /**
   * @param kernelSeconds the time that a run of any of them spends in the kernel, if that is unseen
   * @param cpus if it is not 0, a program that keeps fewer CPUs busy is waiting on the others
   */
  record Choices(boolean seesKernel, double kernelSeconds, boolean preloads, double cpus) {}

  private final List<SampledProgram> programs = new ArrayList<>();
  private Choices choices = new Choices(true, 0, true, 0);
  private int chosenIn = -1;

  /** Adds a contender. Each of its processes takes {@code launchSeconds} to reach its sampler. */
  public SampledProgram add(RunContext context, double launchSeconds) {
    programs.add(new SampledProgram(this, context, launchSeconds));
    return programs.get(programs.size() - 1);
  }

  Choices choicesIn(int round) {
    if (round != chosenIn) {
      chosenIn = round;
      List<SampledProgram> sampled = programs.stream().filter(SampledProgram::wasSampled).toList();
      DoubleSummaryStatistics cpus = range(sampled, SampledProgram::parallelism);
      List<SampledProgram> rivals = sampled.isEmpty() ? programs : sampled;
      boolean seesKernel = kernelMatters(rivals);
      choices =
          new Choices(
              seesKernel,
              seesKernel ? 0 : range(rivals, SampledProgram::kernelOfRun).getAverage(),
              sampled.isEmpty() || sampled.stream().anyMatch(SampledProgram::hasNativeWork),
              cpus.getMax() > OTHER_PARALLELISM * cpus.getMin() ? cpus.getMax() : 0);
    }
    return choices;
  }

  /**
   * The fine clock does only where the time in the kernel is known to be small, and alike in all.
   */
  private static boolean kernelMatters(List<SampledProgram> rivals) {
    double accounted = range(rivals, SampledProgram::accountedSeconds).getMin();
    if (accounted < TELLING_CPU_SECONDS) {
      return true;
    }
    double share = range(rivals, each -> each.kernelOfRun() / each.cpuOfRun()).getMax();
    DoubleSummaryStatistics kernel = range(rivals, SampledProgram::kernelOfRun);
    double difference =
        (kernel.getMax() - kernel.getMin()) / range(rivals, SampledProgram::cpuOfRun).getMin();
    // Two counts of ticks differ by chance, mostly by less than two standard errors.
    double chance = 2 * Math.sqrt(2 * share * (1 - share) * TICK_SECONDS / accounted);
    return share > MOST_KERNEL_SHARE || difference > Math.max(MOST_KERNEL_DIFFERENCE, chance);
  }

  private static DoubleSummaryStatistics range(
      List<SampledProgram> rivals, ToDoubleFunction<SampledProgram> figure) {
    return rivals.stream().mapToDouble(figure).summaryStatistics();
  }
}
