package dev.bakeoff.plan;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One contender as the user described it, with its case's parameters filled in. A kind may make
 * several contenders of one spec, as formats does with each compressor.
 *
 * @param name as it was given; planning masks it and makes it distinct. It is empty, like the
 *     subject, if the kind is to choose the contenders
 * @param subject the command, URL or codec
 * @param services its own servers, started for each of its trials
 * @param directory where its commands run and its files are found
 * @param revision the commit that it is to run in, if any
 */
public record ContenderSpec(
    String name,
    String subject,
    Map<String, String> parameters,
    Options options,
    List<Service> services,
    Path directory,
    @Nullable String revision,
    Place place) {
  public ContenderSpec {
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    services = List.copyOf(services);
  }

  /** A contender of a command line. */
  public static ContenderSpec of(
      String name, String subject, Map<String, String> parameters, Options options) {
    return new ContenderSpec(
        name, subject, parameters, options, List.of(), Path.of(""), null, Place.COMMAND_LINE);
  }

  public ContenderSpec named(String other) {
    return new ContenderSpec(
        other, subject, parameters, options, services, directory, revision, place);
  }

  public ContenderSpec with(Options other) {
    return new ContenderSpec(
        name, subject, parameters, other, services, directory, revision, place);
  }

  public ContenderSpec atRevision(String other) {
    return new ContenderSpec(name, subject, parameters, options, services, directory, other, place);
  }

  public ContenderSpec in(Path other) {
    return new ContenderSpec(name, subject, parameters, options, services, other, revision, place);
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
        place);
  }

  public ContenderHeader header() {
    Map<String, String> settings =
        options.where(option -> !option.is(Option.Trait.NOT_MEASURED)).texts();
    services.forEach(service -> settings.putAll(service.describe()));
    if (revision != null) {
      settings.put(ContenderHeader.COMMIT, revision);
    }
    return new ContenderHeader(name, subject, parameters, settings);
  }
}
