package dev.bakeoff.kind.load.options;

import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;

import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.traffic.ProtoSource;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import java.nio.file.Path;

/** The options that give a gRPC service's schema. */
public final class ProtoOptions {
  public static final OptionTable TABLE = new OptionTable();

  public static final Option<Path> PROTO =
      TABLE.add(
          Option.of(
                  "proto",
                  PATH,
                  "FILE",
                  "A gRPC service's .proto file or descriptor set (default: ask the server).")
              .with(REPEATS));
  private static final Option<Path> PROTO_PATH =
      TABLE.add(
          Option.of("proto-path", PATH, "DIR", "Another folder that its imports start from.")
              .with(REPEATS));
  private static final Option<String> PROTOC =
      TABLE.add(
          Option.of("protoc", TEXT, "PATH", "The compiler of Protocol Buffers.").orElse("protoc"));

  private ProtoOptions() {}

  /** A study's section may give the schema to all, though only some speak gRPC. */
  public static void check(ContenderSpec contender, CaseSpec itsCase) {
    if (!source(contender).files().isEmpty()
        && itsCase.contenders().stream()
            .noneMatch(each -> Destinations.target(each).protocol().has(Feature.CALLS))) {
      Destinations.target(contender).protocol().require(Feature.CALLS, PROTO.flag());
    }
  }

  /** It reads no file. */
  public static ProtoSource source(ContenderSpec contender) {
    Options options = contender.options();
    Path directory = contender.directory();
    LoadOptions.refuse(
        !options.has(PROTO) && (options.has(PROTO_PATH) || options.has(PROTOC)),
        "--proto-path and --protoc need --proto");
    return new ProtoSource(
        options.all(PROTO).stream().map(directory::resolve).toList(),
        options.all(PROTO_PATH).stream().map(directory::resolve).toList(),
        options.get(PROTOC),
        directory);
  }
}
