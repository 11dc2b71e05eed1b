package dev.bakeoff.command;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.Case;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.EngineOptions;
import dev.bakeoff.engine.Grid;
import dev.bakeoff.engine.ParameterSpace;
import dev.bakeoff.engine.Plan;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Question;
import dev.bakeoff.process.Accounts;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Rig;
import dev.bakeoff.process.SameOutput;
import dev.bakeoff.process.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans a study of commands. */
public final class Commands {
  private static final int CALIBRATION_RUNS = 5;

  private final Rig rig;
  private final Map<Path, Stage> stages = new HashMap<>();
  private double launchCost;

  private Commands(Rig rig) {
    this.rig = rig;
  }

  public static Plan plan(
      List<String> templates, CommandOptions options, EngineOptions engine, Rig rig) {
    StoppingRule rule = engine.rule(StoppingRule.COMMANDS);
    List<Map<String, String>> combinations = engine.parameters().combinations();
    int references = options.reference == null ? 0 : 1;
    Commands commands = new Commands(rig);
    List<Case> cases = new ArrayList<>();
    for (Grid.Row row : Grid.of(templates, engine.names, combinations)) {
      Grid.Row full =
          options.reference == null
              ? row
              : row.ledBy(reference(options.reference, options.referenceName, row.parameters()));
      List<Recipe> recipes =
          full.cells().stream()
              .map(
                  cell ->
                      Recipe.of(
                          options,
                          cell,
                          Path.of(""),
                          (flag, values) -> {
                            if (values.size() <= 1) {
                              return values.stream().findFirst();
                            }
                            if (values.size()
                                == references + templates.size() * combinations.size()) {
                              return Optional.of(values.get(references + cell.position()));
                            }
                            if (values.size() == references + templates.size()) {
                              return Optional.of(values.get(references + cell.template()));
                            }
                            throw new BadInput(
                                flag
                                    + " is given "
                                    + values.size()
                                    + " times; give it once, or once for each of the "
                                    + (references + templates.size() * combinations.size())
                                    + " commands");
                          }))
              .toList();
      cases.add(
          commands.newCase(full.lineup(options.order == CommandOptions.Order.ROUNDS), recipes));
    }
    // Any other name may come from a program's metrics file.
    String primary = requireNonNullElse(engine.primary, Metric.WALL_TIME.name());
    commands.requireMeasurable(primary, options);
    Question question =
        new Question(
            Question.COMMANDS,
            null,
            primary,
            rule.margin(),
            commands.launchCost,
            cases.stream().map(Case::lineup).toList());
    return new Plan(question, cases, rule, Map.of(), Map.of(), true);
  }

  private static Grid.Cell reference(
      String command, @Nullable String name, Map<String, String> parameters) {
    return new Grid.Cell(
        -1,
        -1,
        new Lineup.Entrant(
            ParameterSpace.fill(requireNonNullElse(name, command), parameters),
            ParameterSpace.fill(command, parameters),
            parameters));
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

  private Case newCase(Lineup lineup, List<Recipe> recipes) {
    boolean shell = recipes.stream().anyMatch(Recipe::needsShell);
    SameOutput sameOutput = new SameOutput(rig.scratch("reference"));
    List<Contender> contenders = new ArrayList<>();
    for (Recipe recipe : recipes) {
      Stage stage = stages.computeIfAbsent(recipe.directory(), directory -> new Stage(rig));
      contenders.add(
          new CommandContender(
              recipe, new CommandRun(recipe, shell, rig), recipe.hooks(rig), stage, sameOutput));
    }
    if (launchCost == 0) {
      launchCost = calibrate(recipes.get(0), shell);
    }
    boolean switches =
        lineup.interleaved()
            && recipes.stream()
                .anyMatch(
                    recipe ->
                        recipe.directory().equals(recipes.get(0).directory())
                            && Stage.differ(recipe, recipes.get(0)));
    Lineup noted =
        rig.launcher().accountsFully()
            ? lineup
            : lineup.with(
                Caveat.general(
                    "portable_launcher",
                    "Only wall_time is measured, with about 2 ms of launching in it: user_time,"
                        + " system_time, peak_rss, tree_pss and the byte counts are missing, and a"
                        + " process that detaches may outlive its trial. Run on Linux for those."));
    return new Case(
        noted,
        contenders,
        recipes.stream().anyMatch(recipe -> recipe.options().sameOutput != null),
        switches
            ? "--setup or --cleanup differs between the contenders, so they run again at each"
                + " switch, followed by the warm-ups; --order blocks runs them once each."
            : null);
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
