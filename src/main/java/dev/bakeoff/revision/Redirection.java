package dev.bakeoff.revision;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.process.scratch.Folders;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites the paths in a text so that those which lead into the user's tree lead into a checkout.
 * It goes by where a path leads, so it also finds one that gets there through a link.
 */
public final class Redirection {
  /** A path starts a word, or follows a flag such as {@code -I}. One in a URL is not a file's. */
  private static final String START =
      "(?:(?<![\\w./~})\\]])|(?<=(?:^|[\\s='\"])-[A-Za-z])|(?<=file://))";

  private static final String PART = "[^\\s'\"`:;,|&<>()=}]";
  private static final List<String> HOME = List.of("~", "$HOME", "${HOME}");

  private final Map<Path, Path> targets;
  private final Path scratch;
  private final String home;
  private final Pattern paths;

  /**
   * A path that leads into a redirected folder: where it enters, and the rest as it was written.
   */
  private record Entry(Path folder, Path place, String rest) {}

  /**
   * @param targets by the real path of each folder, the one that takes its place
   * @param scratch where the checkouts are, which may itself be inside the user's tree
   */
  Redirection(Map<Path, Path> targets, Path scratch, String home) {
    this.targets = new HashMap<>(targets);
    this.scratch = scratch;
    this.home = home;
    // These folders are matched whole, since their names may hold spaces.
    String known =
        targets.keySet().stream()
            .map(Path::toString)
            .flatMap(folder -> Stream.of(folder, folder.replace(" ", "\\ ")))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    String homes = HOME.stream().map(Pattern::quote).collect(joining("|"));
    paths = Pattern.compile(START + "(?:" + known + "|(?:" + homes + ")?/(?!/))" + PART + "*+");
  }

  public String apply(String text) {
    return apply(text, original -> true);
  }

  /** For a text in which a path may as well be a server's, such as {@code GET /app/users}. */
  public String applyToFiles(String text) {
    return apply(text, Files::isRegularFile);
  }

  private String apply(String text, Predicate<Path> wanted) {
    return paths
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    pathOf(match)
                        .filter(wanted)
                        .flatMap(path -> entryOf(spelled(match)))
                        .map(entry -> moved(entry.folder, entry.place) + entry.rest)
                        .orElse(match.group())));
  }

  /** Where a path of the user's is in the checkout; empty if it leads elsewhere. */
  Optional<Path> of(Path path) {
    return entryOf(path.toString())
        .map(entry -> Path.of(moved(entry.folder, entry.place) + entry.rest));
  }

  private Path moved(Path folder, Path place) {
    return targets.getOrDefault(folder, folder).resolve(folder.relativize(place));
  }

  /** Every absolute path in a text, wherever it leads. */
  List<Path> pathsIn(String text) {
    return paths.matcher(text).results().flatMap(match -> pathOf(match).stream()).toList();
  }

  private String spelled(MatchResult match) {
    String text = match.group().replace("\\ ", " ");
    for (String word : HOME) {
      if (text.startsWith(word + "/")) {
        return home + text.substring(word.length());
      }
    }
    return text;
  }

  private Optional<Path> pathOf(MatchResult match) {
    try {
      return Optional.of(Path.of(spelled(match)));
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }

  /** Follows a path name by name until it is inside a redirected folder, and stays there. */
  private Optional<Entry> entryOf(String path) {
    if (path.startsWith(scratch + "/")) {
      return Optional.empty();
    }
    for (int end = 1; end <= path.length(); end++) {
      if (end == path.length() || path.charAt(end) == '/') {
        Path place = Folders.real(Path.of(path.substring(0, end)));
        String rest = path.substring(end);
        for (Path folder : targets.keySet()) {
          if (place.startsWith(folder) && Path.of(place + rest).normalize().startsWith(folder)) {
            return Optional.of(new Entry(folder, place, rest));
          }
        }
      }
    }
    return Optional.empty();
  }
}
