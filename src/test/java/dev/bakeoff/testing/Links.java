package dev.bakeoff.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the relative links of Markdown pages, as GitHub does. */
public final class Links {
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  private Links() {}

  /** Each link that leads nowhere, from the pages in {@code root}, its docs and its examples. */
  public static List<String> brokenIn(Path root) throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pagesIn(root)) {
      String text = withoutBlocks(page).replaceAll("`[^`\n]*`", "");
      for (String link : LINK.matcher(text).results().map(each -> each.group(1)).toList()) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target) || (parts.length > 1 && !anchorsOf(target).contains(parts[1]))) {
          broken.add(root.relativize(page) + ": " + link);
        }
      }
    }
    return broken;
  }

  private static List<Path> pagesIn(Path root) throws IOException {
    try (Stream<Path> top = Files.list(root);
        Stream<Path> docs = Files.walk(root.resolve("docs"));
        Stream<Path> examples = Files.walk(root.resolve("examples"))) {
      return Stream.concat(top, Stream.concat(docs, examples))
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  private static List<String> anchorsOf(Path target) throws IOException {
    return HEADING
        .matcher(withoutBlocks(Files.isDirectory(target) ? target.resolve("README.md") : target))
        .results()
        .map(heading -> heading.group(1).strip().toLowerCase(Locale.ROOT))
        .map(words -> words.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String withoutBlocks(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^ *(```+).*?^ *\\1$", "");
  }
}
