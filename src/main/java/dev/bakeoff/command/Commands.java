package dev.bakeoff.command;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.Case;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Question;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.Entry;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Heat;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Rig;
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

  private final Rig rig;
  private final Function<Entry, Recipe> recipeOf;
  private final Map<Path, Stage> stages = new HashMap<>();
  private final Stage stageOfBlocks;
  private final ShellProbe shellProbe;
  private double launchCost;
  private @Nullable Heat running;

  private Commands(Rig rig, Function<Entry, CommandOptions> optionsOf) {
    this.rig = rig;
    this.stageOfBlocks = new Stage(rig);
    this.shellProbe = new ShellProbe(rig);
    this.recipeOf = entry -> Recipe.of(entry, optionsOf.apply(entry));
  }

  /** The cases of a command line, with hyperfine's reference and its flags for each command. */
  public static List<Heat> heats(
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
                      for (String flag : Recipe.PER_COMMAND) {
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
                      return Entry.of(cell.entrant(), own.filled(cell.entrant().parameters()));
                    }))
        .toList();
  }

  private static Grid.Cell reference(
      String command, @Nullable String name, Map<String, String> parameters) {
    return new Grid.Cell(
        -1,
        -1,
        new Lineup.Entrant(
            Placeholders.fill(requireNonNullElse(name, command), parameters),
            Placeholders.fill(command, parameters),
            parameters));
  }

  public static Plan plan(
      List<Heat> heats, Function<Entry, CommandOptions> optionsOf, EngineOptions engine, Rig rig) {
    StoppingRule rule = engine.rule(StoppingRule.COMMANDS);
    Commands commands = new Commands(rig, optionsOf);
    List<Case> cases = heats.stream().map(commands::newCase).toList();
    // Any other name may come from a program's metrics file.
    String primary = requireNonNullElse(engine.primary, Metric.WALL_TIME.name());
    commands.requireMeasurable(primary, heats.get(0).entries().get(0).checked(optionsOf));
    return Plan.of(Question.COMMANDS, primary, commands.launchCost, cases, rule, true);
  }

  private void requireMeasurable(String primary, CommandOptions options) {
    if (primary.equals(Accounts.TREE_PSS.name()) && !options.treeMemory) {
      throw new BadInput("--primary tree_pss needs --tree-memory");
    }
    if (Recipe.BUILT_IN.contains(primary)
        && !primary.equals(Metric.WALL_TIME.name())
        && !rig.launcher().accountsFully()) {
      throw new BadInput(
          "--primary " + primary + " needs Linux: the portable launcher measures only wall_time");
    }
  }

  private Case newCase(Heat heat) {
    List<Recipe> recipes = heat.entries().stream().map(entry -> entry.checked(recipeOf)).toList();
    List<Stage.Fixture> fixtures = recipes.stream().map(recipe -> recipe.fixture(rig)).toList();
    boolean shell = recipes.stream().anyMatch(Recipe::needsShell);
    SameOutput sameOutput = new SameOutput(rig.scratch("reference"));
    List<Contender> contenders = new ArrayList<>();
    boolean inRounds = recipes.get(0).options().order == CommandOptions.Order.ROUNDS;
    for (Entry entry : heat.entries()) {
      shellProbe.require(recipes.get(contenders.size()), entry);
      Stage.Fixture fixture = fixtures.get(contenders.size());
      // In blocks each command has its own setup and cleanup around it, as in hyperfine.
      Stage stage =
          inRounds
              ? stages.computeIfAbsent(entry.directory(), directory -> new Stage(rig))
              : stageOfBlocks;
      Contender contender =
          entry.contender(
              stage,
              inRounds ? fixture : fixture.onlyFor(entry),
              (filled, measuring) -> {
                Recipe recipe = recipeOf.apply(filled);
                return new CommandContender(
                    recipe,
                    new CommandRun(recipe, shell, rig),
                    recipe.hooks(rig),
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
      launchCost = calibrate(recipes.get(0), shell);
    }
    Lineup lineup = heat.lineup(inRounds);
    String notice = lineup.interleaved() ? Stage.switchNotice(fixtures) : null;
    Lineup noted =
        rig.launcher().accountsFully()
            ? lineup
            : lineup.with(
                Caveat.general(
                    "portable_launcher",
                    "Only wall_time is measured, with the JDK's launch cost in it: user_time,"
                        + " system_time, peak_rss, tree_pss and the byte counts are missing, and a"
                        + " process that detaches may outlive its trial. Run on Linux for those."));
    return new Case(
        noted,
        contenders,
        recipes.stream().anyMatch(recipe -> recipe.options().sameOutput != null),
        notice == null ? null : notice + " --order blocks runs them once each.");
  }

  /** Before the first trial of a case, kills what the case before it was allowed to keep. */
  @SuppressWarnings("ReferenceEquality") // Two cases may be equal.
  private void enter(Heat heat) {
    if (heat != running) {
      rig.launcher().endKept();
      running = heat;
    }
  }

  /** Times a command that does nothing, which also warms the launcher's own code. */
  private double calibrate(Recipe recipe, boolean shell) {
    double[] times = new double[CALIBRATION_RUNS];
    try {
      for (int i = 0; i < times.length; i++) {
        Launch nothing =
            Launch.of(
                recipe.words("true", shell),
                recipe.directory(),
                Map.of(),
                Sink.NOWHERE,
                new Sink.Piped(OutputStream.nullOutputStream()));
        times[i] = rig.launcher().measure(nothing).usage().getOrDefault(Metric.WALL_TIME, 0.0);
      }
    } catch (IOException noTrueOnThePath) {
      return 0;
    }
    return Arrays.stream(times).min().orElse(0);
  }
}
