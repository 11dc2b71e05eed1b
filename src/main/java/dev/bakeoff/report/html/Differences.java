package dev.bakeoff.report.html;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the contenders of a case differ: the settings in which not all of them agree. */
final class Differences {
  private static final int MOST_CONTENDERS = 60;

  private Differences() {}

  /** For each contender, its values of those settings. It is empty if the names say it all. */
  static List<Object> of(CaseHeader header, Sources sources) {
    List<ContenderHeader> contenders = header.contenders();
    List<Map<String, String>> settings =
        contenders.stream().map(each -> settingsOf(each, sources)).toList();
    Set<String> names = new LinkedHashSet<>();
    settings.forEach(each -> names.addAll(each.keySet()));
    names.removeIf(
        name -> settings.stream().map(each -> each.getOrDefault(name, "")).distinct().count() == 1);
    if (contenders.stream().allMatch(each -> each.name().equals(each.subject()))) {
      names.remove("runs");
    }
    Map<String, Set<String>> sharedLines = new HashMap<>();
    names.forEach(name -> sharedLines.put(name, sharedLines(settings, name)));
    List<Object> entries = new ArrayList<>();
    for (int i = 0; i < Math.min(contenders.size(), MOST_CONTENDERS) && !names.isEmpty(); i++) {
      Map<String, String> own = settings.get(i);
      List<?> facts =
          names.stream()
              .filter(own::containsKey)
              .map(
                  name ->
                      Json.object(
                          "setting",
                          name,
                          "text",
                          ownLines(
                              requireNonNull(own.get(name)),
                              requireNonNull(sharedLines.get(name)))))
              .toList();
      String rest =
          i == MOST_CONTENDERS - 1 && contenders.size() > MOST_CONTENDERS
              ? "The journal has " + (contenders.size() - MOST_CONTENDERS) + " more."
              : null;
      entries.add(
          Json.object(
              "name",
              contenders.get(i).name(),
              "key",
              Tables.key(i),
              "facts",
              facts,
              "rest",
              rest));
    }
    return entries;
  }

  private static Map<String, String> settingsOf(ContenderHeader contender, Sources sources) {
    Map<String, String> settings = new LinkedHashMap<>(Map.of("runs", contender.subject()));
    contender
        .settings()
        .forEach(
            (name, value) ->
                settings.put(
                    name,
                    name.contains(", template ")
                        ? sources.files().getOrDefault(value, value)
                        : value));
    return settings;
  }

  private static Set<String> sharedLines(List<Map<String, String>> settings, String name) {
    Set<String> shared = new HashSet<>(settings.get(0).getOrDefault(name, "").lines().toList());
    settings.forEach(
        each -> shared.retainAll(new HashSet<>(each.getOrDefault(name, "").lines().toList())));
    return shared;
  }

  /** In a long text, such as a server's configuration, the lines that all share give way to "…". */
  private static String ownLines(String text, Set<String> shared) {
    if (text.lines().count() <= 3) {
      return text;
    }
    List<String> lines = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (!shared.contains(line)) {
        lines.add(line);
      } else if (lines.isEmpty() || !lines.get(lines.size() - 1).equals("…")) {
        lines.add("…");
      }
    }
    return String.join("\n", lines);
  }
}
