package dev.bakeoff.study;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Variants;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a study's {@code contenders}. The command line wins over a contender, and that over its
 * section.
 */
final class ContenderKeys {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<![$%])\\{([\\w-]+(\\.\\w+)?)}");

  /** Bakeoff's own placeholders, and awk's {@code {print}}, which is close to {@code {port}}. */
  private static final List<String> NO_MISTAKES =
      List.of("port", "tmp", "dir", "study.tmp", "print");

  private final ContenderKind kind;
  private final Map<String, Option<?>> keys;
  private final Map<String, Item> section;
  private final @Nullable Item sharedServices;
  private final Options defaults;
  private final Options overrides;
  private final Path directory;

  ContenderKeys(
      ContenderKind kind,
      Map<String, Item> section,
      @Nullable Item sharedServices,
      Options overrides,
      Path directory) {
    this.kind = kind;
    this.keys = StudyFile.contenderOptions(kind);
    this.section = section;
    this.sharedServices = sharedServices;
    this.defaults = OptionKeys.read(section, keys, directory);
    this.overrides = overrides;
    this.directory = directory;
  }

  /**
   * For a study that names no contenders: its one subject, or the variants that a suite's settings
   * make of it, or else one spec, which stands for those that the kind chooses.
   */
  List<ContenderSpec> unnamed(Map<String, String> parameters, List<Service> shared, Place place) {
    Options options = options(Options.NONE);
    if (kind.inputsKey().isPresent()) {
      return List.of(spec(new Grid.Template("", "", options), parameters, List.of(), place));
    }
    Item subject = section.get(kind.subjectKey());
    if (subject == null) {
      throw place.error("the study needs \"" + kind.subjectKey() + "\" or \"contenders\"");
    }
    if (!kind.hasOneSubject()) {
      return List.of(read(subject.namedByItsText(), parameters, shared));
    }
    String line = SubjectKeys.read(subject, section, Map.of(), parameters);
    return place.blame(() -> new Variants(options).templates(line, parameters.keySet())).stream()
        .map(each -> spec(each, parameters, List.of(), place))
        .toList();
  }

  private ContenderSpec spec(
      Grid.Template template, Map<String, String> parameters, List<Service> services, Place place) {
    return new ContenderSpec(
            Placeholders.fill(template.name(), parameters),
            template.subject(),
            parameters,
            template.options(),
            services,
            directory,
            null,
            null,
            place)
        .filled(parameters);
  }

  /** One contender under one combination of parameters. */
  ContenderSpec read(Item contender, Map<String, String> parameters, List<Service> shared) {
    Map<String, Item> own =
        contender.isMapping() || (contender.isEmpty() && kind.hasOneSubject())
            ? contender.members(allowedKeys())
            : Map.of(kind.subjectKey(), contender);
    Item subject = own.getOrDefault(kind.subjectKey(), section.get(kind.subjectKey()));
    if (subject == null) {
      throw contender.error(
          "the contender " + contender.key() + " needs \"" + kind.subjectKey() + "\"");
    }
    List<Service> services = ServiceKeys.read(own.get(StudyFile.SERVICES), parameters, directory);
    Set<String> known = new HashSet<>(parameters.keySet());
    Stream.concat(services.stream(), shared.stream())
        .forEach(
            service -> known.addAll(List.of(service.name() + ".port", service.name() + ".tmp")));
    Options options = options(OptionKeys.read(own, keys, directory));
    (kind.hasBracesOfItsOwn(options)
            ? Stream.of(own.get(StudyFile.SERVICES), sharedServices)
            : Stream.of(contender, subject, sharedServices))
        .filter(Objects::nonNull)
        .flatMap(item -> item.scalars(0))
        .forEach(item -> requireKnownPlaceholders(item, known));
    known.addAll(List.of("tmp", "dir"));
    Stream.concat(Stream.of(contender), section.values().stream())
        .flatMap(item -> item.scalars(0))
        .forEach(item -> item.place().blame(() -> kind.checkBraces(item.text(), known)));
    String line;
    if (kind.hasOneSubject()) {
      contender.place().blame(() -> new Variants(options).requireOne());
      line = SubjectKeys.read(subject, section, own, parameters);
    } else {
      line = subject.text().strip();
    }
    return spec(
        new Grid.Template(contender.key(), line, options), parameters, services, contender.place());
  }

  private List<String> allowedKeys() {
    List<String> allowed = new ArrayList<>(keys.keySet());
    allowed.addAll(StudyFile.subjectKeys(kind));
    if (kind.inputsKey().isEmpty()) {
      allowed.add(StudyFile.SERVICES);
    }
    return allowed;
  }

  private Options options(Options own) {
    return defaults.overriddenBy(own, kind.options()).overriddenBy(overrides, kind.options());
  }

  /** Other braces belong to the shell or to a program, so only a near miss is a mistake. */
  private static void requireKnownPlaceholders(Item item, Set<String> known) {
    for (Matcher match = PLACEHOLDER.matcher(item.text()); match.find(); ) {
      String name = match.group(1);
      String suggestion = Spelling.didYouMean(name, known);
      if (!known.contains(name)
          && !NO_MISTAKES.contains(name)
          && (!suggestion.isEmpty() || name.endsWith(".port"))) {
        throw item.error("unknown placeholder {" + name + "}." + suggestion);
      }
    }
  }
}
