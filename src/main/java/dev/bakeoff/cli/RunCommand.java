package dev.bakeoff.cli;

import dev.bakeoff.command.CommandOptions;
import dev.bakeoff.command.Commands;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Flags;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.runner.Revisions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** {@code bakeoff run}. */
@Command(
    description =
        "Compare commands in shuffled rounds. hyperfine's flags work. As FILE, - is standard"
            + " output.",
    footer = "  bakeoff -w 3 --same-output 'sort words.txt' 'sort -S 1M words.txt'")
final class RunCommand extends MeasuringCommand {
  @Parameters(
      paramLabel = "CMD",
      arity = "1..*",
      description = "The commands; the first is the baseline.")
  List<String> commands = new ArrayList<>();

  @Mixin final CommandOptions options = new CommandOptions();
  @Mixin final Revisions revisions = new Revisions();

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    Flags.alias(spec, "--min-runs", "-m");
    Flags.alias(spec, "--max-runs", "-M");
    Flags.alias(spec, "--name", "-n");
    Flags.alias(spec, "--parameter-step-size", "-D");
    Flags.alias(spec, "--time-unit", "-u");
    super.customise(spec, words);
  }

  @Override
  Plan plan(FlagValues flags, RunContext context) {
    return revisions.noted(
        Commands.plan(
            revisions.spread(
                Commands.heats(commands, flags, options, engine), Path.of(""), context),
            entry -> options,
            engine,
            context));
  }
}
