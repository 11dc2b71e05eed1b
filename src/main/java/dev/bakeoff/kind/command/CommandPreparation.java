package dev.bakeoff.kind.command;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Sink;
import dev.bakeoff.profile.SampledCase;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.SameOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the contenders of one study of commands. */
final class CommandPreparation {
  private static final int CALIBRATION_RUNS = 3;

  private final StudyPlan plan;
  private final RunContext context;
  private final ShellProbe shellProbe;
  private final Map<String, Path> inputs = new LinkedHashMap<>();
  private double launchCost;
  private double launchCpu;
  private int runningCase = -1;
  private int caseChanges;

  CommandPreparation(StudyPlan plan, RunContext context) {
    this.plan = plan;
    this.context = context;
    this.shellProbe = new ShellProbe(context);
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    for (String metric : plan.deciding()) {
      if (CommandSettings.RESERVED.contains(metric)
          && !metric.equals(Metric.WALL_TIME.name())
          && !context.launcher().accountsFully()) {
        throw new BadInput(
            (metric.equals(plan.primary()) ? "--primary " : "--fail-if-worse ")
                + metric
                + " needs Linux: the portable launcher measures only wall_time");
      }
    }
    List<CaseRun> runs = new ArrayList<>();
    for (StagedCase staged : cases) {
      runs.add(prepare(staged, runs.size()));
    }
    return new PreparedStudy(runs, Map.of(), inputs, launchCost);
  }

  private CaseRun prepare(StagedCase staged, int index) {
    List<CommandSettings> commands = new ArrayList<>();
    for (ContenderSpec contender : staged.spec().contenders()) {
      CommandSettings settings = CommandSettings.of(contender);
      commands.add(settings);
      shellProbe.require(settings, contender, staged.spec());
      // Hashing takes time, so it is kept for runs that may be resumed. A revision has its commit.
      if (plan.study().options().has(StudyOptions.OUT) && contender.revision() == null) {
        inputs.putAll(CodeFiles.of(settings));
      }
    }
    // If one command needs a shell they all get one, so that they pay the same for it.
    boolean shell = commands.stream().anyMatch(CommandSettings::needsShell);
    if (launchCost == 0) {
      launchCost = calibrate(commands.get(0), shell);
    }
    SameOutput sameOutput = new SameOutput(context.scratch("reference"));
    CommonPlace place = new CommonPlace();
    SampledCase sampled = new SampledCase();
    CommandSlices slices = new CommandSlices(staged.spec(), commands, context.launcher()::canSlice);
    CaseRun run =
        staged
            .toRun(
                (contender, trial) -> {
                  CommandSettings settings = CommandSettings.of(contender);
                  CommandRun command =
                      new CommandRun(
                          settings, shell, place, sampled.add(context, launchCpu), trial.context());
                  return new CommandContender(settings, command, rewarmed(trial), sameOutput);
                })
            .with(
                staged.slicing(slices, slices.areUsual() && staged.setupsUndoEachOther().isEmpty()))
            .comparingOutput(
                commands.stream().anyMatch(CommandSettings::comparesOutput),
                () -> sameOutput.digests(context.masker()))
            .wrapping(
                contender ->
                    (round, turns) -> {
                      enterCase(index);
                      return contender.measure(round, turns);
                    });
    return context.launcher().accountsFully()
        ? run
        : run.with(run.header().with(portableLauncher()));
  }

  private static Caveat portableLauncher() {
    return CaveatCode.PORTABLE_LAUNCHER.general(
        "Only wall_time is measured, with the JDK's launch cost in it: user_time, system_time,"
            + " peak_rss, tree_pss and the byte counts are missing, and a process that detaches may"
            + " outlive its trial. Run on Linux for those.");
  }

  /** Before the first trial of a case, kills what the case before it was allowed to keep. */
  private void enterCase(int index) {
    if (index != runningCase) {
      context.launcher().endKept();
      runningCase = index;
      caseChanges++;
    }
  }

  /** A case that goes on after other cases warms up again, just as it does after a setup. */
  private TrialContext rewarmed(TrialContext trial) {
    return new TrialContext(
        trial.context(),
        trial.hooks(),
        trial.warmedUp(),
        trial.measured(),
        () -> trial.setups().getAsInt() + caseChanges);
  }

  /** Times a command that does nothing, which also warms the launcher's own code. */
  private double calibrate(CommandSettings settings, boolean shell) {
    double[] times = new double[CALIBRATION_RUNS];
    try {
      for (int i = 0; i < times.length; i++) {
        Launch nothing =
            Launch.of(
                settings.words("true", shell),
                settings.directory(),
                Map.of(),
                Sink.NOWHERE,
                new Sink.Piped(OutputStream.nullOutputStream()));
        Map<Metric, Double> usage = context.launcher().measure(nothing).usage();
        times[i] = usage.getOrDefault(Metric.WALL_TIME, 0.0);
        double cpu = usage.getOrDefault(Metric.CPU_TIME, 0.0);
        launchCpu = i == 0 ? cpu : Math.min(launchCpu, cpu);
      }
    } catch (IOException noTrueOnThePath) {
      return 0;
    }
    return Arrays.stream(times).min().orElse(0);
  }
}
