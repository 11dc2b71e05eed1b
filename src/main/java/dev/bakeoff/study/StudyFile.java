package dev.bakeoff.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Combinations;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.ParameterSpace;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One study file: its keys, checked against those of its kind, and the study that they describe.
 */
final class StudyFile {
  static final String SERVICES = "services";
  static final String DIRECTORY = "directory";
  private static final List<String> TOP_KEYS =
      List.of("title", DIRECTORY, "parameters", SERVICES, "contenders");

  private final Item root;
  private final Path directory;
  private final OptionTable studyOptions = Kinds.studyFileOptions();
  private final Map<String, Item> top;
  private final Map<String, Item> contenders;
  private final ContenderKind kind;
  private final Map<String, Item> section;

  StudyFile(Path file) {
    root = Item.load(file);
    top = root.members();
    contenders = members("contenders");
    kind = findKind();
    section = section();
    directory = directory(requireNonNullElse(file.getParent(), Path.of("")));
    Optional<String> inputs = kind.inputsKey();
    if (inputs.isPresent() && (!section.containsKey(inputs.get()) || top.containsKey(SERVICES))) {
      throw sectionItem()
          .error(
              "a study of "
                  + kind.name()
                  + " needs \""
                  + inputs.get()
                  + "\" in its "
                  + kind.name()
                  + " section, and has no services");
    }
  }

  /**
   * The keys of the kind's section, which may stand at the top as well. A section that is a single
   * value is short for its main key, as in {@code run: ./prog}.
   */
  private Map<String, Item> section() {
    List<String> own =
        union(
            contenderOptions(kind).keySet(),
            kind.inputsKey().map(List::of).orElse(subjectKeys(kind)));
    List<String> inEither = union(own, studyOptions.keys().keySet());
    root.members(union(union(TOP_KEYS, sectionNames()), inEither));
    Map<String, Item> keys = new LinkedHashMap<>();
    Item given = top.get(kind.name());
    if (given != null) {
      keys.putAll(
          given.isMapping() || given.isEmpty()
              ? given.members(inEither)
              : Map.of(mainKey(kind), given));
    }
    for (Item item : top.values()) {
      if (own.contains(item.key()) && keys.put(item.key(), item) != null) {
        throw item.error("\"" + item.key() + "\" is given both here and in " + kind.name());
      }
    }
    return keys;
  }

  private static String mainKey(ContenderKind kind) {
    return kind.inputsKey().orElse(kind.subjectKey());
  }

  /** The keys that say what a contender of this kind measures. */
  static List<String> subjectKeys(ContenderKind kind) {
    return union(List.of(kind.subjectKey()), kind.hasOneSubject() ? SubjectKeys.PARTS : List.of());
  }

  private Path directory(Path ofTheFile) {
    Item named = top.get(DIRECTORY);
    if (named == null) {
      return ofTheFile;
    }
    Path folder = ofTheFile.resolve(named.as(ValueTypes.PATH::read));
    if (!Files.isDirectory(folder)) {
      throw named.error("there is no folder " + folder);
    }
    return folder;
  }

  /** The keys that a contender of this kind may have, beside its subject and its services. */
  static Map<String, Option<?>> contenderOptions(ContenderKind kind) {
    Map<String, Option<?>> keys = kind.options().keys();
    keys.values().removeIf(option -> option.is(Option.Trait.WHOLE_STUDY));
    return keys;
  }

  private static List<String> union(Collection<String> one, Collection<String> two) {
    return Stream.concat(one.stream(), two.stream()).toList();
  }

  private static List<String> sectionNames() {
    return Kinds.ALL.stream().map(ContenderKind::name).toList();
  }

  private Map<String, Item> members(String key) {
    return top.containsKey(key) ? top.get(key).members() : Map.of();
  }

  private Item sectionItem() {
    return top.getOrDefault(kind.name(), root);
  }

  /** The section tells the kind. Without one, the key that says what to measure does. */
  private ContenderKind findKind() {
    List<ContenderKind> withSection =
        Kinds.ALL.stream().filter(each -> top.containsKey(each.name())).toList();
    if (withSection.size() > 1) {
      throw requireNonNull(top.get(withSection.get(1).name()))
          .error("a study has only one of " + String.join(", ", sectionNames()));
    }
    return withSection.stream()
        .findFirst()
        .or(() -> Kinds.ALL.stream().filter(each -> hasSubjectOf(each)).findFirst())
        .orElse(Kinds.ALL.get(0));
  }

  private boolean hasSubjectOf(ContenderKind each) {
    return top.containsKey(mainKey(each))
        || contenders.values().stream()
            .anyMatch(one -> one.isMapping() && one.members().containsKey(each.subjectKey()));
  }

  ContenderKind kind() {
    return kind;
  }

  StudySpec toSpec(Options overrides) {
    if (overrides.has(StudyOptions.NAME)) {
      throw new BadInput("--name does not apply to a study file, whose keys name the contenders");
    }
    Options study =
        OptionKeys.read(top, studyOptions.keys(), directory)
            .overriddenBy(OptionKeys.read(section, studyOptions.keys(), directory), studyOptions)
            .overriddenBy(
                overrides.where(option -> option.is(Option.Trait.WHOLE_STUDY)), studyOptions);
    // Flags such as --reference arrange a command line's contenders, which a file lists itself.
    for (Option<?> option : overrides.settings().keySet()) {
      if (option.is(Option.Trait.FLAG_ONLY) && !option.is(Option.Trait.WHOLE_STUDY)) {
        throw new BadInput(option.flag() + " does not apply to a study file");
      }
    }
    ContenderKeys reader =
        new ContenderKeys(
            kind,
            section,
            top.get(SERVICES),
            overrides.where(option -> !option.is(Option.Trait.WHOLE_STUDY)),
            directory);
    List<CaseSpec> combinations = new ArrayList<>();
    for (Map<String, String> parameters :
        parameters().overriddenBy(StudyOptions.parameters(study)).combinations()) {
      List<Service> shared = ServiceKeys.read(top.get(SERVICES), parameters, directory);
      List<ContenderSpec> specs =
          contenders.isEmpty()
              ? reader.unnamed(parameters, shared, sectionItem().place())
              : contenders.values().stream()
                  .map(contender -> reader.read(contender, parameters, shared))
                  .toList();
      combinations.add(new CaseSpec(parameters, specs, null, shared));
    }
    List<String> files = kind.inputsKey().map(this::inputs).orElse(List.of());
    return new StudySpec(
        kind,
        top.containsKey("title") ? top.get("title").text() : null,
        root.file(),
        directory,
        study,
        Combinations.toCases(kind, combinations, files, study));
  }

  private List<String> inputs(String key) {
    Item files = requireNonNull(section.get(key));
    if (files.items().isEmpty()) {
      throw files.error("\"" + key + "\" names no file");
    }
    return files.texts();
  }

  private ParameterSpace parameters() {
    ParameterSpace all = new ParameterSpace();
    for (Item parameter : members("parameters").values()) {
      if (parameter.items().isEmpty()) {
        throw parameter.error("the parameter " + parameter.key() + " has no values");
      }
      all.add(parameter.key(), parameter.texts());
    }
    return all;
  }
}
