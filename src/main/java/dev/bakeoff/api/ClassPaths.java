package dev.bakeoff.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the caller's classes, for its snippets, and Bakeoff's own, for the child. */
final class ClassPaths {
  /** The build writes it: the path of each of Bakeoff's libraries within a Maven repository. */
  private static final String LIBRARIES = "libraries.txt";

  private static final String REPOSITORY = "REPOSITORY/";

  /** The folders from a repository down to Bakeoff's jar: dev, bakeoff, bakeoff and the version. */
  private static final String UP_TO_REPOSITORY = "../../../..";

  private ClassPaths() {}

  /** jshell and Maven's plugins add to the class path with loaders of their own. */
  static List<String> ofCaller() {
    List<String> entries = new ArrayList<>();
    for (String property : List.of("java.class.path", "jdk.module.path")) {
      entries.addAll(List.of(System.getProperty(property, "").split(File.pathSeparator, -1)));
    }
    for (ClassLoader loader = Thread.currentThread().getContextClassLoader();
        loader != null;
        loader = loader.getParent()) {
      if (loader instanceof URLClassLoader withUrls) {
        Stream.of(withUrls.getURLs())
            .filter(url -> url.getProtocol().equals("file"))
            .forEach(url -> entries.add(path(url).toString()));
      }
    }
    return entries.stream()
        .filter(entry -> !entry.isEmpty() && new File(entry).exists())
        .map(entry -> new File(entry).getAbsolutePath())
        .distinct()
        .toList();
  }

  /**
   * The caller's class path has none of Bakeoff's libraries, so that their versions never meet its
   * own. They lie beside the jar in a release, and in the same repository after {@code mvn
   * install}.
   */
  static List<Path> ofBakeoff() throws IOException {
    Path jar = path(Study.class.getProtectionDomain().getCodeSource().getLocation());
    List<Path> entries = new ArrayList<>(List.of(jar));
    for (String library : libraries()) {
      Path beside = jar.resolveSibling(library.substring(library.lastIndexOf('/') + 1));
      Path found =
          Files.exists(beside)
              ? beside
              : jar.resolveSibling(UP_TO_REPOSITORY).resolve(library).normalize();
      if (!Files.exists(found)) {
        throw new IOException(
            "its library "
                + beside.getFileName()
                + " is missing; leave "
                + jar.getFileName()
                + " among the jars that it came with, or run mvn install in Bakeoff's source");
      }
      entries.add(found);
    }
    return entries;
  }

  private static List<String> libraries() throws IOException {
    try (InputStream list = requireNonNull(Study.class.getResourceAsStream(LIBRARIES))) {
      return Stream.of(new String(list.readAllBytes(), UTF_8).strip().split(":"))
          .map(entry -> entry.substring(REPOSITORY.length()))
          .toList();
    }
  }

  private static Path path(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException notEscaped) {
      return Path.of(url.getPath());
    }
  }
}
