package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Short names for a case's long commands, such as {@code gzip … -9 …}. Its table gives the whole
 * commands once. A name that the user chose stays as it is.
 */
public final class Nicknames {
  /** This leaves room for a table's figures and bars in 80 columns. */
  private static final int COLUMNS = 20;

  /** A command of up to this width is easier to read whole. */
  private static final int LONGEST_KEPT = 28;

  /** The longest comes first, since it may hold another. */
  private final Map<String, String> byName =
      new TreeMap<>(Comparator.comparing(String::length).thenComparing(name -> name).reversed());

  public Nicknames(CaseHeader header) {
    List<String> names = header.names();
    List<String> commands =
        header.contenders().stream()
            .filter(each -> each.name().equals(each.subject()))
            .map(ContenderHeader::name)
            .filter(name -> Text.width(name) > LONGEST_KEPT)
            .toList();
    if (commands.isEmpty()) {
      return;
    }
    // By each program that several commands run, the words that all of those have.
    Map<String, Set<String>> shared = new HashMap<>();
    Set<String> rivalled = new HashSet<>();
    for (String name : names) {
      List<String> words = wordsOf(name);
      Set<String> others = shared.putIfAbsent(words.get(0), new HashSet<>(words));
      if (others != null) {
        others.retainAll(words);
        rivalled.add(words.get(0));
      }
    }
    shared.keySet().retainAll(rivalled);
    commands.forEach(command -> byName.put(command, byWords(wordsOf(command), shared)));
    // Whole words do not tell all apart where the difference lies deep in one, as in a URL.
    if (names.stream().map(this::in).distinct().count() < names.size()
        || byName.values().stream().anyMatch(each -> Text.width(each) > COLUMNS)) {
      Map<String, String> byPieces = ShortNames.byName(names, COLUMNS);
      byName.replaceAll((name, unused) -> requireNonNull(byPieces.get(name)));
    }
  }

  private static List<String> wordsOf(String command) {
    return List.of(Text.printable(command).strip().split(" +", -1));
  }

  /** The program, and then as many as fit of the words that not all its commands have. */
  private static String byWords(List<String> words, Map<String, Set<String>> shared) {
    Set<String> common = shared.getOrDefault(words.get(0), Set.of());
    String brief = words.get(0);
    boolean full = false;
    // Without its first telling word, a command could be any of its rivals.
    boolean told = common.isEmpty();
    for (String word : words.subList(1, words.size())) {
      boolean tells = !common.contains(word);
      full |= told && tells && Text.width(brief + " " + word + " …") > COLUMNS;
      told |= tells;
      brief += tells && !full ? " " + word : brief.endsWith("…") ? "" : " …";
    }
    return brief;
  }

  /** The text with each long command in it replaced by its short name. */
  public String in(String text) {
    if (byName.containsKey(text)) {
      return byName.get(text);
    }
    String brief = text;
    for (Map.Entry<String, String> each : byName.entrySet()) {
      brief = brief.replace(each.getKey(), each.getValue());
    }
    return brief;
  }
}
