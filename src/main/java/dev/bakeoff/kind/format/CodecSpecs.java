package dev.bakeoff.kind.format;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.kind.format.binding.SchemaUse;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands what the user chose into contenders: each codec in each layout, plain and compressed. */
final class CodecSpecs {
  private static final Pattern PYTHON_MODULE =
      Pattern.compile(CodecSpec.PYTHON + "[\\w.]+(:[\\w.]+:[\\w.]+)?");
  private static final Pattern NODE_MODULE =
      Pattern.compile(CodecSpec.NODE + "[^:\\s]+(:[\\w.$]+:[\\w.$]+)?");

  private CodecSpecs() {}

  /**
   * A spec with a subject is that one codec, which may be written with its compressor. One without
   * stands for all the chosen codecs.
   *
   * @param inJars the names of the codecs in the user's jars
   */
  static List<CodecSpec> of(ContenderSpec contender, List<String> inJars) {
    Options options = contender.options();
    if (FormatOptions.isRaw(options)) {
      return compressorsAlone(contender);
    }
    FormatOptions.splitting(options);
    List<Layout> layouts = FormatOptions.layouts(options);
    List<CodecSpec> specs = new ArrayList<>();
    for (String subject :
        contender.subject().isEmpty() ? chosen(options, inJars) : List.of(contender.subject())) {
      String[] parts = subject.strip().split("\\+", 2);
      List<@Nullable String> compressors = new ArrayList<>();
      compressors.add(parts.length > 1 ? parts[1] : null);
      compressors.addAll(parts.length > 1 ? List.of() : options.all(FormatOptions.COMPRESS));
      for (Layout layout : layouts) {
        for (String compress : compressors) {
          CodecSpec spec = new CodecSpec("", parts[0], layout, compress, contender);
          // This refuses an unknown compressor, or a level out of its range.
          spec.compressor();
          specs.add(
              spec.named(
                  name(
                      spec,
                      contender,
                      layouts.size() == 1 && Objects.equals(compress, compressors.get(0)))));
        }
      }
    }
    return specs;
  }

  /** If a spec stands for just one codec, a spec that has it as its subject. */
  static Optional<ContenderSpec> asOne(ContenderSpec given) {
    List<CodecSpec> specs = of(given, List.of());
    if (!given.subject().isEmpty()) {
      return specs.size() == 1 ? Optional.of(given) : Optional.empty();
    }
    // It takes a worker to tell how many codecs a jar has.
    if (specs.size() > 1 || given.options().has(FormatOptions.CODEC_JAR)) {
      return Optional.empty();
    }
    CodecSpec only = specs.get(0);
    String subject =
        Stream.of(only.codec(), only.compress())
            .filter(part -> part != null && !part.isEmpty())
            .collect(joining("+"));
    return Optional.of(
        new ContenderSpec(
            only.name(),
            subject,
            given.parameters(),
            given.options(),
            List.of(),
            given.directory(),
            null,
            null,
            given.place()));
  }

  /** On a raw file, a contender is a compressor, or a module of Python or Node that is one. */
  private static List<CodecSpec> compressorsAlone(ContenderSpec contender) {
    Options options = contender.options();
    for (Option<?> option :
        List.of(
            FormatOptions.EACH_RECORD,
            FormatOptions.BATCH,
            FormatOptions.LAYOUT,
            FormatOptions.PROTO,
            FormatOptions.THRIFT,
            FormatOptions.AVRO,
            FormatOptions.CODEC_JAR,
            FormatOptions.WORKER)) {
      if (options.has(option)) {
        throw new BadInput(
            option + " cannot be combined with --input-format raw, which takes the file as bytes");
      }
    }
    List<String> chosen = new ArrayList<>(options.all(FormatOptions.CODECS));
    chosen.addAll(options.all(FormatOptions.COMPRESS));
    if (!contender.subject().isEmpty()) {
      chosen = List.of(contender.subject().strip());
    } else if (chosen.isEmpty()) {
      chosen = Compressor.ALL.stream().map(Compressor.Algorithm::name).toList();
    }
    List<CodecSpec> specs = new ArrayList<>();
    for (String each : chosen) {
      if (Codecs.named(each.replaceFirst("^" + CodecSpec.PYTHON + "|\\+.*", ""))
          .filter(codec -> !each.startsWith(CodecSpec.PYTHON) || each.endsWith(Codecs.GENERATED))
          .isPresent()) {
        throw new BadInput(
            "--input-format raw compares compressors alone, and " + each + " is a codec");
      }
      boolean module = each.startsWith(CodecSpec.PYTHON) || each.startsWith(CodecSpec.NODE);
      CodecSpec spec =
          new CodecSpec(
              "",
              module ? each : CodecSpec.NO_CODEC,
              Layout.RECORDS,
              module ? null : each,
              contender);
      spec.compressor();
      specs.add(spec.named(name(spec, contender, true)));
    }
    return specs;
  }

  private static String name(CodecSpec spec, ContenderSpec contender, boolean justAsWritten) {
    if (contender.subject().isEmpty()) {
      // Such a spec has a name only if it stands for a revision.
      return spec.codec()
          + spec.suffix()
          + (contender.name().isEmpty() ? "" : "@" + contender.name());
    }
    return justAsWritten ? contender.name() : contender.name() + spec.suffix();
  }

  private static List<String> chosen(Options options, List<String> inJars) {
    List<String> codecs =
        options.has(FormatOptions.CODECS)
            ? options.all(FormatOptions.CODECS)
            : Codecs.ALL.stream()
                .filter(codec -> isDefault(codec, options))
                .map(Codecs.BuiltIn::name)
                .toList();
    List<String> own = own(options, inJars);
    // The user's own codecs all join in, unless some of them were picked.
    return Collections.disjoint(codecs, own)
        ? Stream.concat(codecs.stream(), own.stream()).toList()
        : codecs;
  }

  /** With a schema of the user's, the generated code for its format is a default too. */
  static boolean isDefault(Codecs.BuiltIn codec, Options options) {
    return codec.byDefault()
        || (codec.language() != null
            && codec.name().matches("[a-z]+" + Codecs.GENERATED)
            && FormatOptions.schema(options, codec.language()).isPresent());
  }

  /** The names of the user's own codecs: those in jars, and workers. */
  static List<String> own(Options options, List<String> inJars) {
    List<String> own = new ArrayList<>(inJars);
    own.addAll(options.byName(FormatOptions.WORKER).keySet());
    for (String name : own) {
      if (Codecs.named(name).isPresent() || Collections.frequency(own, name) > 1) {
        throw new BadInput("two codecs are named " + name + "; rename yours");
      }
    }
    return own;
  }

  /** Refuses a codec that there is not, or whose program is missing. */
  static void requireAvailable(CodecSpec spec, List<String> inJars) {
    Options options = spec.options();
    String worker = options.byName(FormatOptions.WORKER).get(spec.codec());
    List<String> known =
        Stream.of(
                Codecs.ALL.stream().map(Codecs.BuiltIn::name).toList(),
                CodecSpec.GENERATED_FOR_PYTHON,
                own(options, inJars))
            .flatMap(List::stream)
            .toList();
    Map<String, String> environment = options.byName(TrialOptions.ENV);
    if (worker != null) {
      Shell.require("--worker", Shell.split(worker).get(0), spec.directory(), environment);
    } else if (PYTHON_MODULE.matcher(spec.codec()).matches()
        || CodecSpec.GENERATED_FOR_PYTHON.contains(spec.codec())) {
      Shell.require("--python", options.get(FormatOptions.PYTHON), spec.directory(), environment);
    } else if (NODE_MODULE.matcher(spec.codec()).matches()) {
      Shell.require("--node", options.get(FormatOptions.NODE), spec.directory(), environment);
    } else if (!known.contains(spec.codec())
        && !(spec.codec().equals(CodecSpec.NO_CODEC) && FormatOptions.isRaw(options))) {
      throw new BadInput(
          "there is no codec \""
              + spec.codec()
              + "\"; --list shows them."
              + Spelling.didYouMean(spec.codec(), known));
    }
    spec.schemaUse().ifPresent(use -> requireSchemaFiles(use, spec));
  }

  private static void requireSchemaFiles(SchemaUse use, CodecSpec spec) {
    if (use.own() != null) {
      FileChecks.requireReadable("the schema", spec.directory().resolve(use.own().file()));
    }
    for (String place : use.importFolders()) {
      if (use.language() == SchemaLanguage.AVRO) {
        if (!Files.exists(spec.directory().resolve(place))) {
          throw new BadInput("--avro-path: there is no file or folder " + place);
        }
      } else if (!Files.isDirectory(spec.directory().resolve(place))) {
        throw new BadInput("--proto-path: there is no folder " + place);
      }
    }
    if (use.language() != SchemaLanguage.AVRO
        && Shell.find(use.compiler(), spec.directory(), Map.of()).isEmpty()) {
      throw new BadInput(
          spec.codec()
              + " needs "
              + use.compiler()
              + ", which is not found; "
              + use.language().howToInstall());
    }
  }
}
