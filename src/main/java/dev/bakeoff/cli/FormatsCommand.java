package dev.bakeoff.cli;

import dev.bakeoff.format.FormatOptions;
import dev.bakeoff.format.Formats;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bakeoff formats}. */
@Command(
    description = "Compare serialization formats, parsers and compressors on your own data.",
    footer = "  bakeoff formats data.json --codecs jackson,msgpack,protobuf --compress zstd")
final class FormatsCommand extends MeasuringCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "JSON, JSON Lines, CSV, TSV or YAML, plain or gzipped; - is standard input.")
  List<String> files = new ArrayList<>();

  @Option(names = "--list", description = "List the codecs and compressors.")
  boolean list;

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    FlagValues.declareAsText(new FormatOptions(), spec);
    super.customise(spec, words);
  }

  @Override
  public int call(Invocation invocation) {
    if (list) {
      try (RunContext context = new RunContext(invocation.interruption(), notice -> {}, false)) {
        System.out.print(Formats.list(flags(invocation.parsed()), context));
      }
      return ExitCode.DONE;
    }
    if (files.isEmpty()) {
      throw new BadInput("name a data file, or - for standard input");
    }
    return super.call(invocation);
  }

  @Override
  Plan plan(FlagValues flags, RunContext context) {
    return Formats.plan(Formats.heats(files, flags, engine), engine, context);
  }
}
