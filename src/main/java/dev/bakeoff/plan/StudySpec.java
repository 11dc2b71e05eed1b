package dev.bakeoff.plan;

import dev.bakeoff.service.Service;
import dev.bakeoff.service.Services;
import dev.bakeoff.text.Placeholders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One study as the user described it: typed, immutable, and the same whether it came from flags or
 * from a file.
 *
 * @param file the study file, if there is one. Only its contenders may use {@code {tmp}}, {@code
 *     {dir}} and ports
 * @param directory where its commands run and its files are found
 * @param options those that concern the whole study; a contender has its own
 */
public record StudySpec(
    ContenderKind kind,
    @Nullable String title,
    @Nullable Path file,
    Path directory,
    Options options,
    List<CaseSpec> cases) {
  public StudySpec {
    cases = List.copyOf(cases);
    // The cases hold all that the parameters' flags said.
    options =
        kind.withDefaults(options)
            .without(StudyOptions.PARAMETER_LIST)
            .without(StudyOptions.PARAMETER_SCAN)
            .without(StudyOptions.PARAMETER_STEP);
    StudyOptions.TABLE.requireCompatible(options);
    options.requireValid();
  }

  /** The study that a command line's arguments and options describe. */
  public static StudySpec ofCommandLine(ContenderKind kind, List<String> arguments, Options given) {
    Options study = given.where(option -> option.is(Option.Trait.WHOLE_STUDY));
    Options own = given.where(option -> !option.is(Option.Trait.WHOLE_STUDY));
    List<CaseSpec> cases = kind.expand(arguments, own, study);
    // A kind that has inputs chooses its contenders later, and names them then.
    return new StudySpec(
        kind,
        null,
        null,
        Path.of(""),
        kind.inputsKey().isPresent() ? study : study.without(StudyOptions.NAME),
        cases);
  }

  /** The services of all its cases and contenders. */
  public Stream<Service> services() {
    return cases.stream()
        .flatMap(
            spec ->
                Stream.concat(
                    spec.sharedServices().stream(),
                    spec.contenders().stream()
                        .flatMap(contender -> contender.services().stream())));
  }

  /** Its services' templates, each as the name of a file or as its text. */
  public List<String> templates() {
    return services().flatMap(service -> service.templates().values().stream()).distinct().toList();
  }

  /** The templates that are files. */
  public List<String> templateFiles() {
    return services().flatMap(service -> service.templateFiles().stream()).distinct().toList();
  }

  /** What its author wrote: its commands, inputs, options and services. */
  public List<String> texts() {
    return Stream.of(
            cases.stream().map(CaseSpec::input).flatMap(Stream::ofNullable),
            contenders().map(ContenderSpec::subject),
            contenders()
                .map(each -> each.options().where(option -> !option.is(Option.Role.REPORT)))
                .flatMap(own -> own.texts().values().stream()),
            services().map(Service::start),
            templates().stream(),
            variables().stream().map(Map.Entry::getValue))
        .flatMap(texts -> texts)
        .distinct()
        .toList();
  }

  /** Every value that it gives to a variable. */
  public List<Map.Entry<String, String>> variables() {
    return Stream.concat(
            contenders().flatMap(each -> each.options().all(TrialOptions.ENV).stream()),
            services().flatMap(each -> each.environment().entrySet().stream()))
        .distinct()
        .toList();
  }

  private Stream<ContenderSpec> contenders() {
    return cases.stream().flatMap(spec -> spec.contenders().stream());
  }

  public StudySpec with(Options others) {
    return new StudySpec(kind, title, file, directory, others, cases);
  }

  public StudySpec with(List<CaseSpec> others) {
    return new StudySpec(kind, title, file, directory, options, others);
  }

  /**
   * Fills in what only a study file may use, its ports and folders, and then a revision's paths.
   */
  ContenderSpec placed(ContenderSpec contender, Map<String, String> portsAndFolders) {
    ContenderSpec filled =
        file == null
            ? contender
            : contender.filled(withDir(portsAndFolders, contender.directory()));
    return filled.redirected(kind.describesRequests());
  }

  String placed(String input, ContenderSpec baseline, Map<String, String> portsAndFolders) {
    String filled =
        file == null
            ? input
            : Placeholders.fill(input, withDir(portsAndFolders, baseline.directory()));
    return baseline.checkout() == null ? filled : baseline.checkout().redirection().apply(filled);
  }

  private static Map<String, String> withDir(Map<String, String> placeholders, Path folder) {
    Map<String, String> all = new HashMap<>(placeholders);
    all.put("dir", folder.toAbsolutePath().toString());
    return all;
  }

  /**
   * The cases with made-up ports and folders, for checking and describing them before any exist.
   */
  public List<CaseSpec> samples() {
    return cases.stream()
        .map(
            spec ->
                spec.map(
                    contender ->
                        placed(
                            contender,
                            Services.samplePlaceholders(
                                spec.sharedServices(), contender.services()))))
        .toList();
  }
}
