package dev.bakeoff.report.outline;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Sources;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Exhibit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** How the contenders of a case differ: the settings in which not all of them agree. */
final class Differences {
  private static final int MOST_CONTENDERS = 60;

  private Differences() {}

  /** For each contender, its values of those settings. It is empty if the names say it all. */
  static List<Block> of(CaseHeader header, Sources sources) {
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
    if (names.isEmpty()) {
      return List.of();
    }
    Map<String, Set<String>> sharedLines = new LinkedHashMap<>();
    names.forEach(name -> sharedLines.put(name, sharedLines(settings, name)));
    List<Exhibit.Settings.Contender> entries =
        IntStream.range(0, Math.min(contenders.size(), MOST_CONTENDERS))
            .mapToObj(
                i ->
                    new Exhibit.Settings.Contender(
                        contenders.get(i).name(), i, facts(settings.get(i), sharedLines)))
            .toList();
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Heading(3, "How the contenders differ"));
    blocks.add(new Exhibit.Settings(entries));
    if (contenders.size() > MOST_CONTENDERS) {
      blocks.add(
          Paragraph.of(
              Paragraph.Tone.QUIET,
              "The journal has " + (contenders.size() - MOST_CONTENDERS) + " more."));
    }
    return blocks;
  }

  /**
   * One contender's values of the settings that differ, which are the keys of {@code sharedLines}.
   */
  private static List<Exhibit.Fact> facts(
      Map<String, String> own, Map<String, Set<String>> sharedLines) {
    List<Exhibit.Fact> facts = new ArrayList<>();
    sharedLines.forEach(
        (name, shared) -> {
          String text = own.get(name);
          if (text != null) {
            facts.add(new Exhibit.Fact(name, ownLines(text, shared)));
          }
        });
    return facts;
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
