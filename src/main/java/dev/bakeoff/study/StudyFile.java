package dev.bakeoff.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.ParameterSpace;
import dev.bakeoff.plan.SecretSources;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** A study file, read and checked as far as it can be without its parameters' values. */
public final class StudyFile {
  static final String FILES = "files";
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<![$%])\\{([\\w-]+(\\.\\w+)?)}");

  private final Item root;
  private final Map<String, Item> top;
  private final Kind kind;
  private final Map<String, Item> section;
  private final Map<String, Item> contenders;
  private final Map<String, OptionSpec> studyKeys;

  /** {@code studyFlags} are those that concern the whole study, whatever its kind. */
  public StudyFile(Path file, List<OptionSpec> studyFlags) {
    root = Item.load(file);
    studyKeys = Kind.keys(studyFlags);
    top =
        root.members(
            union(
                List.of("title", "parameters", "services", "contenders"),
                Kind.ALL.stream().map(Kind::section).toList(),
                studyKeys.keySet()));
    contenders = top.containsKey("contenders") ? top.get("contenders").members() : Map.of();
    kind = findKind();
    section =
        top.containsKey(kind.section())
            ? top.get(kind.section())
                .members(
                    union(
                        kind.keys().keySet(),
                        studyKeys.keySet(),
                        List.of(kind.isFormats() ? FILES : kind.subject())))
            : Map.of();
    if (contenders.isEmpty() && !kind.isFormats()) {
      throw root.error("the study needs \"contenders\"");
    }
    if (kind.isFormats() && (!section.containsKey(FILES) || top.containsKey("services"))) {
      throw top.getOrDefault(kind.section(), root)
          .error("a study of formats needs \"files\" in its formats section, and has no services");
    }
  }

  private static List<String> union(
      Collection<String> one, Collection<String> two, Collection<String> three) {
    return Stream.of(one, two, three).flatMap(Collection::stream).toList();
  }

  private Kind findKind() {
    List<Kind> sections =
        Kind.ALL.stream().filter(each -> top.containsKey(each.section())).toList();
    if (sections.size() > 1) {
      throw requireNonNull(top.get(sections.get(1).section()))
          .error("a study has only one of run, load and formats");
    }
    return sections.stream()
        .findFirst()
        .orElseGet(
            () ->
                Kind.ALL.stream()
                    .filter(
                        each ->
                            contenders.values().stream()
                                .anyMatch(
                                    contender ->
                                        contender.isMapping()
                                            && contender.members().containsKey(each.subject())))
                    .findFirst()
                    .orElse(Kind.ALL.get(0)));
  }

  public Kind kind() {
    return kind;
  }

  public Path directory() {
    return requireNonNullElse(root.file().getParent(), Path.of(""));
  }

  public @Nullable String title() {
    return top.containsKey("title") ? top.get("title").text() : null;
  }

  /** The flags that concern the whole study. Files that they name are in the study's folder. */
  public FlagValues studyFlags(Consumer<FlagValues> check) {
    Map<String, List<String>> values =
        new LinkedHashMap<>(
            FlagKeys.read(top, studyKeys, check)
                .overriddenBy(FlagKeys.read(section, studyKeys, check))
                .byFlag());
    studyKeys.values().stream()
        .filter(flag -> flag.paramLabel().matches("FILE|JOURNAL"))
        .forEach(
            flag ->
                values.computeIfPresent(
                    flag.longestName(),
                    (name, files) ->
                        files.stream()
                            .map(
                                file ->
                                    file.equals("-") ? file : directory().resolve(file).toString())
                            .toList()));
    return new FlagValues(values);
  }

  /** The file's parameters; {@code given} ones take the place of those with the same name. */
  public List<Map<String, String>> combinations(ParameterSpace given) {
    ParameterSpace all = new ParameterSpace();
    for (Item parameter :
        top.containsKey("parameters")
            ? top.get("parameters").members().values()
            : List.<Item>of()) {
      if (parameter.items().isEmpty()) {
        throw parameter.error("the parameter " + parameter.key() + " has no values");
      }
      all.add(parameter.key(), parameter.texts());
    }
    return all.overriddenBy(given).combinations();
  }

  /** Shows every value of the file to the masker, with the key that it stands under. */
  public void teach(SecretSources secrets) {
    root.scalars(0)
        .filter(item -> !item.key().equals("secret"))
        .forEach(
            item ->
                secrets.learn(contenders.containsKey(item.key()) ? "" : item.key(), item.text()));
  }

  List<String> files() {
    return requireNonNull(section.get(FILES)).texts();
  }

  List<Service> sharedServices(Map<String, String> parameters) {
    return ServiceKeys.read(top.get("services"), parameters, directory());
  }

  /** One contender under one combination of parameters. */
  record Candidate(
      String name, String subject, FlagValues flags, List<Service> services, String origin) {}

  List<Candidate> candidates(Map<String, String> parameters) {
    Map<String, OptionSpec> flags = kind.keys();
    Consumer<FlagValues> check = one -> one.filled(parameters).into(kind.options().get());
    FlagValues defaults = FlagKeys.read(section, flags, check);
    if (contenders.isEmpty()) {
      return List.of(
          new Candidate(
              "",
              "",
              defaults.filled(parameters),
              List.of(),
              top.getOrDefault(kind.section(), root).place()));
    }
    List<Candidate> candidates = new ArrayList<>();
    for (Item contender : contenders.values()) {
      Map<String, Item> keys =
          contender.isMapping()
              ? contender.members(
                  union(
                      flags.keySet(),
                      List.of(kind.subject()),
                      kind.isFormats() ? List.of() : List.of("services")))
              : Map.of(kind.subject(), contender);
      Item subject = keys.getOrDefault(kind.subject(), section.get(kind.subject()));
      if (subject == null) {
        throw contender.error(
            "the contender " + contender.key() + " needs \"" + kind.subject() + "\"");
      }
      List<Service> services = ServiceKeys.read(keys.get("services"), parameters, directory());
      Set<String> known = new HashSet<>(parameters.keySet());
      Stream.concat(services.stream(), sharedServices(parameters).stream())
          .forEach(
              service -> known.addAll(List.of(service.name() + ".port", service.name() + ".tmp")));
      Stream.of(contender, subject, top.get("services"))
          .filter(Objects::nonNull)
          .flatMap(item -> item.scalars(0))
          .forEach(item -> requireKnownPlaceholders(item, known));
      candidates.add(
          new Candidate(
              Placeholders.fill(contender.key(), parameters),
              Placeholders.fill(subject.text().strip(), parameters),
              defaults.overriddenBy(FlagKeys.read(keys, flags, check)).filled(parameters),
              services,
              contender.place()));
    }
    return candidates;
  }

  /** Other braces belong to the shell or to a program, so only a near miss is a mistake. */
  private static void requireKnownPlaceholders(Item item, Set<String> known) {
    for (Matcher match = PLACEHOLDER.matcher(item.text()); match.find(); ) {
      String name = match.group(1);
      String suggestion = Spelling.didYouMean(name, known);
      if (!known.contains(name)
          && !List.of("port", "tmp", "dir", "study.tmp", "print").contains(name)
          && (!suggestion.isEmpty() || name.endsWith(".port"))) {
        throw item.error("unknown placeholder {" + name + "}." + suggestion);
      }
    }
  }
}
