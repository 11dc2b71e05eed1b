package dev.bakeoff.cli;

import dev.bakeoff.engine.Plan;
import dev.bakeoff.format.FormatOptions;
import dev.bakeoff.format.Formats;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.process.Rig;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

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

  @Mixin final FormatOptions options = new FormatOptions();

  @Override
  public int call(Invocation invocation) {
    if (list) {
      try (Rig rig = new Rig(invocation.interruption(), notice -> {}, false)) {
        System.out.print(Formats.list(options, rig));
      }
      return ExitCode.DONE;
    }
    if (files.isEmpty()) {
      throw new BadInput("name a data file, or - for standard input");
    }
    return super.call(invocation);
  }

  @Override
  Plan plan(ParseResult parsed, Rig rig) {
    return Formats.plan(files, options, engine, rig);
  }
}
