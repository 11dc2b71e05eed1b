package dev.bakeoff.study;

import dev.bakeoff.service.Check;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Quantities;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the {@code services} of a study or of a contender. */
final class ServiceKeys {
  static final Map<String, String> DESCRIPTIONS =
      new TreeMap<>(
          Map.of(
              "start",
              "The shell command that runs the server.",
              "ready",
              "Checks that must all pass, as for bakeoff wait.",
              "env",
              "Variables to set.",
              "templates",
              "Files to render into {tmp}.",
              "user",
              "The user to run as, when Bakeoff is root.",
              "cpus",
              "The CPUs to run on, as in 0 or 0-3.",
              "stop-signal",
              "The signal that stops it (default TERM).",
              "stop-timeout",
              "The grace before SIGKILL (default 3s).",
              "ready-timeout",
              "How long it may take to get ready (default 30s).",
              "keep",
              "Use one process for all trials."));

  private ServiceKeys() {}

  static List<Service> read(
      @Nullable Item services, Map<String, String> parameters, Path directory) {
    return services == null
        ? List.of()
        : services.members().values().stream()
            .map(
                item ->
                    service(
                        item, text -> Placeholders.fill(text, parameters), parameters, directory))
            .toList();
  }

  private static Service service(
      Item item, UnaryOperator<String> fill, Map<String, String> parameters, Path directory) {
    Map<String, Item> keys = item.members(DESCRIPTIONS.keySet());
    Function<String, Optional<Item>> key = name -> Optional.ofNullable(keys.get(name));
    Map<String, String> environment = new LinkedHashMap<>();
    key.apply("env")
        .ifPresent(
            env ->
                env.members()
                    .forEach((name, value) -> environment.put(name, fill.apply(value.text()))));
    List<Item> ready = key.apply("ready").map(Item::items).orElse(List.of());
    ready.forEach(
        check -> check.as(text -> Check.anyOf(fill.apply(text).replaceAll("\\{[^{}]+}", "1"))));
    BiFunction<String, Integer, Duration> duration =
        (name, seconds) ->
            key.apply(name)
                .map(value -> value.as(text -> Quantities.duration(fill.apply(text))))
                .orElse(Duration.ofSeconds(seconds));
    return new Service(
            item.key(),
            fill.apply(
                key.apply("start")
                    .orElseThrow(() -> item.error("the service " + item.key() + " needs \"start\""))
                    .text()),
            environment,
            ready.stream().map(Item::text).map(fill).toList(),
            key.apply("templates")
                .map(templates -> templates(templates, fill, directory))
                .orElse(Map.of()),
            parameters,
            key.apply("user").map(Item::text).map(fill).orElse(null),
            key.apply("cpus").map(cpus -> fill.apply(String.join(",", cpus.texts()))).orElse(null),
            key.apply("stop-signal")
                .map(signal -> signal.as(Service::signal))
                .orElse(Service.signal("TERM")),
            duration.apply("stop-timeout", 3),
            duration.apply("ready-timeout", 30),
            key.apply("keep").map(Item::isTrue).orElse(false))
        .withOnlyUsedParameters(directory);
  }

  private static Map<String, String> templates(
      Item templates, UnaryOperator<String> fill, Path directory) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (Item template : templates.isMapping() ? templates.members().values() : templates.items()) {
      String source = fill.apply(template.text());
      String name =
          templates.isMapping() ? template.key() : String.valueOf(Path.of(source).getFileName());
      if (Path.of(name).isAbsolute() || Path.of(name).normalize().startsWith("..")) {
        throw template.error("a template is written inside {tmp}, which " + name + " is not");
      }
      if (!source.contains("\n") && !Files.isRegularFile(directory.resolve(source))) {
        throw template.error("there is no template " + directory.resolve(source));
      }
      sources.put(name, source);
    }
    return sources;
  }
}
