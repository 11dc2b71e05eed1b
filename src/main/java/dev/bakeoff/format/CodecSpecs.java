package dev.bakeoff.format;

import dev.bakeoff.format.codec.Codecs;
import dev.bakeoff.format.tree.Layout;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands what the user chose into contenders: each codec in each layout, plain and compressed. */
final class CodecSpecs {
  private CodecSpecs() {}

  /**
   * A spec with a subject is that one codec, which may be written with its compressor. One without
   * stands for all the chosen codecs.
   *
   * @param inJars the names of the codecs in the user's jars
   */
  static List<CodecSpec> of(ContenderSpec contender, List<String> inJars) {
    Options options = contender.options();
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
          CodecSpec spec =
              new CodecSpec("", parts[0], layout, compress, options, contender.directory());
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
                .filter(Codecs.BuiltIn::byDefault)
                .map(Codecs.BuiltIn::name)
                .toList();
    List<String> own = own(options, inJars);
    // The user's own codecs all join in, unless some of them were picked.
    return Collections.disjoint(codecs, own)
        ? Stream.concat(codecs.stream(), own.stream()).toList()
        : codecs;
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
        Stream.concat(Codecs.ALL.stream().map(Codecs.BuiltIn::name), own(options, inJars).stream())
            .toList();
    if (worker != null) {
      Shell.require("--worker", Shell.split(worker).get(0), spec.directory(), Map.of());
    } else if (spec.codec().matches(CodecSpec.PYTHON + "[\\w.]+")) {
      Shell.require("--python", options.get(FormatOptions.PYTHON), spec.directory(), Map.of());
    } else if (!known.contains(spec.codec())) {
      throw new BadInput(
          "there is no codec \""
              + spec.codec()
              + "\"; --list shows them."
              + Spelling.didYouMean(spec.codec(), known));
    }
  }
}
