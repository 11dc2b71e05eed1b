package dev.bakeoff.kind.format;

import static dev.bakeoff.plan.Option.Trait.CHOOSES_CONTENDERS;
import static dev.bakeoff.plan.Option.Trait.COMMA_SEPARATED;
import static dev.bakeoff.plan.Option.Trait.FLAG_ONLY;
import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.ASSIGNMENT;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.choice;
import static dev.bakeoff.plan.ValueTypes.count;

import dev.bakeoff.kind.format.binding.ByteSpelling;
import dev.bakeoff.kind.format.binding.SchemaChoice;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.model.Order;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TableOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of {@code bakeoff formats}. */
final class FormatOptions {
  static final double FULL_WARMUP_SECONDS = 3;

  static final OptionTable TABLE = new OptionTable();

  static final Option<Boolean> LIST =
      TABLE.add(Option.onOff("list", "List the codecs and compressors.").with(FLAG_ONLY));
  static final Option<String> CODECS =
      TABLE.add(
          Option.of(
                  "codecs",
                  TEXT,
                  "NAME",
                  "The codecs to compare, with commas between them; --list marks the defaults.")
              .with(COMMA_SEPARATED, CHOOSES_CONTENDERS));
  static final Option<String> COMPRESS =
      TABLE.add(
          Option.of(
                  "compress",
                  TEXT,
                  "NAME[:LEVEL]",
                  "Also measure each codec with these compressors: gzip, zlib, zstd, lz4, snappy or"
                      + " brotli, as in gzip,zstd:19.")
              .with(COMMA_SEPARATED, CHOOSES_CONTENDERS));
  static final Option<Layout> LAYOUT =
      TABLE.add(
          Option.of(
                  "layout",
                  choice(Layout.class),
                  "LAYOUT",
                  "records (default), table (a header and rows), or records,table.")
              .with(COMMA_SEPARATED));
  static final Option<Boolean> EACH_RECORD =
      TABLE.add(Option.onOff("each-record", "Make one message of each record."));
  static final Option<Integer> BATCH =
      TABLE.add(Option.of("batch", count(1), "N", "Make one message of every N records."));
  static final Option<String> PROTO =
      TABLE.add(Option.of("proto", TEXT, "FILE[:MESSAGE]", "Your schema for Protocol Buffers."));
  static final Option<Path> PROTO_PATH =
      TABLE.add(
          Option.of(
                  "proto-path",
                  PATH,
                  "DIR",
                  "A folder that its imports start from; may be repeated.")
              .with(REPEATS));
  static final Option<String> THRIFT =
      TABLE.add(Option.of("thrift", TEXT, "FILE[:STRUCT]", "Your schema for Thrift."));
  static final Option<String> AVRO =
      TABLE.add(
          Option.of("avro", TEXT, "FILE[:RECORD]", "Your schema for Avro, as an .avsc file."));
  static final Option<Path> AVRO_PATH =
      TABLE.add(
          Option.of(
                  "avro-path",
                  PATH,
                  "PATH",
                  "An .avsc file or a folder of them, with types that it names; may be repeated.")
              .with(REPEATS));
  static final Option<ByteSpelling.Choice> BYTES =
      TABLE.add(
          Option.of(
                  "bytes",
                  ByteSpelling.Choice::parse,
                  "[KEY=]KIND",
                  "How the data writes a schema's bytes: hex, base64 or latin1.")
              .with(COMMA_SEPARATED));
  static final Option<String> PROTOC =
      TABLE.add(
          Option.of("protoc", TEXT, "PATH", "The compiler of Protocol Buffers.").orElse("protoc"));
  static final Option<String> THRIFT_COMPILER =
      TABLE.add(Option.of("thrift-compiler", TEXT, "PATH", "Thrift's compiler.").orElse("thrift"));
  static final Option<Boolean> OMIT_DEFAULTS =
      TABLE.add(
          Option.onOff(
              "omit-defaults",
              "Make each field's commonest value its default in the schema, so that it need not be"
                  + " written."));
  static final Option<Path> CODEC_JAR =
      TABLE.add(
          Option.of("codec-jar", PATH, "JAR", "Add the dev.bakeoff.api.Codec classes in this jar.")
              .with(REPEATS));
  static final Option<String> PYTHON =
      TABLE.add(
          Option.of("python", TEXT, "PATH", "The interpreter for python:MODULE.")
              .orElse("python3"));
  static final Option<String> NODE =
      TABLE.add(Option.of("node", TEXT, "PATH", "The program for node:MODULE.").orElse("node"));
  static final Option<Map.Entry<String, String>> WORKER =
      TABLE.add(
          Option.of(
                  "worker", ASSIGNMENT, "NAME=CMD", "Add a codec that speaks the worker protocol.")
              .with(REPEATS));
  static final Option<Boolean> SIZES_ONLY =
      TABLE.add(Option.onOff("sizes-only", "Compare sizes, and time nothing."));
  static final Option<Boolean> QUICK =
      TABLE.add(Option.onOff("quick", "Less warm-up and fewer rounds, for a rough answer."));
  static final Option<Duration> WARMUP =
      TABLE.add(
          TrialOptions.warmupTime(
              "Warm-up for each operation; by default, until the JIT is quiet."));
  static final Option<Heap> WORKER_HEAP =
      TABLE.add(
          Option.of(
              "worker-heap",
              Heap::parse,
              "SIZE",
              "The heap of JVM workers, such as 2g; scaled to the data by default."));
  static final Option<Duration> TIMEOUT =
      TABLE.add(TrialOptions.timeout("A worker that takes longer fails."));
  static final Option<Path> EMIT =
      TABLE.add(Option.of("emit", PATH, "DIR", "Write each contender's bytes, and the schemas."));
  static final Option<Reading.Syntax> INPUT_FORMAT =
      TABLE.add(
          Option.of(
              "input-format",
              choice(Reading.Syntax.class),
              "KIND",
              "json, jsonl, csv, tsv or yaml, if the name does not tell; raw to compare compressors"
                  + " alone on any file."));
  static final Option<String> ENCODING =
      TABLE.add(
          Option.of(
              "encoding",
              FormatOptions::encoding,
              "NAME",
              "The input's encoding, if it is not UTF-8 and has no byte order mark."));

  static {
    TableOptions.FOR_NUMBERS.forEach(TABLE::add);
  }

  static final Option<Boolean> NO_HEADER =
      TABLE.add(Option.onOff("no-header", "The CSV has no header."));
  static final Option<String> NULL =
      TABLE.add(
          Option.of("null", TEXT, "TEXT", "CSV cells that stand for a missing value, such as NA.")
              .with(COMMA_SEPARATED));

  static {
    TABLE.add(TrialOptions.SETUP);
    TABLE.add(TrialOptions.ORDER);
  }

  private FormatOptions() {}

  private static String encoding(String name) {
    if (!(name.matches("[A-Za-z0-9][-\\w.:]*") && Charset.isSupported(name))) {
      throw new BadInput("there is no encoding " + name);
    }
    return name;
  }

  static Reading reading(Options options) {
    return new Reading(
        options.orNull(INPUT_FORMAT),
        options.orNull(ENCODING),
        TableOptions.flags(options),
        options.get(NO_HEADER),
        options.all(NULL));
  }

  /** A setup counts too: it may write the input, and a case has all its setups in place at once. */
  static boolean describesInput(Option<?> option) {
    return TableOptions.FOR_NUMBERS.contains(option)
        || List.of(
                INPUT_FORMAT,
                ENCODING,
                NO_HEADER,
                NULL,
                WORKER_HEAP,
                TrialOptions.SETUP,
                TrialOptions.CLEANUP)
            .contains(option);
  }

  static boolean isRaw(Options options) {
    return options.orNull(INPUT_FORMAT) == Reading.Syntax.RAW;
  }

  /** The flag that makes several messages of the records, if one is given. */
  static Optional<Option<?>> splitting(Options options) {
    if (options.has(BATCH) && options.get(EACH_RECORD)) {
      throw new BadInput("--batch cannot be combined with --each-record");
    }
    return Stream.<Option<?>>of(BATCH, EACH_RECORD).filter(options::has).findFirst();
  }

  static Optional<SchemaChoice> schema(Options options, SchemaLanguage language) {
    Option<String> option =
        switch (language) {
          case PROTO -> PROTO;
          case THRIFT -> THRIFT;
          case AVRO -> AVRO;
        };
    return options.find(option).map(text -> SchemaChoice.parse(text, language));
  }

  static List<Layout> layouts(Options options) {
    List<Layout> chosen = options.all(LAYOUT).stream().distinct().toList();
    if (options.get(EACH_RECORD) && chosen.contains(Layout.TABLE)) {
      throw new BadInput("--layout table cannot be combined with --each-record");
    }
    return chosen.isEmpty() ? List.of(Layout.RECORDS) : chosen;
  }

  static double warmupSeconds(Options options) {
    return options
        .find(WARMUP)
        .map(Quantities::seconds)
        .orElse(options.get(QUICK) ? 0.3 : FULL_WARMUP_SECONDS);
  }

  /** Whether a worker's compiler decides the length of its warm-up. */
  static boolean warmsUntilQuiet(Options options) {
    return !options.has(WARMUP) && !options.get(QUICK);
  }

  /** Whether the options leave the case to run in slices, if it can. */
  static boolean wantsSlices(Options options) {
    return !options.get(SIZES_ONLY)
        && options.find(TrialOptions.ORDER).orElse(Order.SLICES) == Order.SLICES;
  }

  /** How long each operation is timed. Whoever cuts the warm-up wants a short trial too. */
  static double measureSeconds(Options options) {
    return Math.max(0.02, Math.min(0.5, warmupSeconds(options) / 3));
  }
}
