package dev.bakeoff.cli;

import dev.bakeoff.load.LoadOptions;
import dev.bakeoff.load.Loads;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** {@code bakeoff load}. */
@Command(
    description = "Compare servers under load. A server that answers wrongly is not ranked.",
    footer =
        "  bakeoff load -c 50 --expect-body Hello http://localhost:8001/ http://localhost:8002/")
final class LoadCommand extends MeasuringCommand {
  @Parameters(
      paramLabel = "URL",
      arity = "1..*",
      description = "http, https, uwsgi, scgi, fcgi, zmq or jdbc; the first is the baseline.")
  List<String> urls = new ArrayList<>();

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    FlagValues.declareAsText(new LoadOptions(), spec);
    super.customise(spec, words);
  }

  @Override
  Plan plan(FlagValues flags, RunContext context) {
    return Loads.plan(Loads.heats(urls, flags, engine), engine, context);
  }
}
