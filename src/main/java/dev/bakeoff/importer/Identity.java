package dev.bakeoff.importer;

import dev.bakeoff.model.CaseHeader;
import java.util.Map;
import java.util.TreeMap;

/**
 * What makes a benchmark in one file the same as a benchmark in another.
 *
 * @param name as the tool writes it
 * @param stem the name without what only says how it was run, such as Go's {@code -8}
 * @param threads how many threads or CPUs it had; empty if the file does not say
 * @param scope what tells apart benchmarks of one name, such as Go's package or JMH's mode
 */
record Identity(String name, String stem, String threads, Map<String, String> scope) {
  static final String PACKAGE = "pkg";
  static final String MODE = "mode";

  static Identity named(String name) {
    return new Identity(name, name, "", Map.of());
  }

  /** A contender in one case of a journal or a table. The order of parameters does not matter. */
  static Identity ofContender(Map<String, String> parameters, String contender) {
    return new Identity(
        (parameters.isEmpty() ? "" : CaseHeader.label(parameters) + ": ") + contender,
        parameters.isEmpty()
            ? contender
            : CaseHeader.label(new TreeMap<>(parameters)) + ": " + contender,
        "",
        Map.of());
  }

  /** Stands for every benchmark of a package that failed as a whole. */
  static Identity wholePackage(String name) {
    return name.isEmpty()
        ? new Identity("go test", "", "", Map.of())
        : new Identity("package " + name, "", "", Map.of(PACKAGE, name));
  }

  boolean isWholePackage() {
    return stem.isEmpty();
  }

  /** Whether the scopes agree in all that both state. */
  boolean fitsScopeOf(Identity other) {
    return scope.entrySet().stream()
        .allMatch(
            entry ->
                other
                    .scope
                    .getOrDefault(entry.getKey(), entry.getValue())
                    .equals(entry.getValue()));
  }
}
