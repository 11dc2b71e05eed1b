package dev.bakeoff.command;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.trial.SameOutput;
import dev.bakeoff.trial.Stage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans a study of commands. */
public final class Commands {
  private static final int CALIBRATION_RUNS = 5;

  private final RunContext context;
  private final Function<ContenderSpec, CommandSettings> recipeOf;
  private final Map<Path, Stage> stages = new HashMap<>();
  private final Stage stageOfBlocks;
  private final ShellProbe shellProbe;
  private double launchCost;
  private @Nullable CaseSpec running;

  private Commands(RunContext context, Function<ContenderSpec, CommandOptions> optionsOf) {
    this.context = context;
    this.stageOfBlocks = new Stage(context);
    this.shellProbe = new ShellProbe(context);
    this.recipeOf = entry -> CommandSettings.of(entry, optionsOf.apply(entry));
  }

  /** The cases of a command line, with hyperfine's reference and its flags for each command. */
  public static List<CaseSpec> heats(
      List<String> templates, FlagValues flags, CommandOptions options, EngineOptions engine) {
    List<Map<String, String>> combinations = engine.parameters().combinations();
    int references = options.reference == null ? 0 : 1;
    int all = references + templates.size() * combinations.size();
    return Grid.of(templates, engine.names, combinations).stream()
        .map(
            row ->
                options.reference == null
                    ? row
                    : row.ledBy(
                        reference(options.reference, options.referenceName, row.parameters())))
        .map(
            row ->
                row.heat(
                    cell -> {
                      FlagValues own = flags;
                      for (String flag : CommandSettings.PER_COMMAND) {
                        List<String> values = flags.get(flag);
                        if (values.size() > 1
                            && values.size() != all
                            && values.size() != references + templates.size()) {
                          throw new BadInput(
                              flag
                                  + " is given "
                                  + values.size()
                                  + " times; give it once, or once for each of the "
                                  + all
                                  + " commands");
                        }
                        own =
                            values.size() > 1
                                ? own.with(
                                    flag,
                                    List.of(
                                        values.get(
                                            references
                                                + (values.size() == all
                                                    ? cell.position()
                                                    : cell.template()))))
                                : own;
                      }
                      return ContenderSpec.of(
                          cell.header(), own.filled(cell.header().parameters()));
                    }))
        .toList();
  }

  private static Grid.Cell reference(
      String command, @Nullable String name, Map<String, String> parameters) {
    return new Grid.Cell(
        -1,
        -1,
        new ContenderHeader(
            Placeholders.fill(requireNonNullElse(name, command), parameters),
            Placeholders.fill(command, parameters),
            parameters));
  }

  public static Plan plan(
      List<CaseSpec> heats,
      Function<ContenderSpec, CommandOptions> optionsOf,
      EngineOptions engine,
      RunContext context) {
    StoppingRule rule = engine.rule(StoppingRule.COMMANDS);
    Commands commands = new Commands(context, optionsOf);
    List<CaseRun> cases = heats.stream().map(commands::newCase).toList();
    // Any other name may come from a program's metrics file.
    String primary = requireNonNullElse(engine.primary, Metric.WALL_TIME.name());
    commands.requireMeasurable(primary, heats.get(0).entries().get(0).checked(optionsOf));
    return Plan.of(StudyHeader.COMMANDS, primary, commands.launchCost, cases, rule, true);
  }

  private void requireMeasurable(String primary, CommandOptions options) {
    if (primary.equals(Accounts.TREE_PSS.name()) && !options.treeMemory) {
      throw new BadInput("--primary tree_pss needs --tree-memory");
    }
    if (CommandSettings.BUILT_IN.contains(primary)
        && !primary.equals(Metric.WALL_TIME.name())
        && !context.launcher().accountsFully()) {
      throw new BadInput(
          "--primary " + primary + " needs Linux: the portable launcher measures only wall_time");
    }
  }

  private CaseRun newCase(CaseSpec heat) {
    List<CommandSettings> allSettings =
        heat.entries().stream().map(entry -> entry.checked(recipeOf)).toList();
    List<Stage.Fixture> fixtures =
        allSettings.stream().map(settings -> settings.fixture(context)).toList();
    boolean shell = allSettings.stream().anyMatch(CommandSettings::needsShell);
    SameOutput sameOutput = new SameOutput(context.scratch("reference"));
    List<Contender> contenders = new ArrayList<>();
    boolean inRounds = allSettings.get(0).options().order == CommandOptions.Order.ROUNDS;
    for (ContenderSpec entry : heat.entries()) {
      shellProbe.require(allSettings.get(contenders.size()), entry);
      Stage.Fixture fixture = fixtures.get(contenders.size());
      // In blocks each command has its own setup and cleanup around it, as in hyperfine.
      Stage stage =
          inRounds
              ? stages.computeIfAbsent(entry.directory(), directory -> new Stage(context))
              : stageOfBlocks;
      Contender contender =
          entry.contender(
              stage,
              inRounds ? fixture : fixture.onlyFor(entry),
              (filled, measuring) -> {
                CommandSettings settings = recipeOf.apply(filled);
                return new CommandContender(
                    settings,
                    new CommandRun(settings, shell, context),
                    settings.hooks(context),
                    stage,
                    sameOutput,
                    measuring);
              });
      contenders.add(
          round -> {
            enter(heat);
            return contender.measure(round);
          });
    }
    if (launchCost == 0) {
      launchCost = calibrate(allSettings.get(0), shell);
    }
    CaseHeader header = heat.header(inRounds);
    String notice = header.interleaved() ? Stage.switchNotice(fixtures) : null;
    CaseHeader noted =
        context.launcher().accountsFully()
            ? header
            : header.with(
                CaveatCode.PORTABLE_LAUNCHER.general(
                    "Only wall_time is measured, with the JDK's launch cost in it: user_time,"
                        + " system_time, peak_rss, tree_pss and the byte counts are missing, and a"
                        + " process that detaches may outlive its trial. Run on Linux for those."));
    return new CaseRun(
        noted,
        contenders,
        allSettings.stream().anyMatch(settings -> settings.options().sameOutput != null),
        notice == null ? null : notice + " --order blocks runs them once each.");
  }

  /** Before the first trial of a case, kills what the case before it was allowed to keep. */
  @SuppressWarnings("ReferenceEquality") // Two cases may be equal.
  private void enter(CaseSpec heat) {
    if (heat != running) {
      context.launcher().endKept();
      running = heat;
    }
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
        times[i] = context.launcher().measure(nothing).usage().getOrDefault(Metric.WALL_TIME, 0.0);
      }
    } catch (IOException noTrueOnThePath) {
      return 0;
    }
    return Arrays.stream(times).min().orElse(0);
  }
}
