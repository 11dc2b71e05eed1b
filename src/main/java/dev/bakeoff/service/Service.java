package dev.bakeoff.service;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A server as a study file describes it. Its texts may hold placeholders for ports and folders.
 *
 * @param templates by the name to write in the scratch folder: a file, or the text itself if that
 *     has several lines
 * @param parameters the case's, for the templates
 */
public record Service(
    String name,
    String start,
    Map<String, String> environment,
    List<String> ready,
    Map<String, String> templates,
    Map<String, String> parameters,
    @Nullable String user,
    @Nullable String cpus,
    int stopSignal,
    Duration stopTimeout,
    Duration readyTimeout,
    boolean keep) {
  private static final Map<String, Integer> SIGNALS =
      Map.of(
          "HUP", 1, "INT", 2, "QUIT", 3, "KILL", 9, "USR1", 10, "USR2", 12, "TERM", 15, "WINCH",
          28);

  public static int signal(String name) {
    Integer number =
        name.matches("[1-9]|[1-5]\\d")
            ? Integer.valueOf(name)
            : SIGNALS.get(name.toUpperCase(Locale.ROOT).replaceFirst("^SIG", ""));
    if (number == null) {
      throw new BadInput(
          "'" + name + "' is not one of " + String.join(", ", new TreeSet<>(SIGNALS.keySet())));
    }
    return number;
  }

  /**
   * Drops the parameters that no template uses, so that cases which need the same server share it.
   */
  public Service withOnlyUsedParameters(Path directory) {
    String texts =
        templateFiles().stream()
            .map(source -> Proc.read(directory.resolve(source).toString()))
            .collect(joining());
    Map<String, String> used = new HashMap<>(parameters);
    used.keySet().removeIf(parameter -> !texts.contains("{" + parameter + "}"));
    return new Service(
        name,
        start,
        environment,
        ready,
        templates,
        used,
        user,
        cpus,
        stopSignal,
        stopTimeout,
        readyTimeout,
        keep);
  }

  /** What it runs, for the journal. */
  public Map<String, String> describe() {
    Map<String, String> settings = new LinkedHashMap<>();
    String service = "service " + name;
    settings.put(service, start.strip());
    if (!environment.isEmpty()) {
      settings.put(
          service + ", env",
          new TreeMap<>(environment)
              .entrySet().stream().map(String::valueOf).collect(joining("\n")));
    }
    new TreeMap<>(templates)
        .forEach((file, source) -> settings.put(service + ", template " + file, keyOf(source)));
    if (user != null) {
      settings.put(service + ", user", user);
    }
    if (cpus != null) {
      settings.put(service + ", cpus", cpus);
    }
    if (keep) {
      settings.put(service + ", keep", "true");
    }
    return settings;
  }

  /** What a template's text is kept under: its file, or a name made from the text. */
  public static String keyOf(String template) {
    return template.contains("\n") ? keyOfText(template) : template;
  }

  public static String keyOfText(String text) {
    return "text " + Hashes.sha256(text).substring(0, 8);
  }

  /** The templates that are files, and not written out in the study. */
  public List<String> templateFiles() {
    return templates.values().stream().filter(source -> !source.contains("\n")).toList();
  }

  /** Without checks of its own, a server that is given a port is ready when it listens there. */
  List<String> checks() {
    return ready.isEmpty() && (start + environment).contains("{port}")
        ? List.of("tcp://127.0.0.1:{port}")
        : ready;
  }

  /** Only root can be another user; anyone else is already not root, which is the usual point. */
  boolean switchesUser() {
    return user != null && System.getProperty("user.name").equals("root");
  }

  /** {@code wrapper} comes last before the shell, when the user and the CPUs have been set. */
  List<String> command(UnaryOperator<String> fill, List<String> wrapper) {
    List<String> words = new ArrayList<>(cpus == null ? List.of() : List.of("taskset", "-c", cpus));
    if (switchesUser()) {
      words.addAll(
          List.of(
              "sh",
              "-c",
              "exec setpriv --reuid=\"$0\" --regid=\"$(id -g \"$0\")\" --init-groups \"$@\"",
              String.valueOf(user)));
    }
    words.addAll(wrapper);
    words.addAll(Shell.through(Shell.DEFAULT, fill.apply(start)));
    words.add(0, "/usr/bin/env");
    return words;
  }
}
