package dev.bakeoff.kind.load.traffic;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hosts that a replayed file names, and which of them have their requests sent. */
final class RecordedHosts {
  private static final String ALL = "all";
  private static final int MOST_NAMED = 5;
  private static final Pattern ORIGIN =
      Pattern.compile("(?i)https?://(?:[^/?#]*@)?([^/?#]*?)(?::80|:443)?(?:[/?#]|$)");

  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private List<String> wanted;

  RecordedHosts(List<String> asked) {
    wanted =
        asked.stream()
            .map(String::strip)
            .map(host -> of(host.contains("://") ? host : "http://" + host))
            .toList();
  }

  /** The host of an HTTP URL, with any unusual port. It is empty for any other text. */
  static String of(String url) {
    if (url.startsWith("/")) {
      return "";
    }
    Matcher origin = ORIGIN.matcher(url);
    return origin.lookingAt() ? origin.group(1).toLowerCase(Locale.ROOT) : "";
  }

  /** Takes this host alone, unless the user has chosen. */
  void prefer(String host) {
    wanted = wanted.isEmpty() ? List.of(host) : wanted;
  }

  /** Counts a request for this host, and says whether it is to be sent. */
  boolean admit(String host) {
    if (!host.isEmpty()) {
      counts.merge(host, 1, Integer::sum);
    }
    return isWanted(host);
  }

  private boolean isWanted(String host) {
    return wanted.isEmpty() || wanted.contains(ALL) || wanted.contains(host);
  }

  void requireWanted(Path file) {
    for (String host : wanted) {
      if (!host.equals(ALL) && !counts.containsKey(host)) {
        throw new BadInput(
            "--replay-host: "
                + file
                + " has no request for "
                + Text.printable(host)
                + (counts.isEmpty() ? "; it names no hosts" : "; it has " + list(any -> true)));
      }
    }
  }

  /** A sentence with a space before it, or nothing if there was no choice. */
  String remark() {
    if (counts.size() < 2) {
      return "";
    }
    String others = list(host -> !isWanted(host));
    return others.isEmpty()
        ? " They were recorded for " + counts.size() + " hosts, and all go to the contenders."
        : " It takes those for "
            + Text.printable(String.join(" and ", wanted))
            + "; --replay-host can choose "
            + others
            + ".";
  }

  private String list(Predicate<String> which) {
    return counts.entrySet().stream()
        .filter(host -> which.test(host.getKey()))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST_NAMED)
        .map(host -> Text.printable(host.getKey()) + " (" + Amounts.grouped(host.getValue()) + ")")
        .collect(joining(", "));
  }
}
