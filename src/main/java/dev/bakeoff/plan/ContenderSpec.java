package dev.bakeoff.plan;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.revision.Checkout;
import dev.bakeoff.revision.Redirection;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One contender as the user described it, with its case's parameters filled in. A kind may make
 * several contenders of one spec, as formats does with each compressor.
 *
 * @param name as it was given; planning makes it distinct. It is empty, like the subject, if the
 *     kind is to choose the contenders
 * @param subject the command, URL or codec
 * @param services its own servers, started for each of its trials
 * @param directory where its commands run and its files are found
 * @param revision the commit that it is to run in, if any
 * @param checkout that commit's files, once they are there
 */
public record ContenderSpec(
    String name,
    String subject,
    Map<String, String> parameters,
    Options options,
    List<Service> services,
    Path directory,
    @Nullable String revision,
    @Nullable Checkout checkout,
    Place place) {
  private static final List<Option<?>> HOOKS =
      List.of(
          TrialOptions.SETUP,
          TrialOptions.RELINK,
          TrialOptions.CLEANUP,
          TrialOptions.PREPARE,
          TrialOptions.CONCLUDE,
          TrialOptions.CHECK);

  public ContenderSpec {
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    services = List.copyOf(services);
  }

  /** A contender of a command line. */
  public static ContenderSpec of(
      String name, String subject, Map<String, String> parameters, Options options) {
    return new ContenderSpec(
        name, subject, parameters, options, List.of(), Path.of(""), null, null, Place.COMMAND_LINE);
  }

  public ContenderSpec named(String other) {
    return new ContenderSpec(
        other, subject, parameters, options, services, directory, revision, checkout, place);
  }

  public ContenderSpec with(Options other) {
    return new ContenderSpec(
        name, subject, parameters, other, services, directory, revision, checkout, place);
  }

  public ContenderSpec atRevision(String other) {
    return new ContenderSpec(
        name, subject, parameters, options, services, directory, other, checkout, place);
  }

  public ContenderSpec in(Checkout other) {
    return new ContenderSpec(
        name, subject, parameters, options, services, other.directory(), revision, other, place);
  }

  /** Fills placeholders in the subject and the options. */
  public ContenderSpec filled(Map<String, String> placeholders) {
    return new ContenderSpec(
        name,
        Placeholders.fill(subject, placeholders),
        parameters,
        options.filled(placeholders),
        services,
        directory,
        revision,
        checkout,
        place);
  }

  /**
   * This contender with every path into the user's tree, in its texts and in the inherited
   * variables, leading into its checkout.
   *
   * @param requests whether its subject and options, but for the hooks, describe requests
   */
  ContenderSpec redirected(boolean requests) {
    if (checkout == null) {
      return this;
    }
    Redirection paths = checkout.redirection();
    UnaryOperator<String> change = requests ? paths::applyToFiles : paths::apply;
    List<String> variables =
        checkout.environment(options.byName(TrialOptions.ENV)).entrySet().stream()
            .map(each -> each.getKey() + "=" + each.getValue())
            .toList();
    Options redirected =
        options
            .rewritten(change)
            .overriddenBy(options.where(HOOKS::contains).rewritten(paths::apply), new OptionTable())
            .with(Setting.read(TrialOptions.ENV, variables, place));
    return new ContenderSpec(
        name,
        change.apply(subject),
        parameters,
        redirected,
        services,
        directory,
        revision,
        checkout,
        place);
  }

  public ContenderHeader header() {
    Map<String, String> settings = options.asSettings();
    services.forEach(service -> settings.putAll(service.describe()));
    if (revision != null) {
      settings.put(ContenderHeader.COMMIT, revision);
    }
    return new ContenderHeader(name, subject, parameters, settings);
  }
}
