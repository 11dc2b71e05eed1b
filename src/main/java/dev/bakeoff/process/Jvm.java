package dev.bakeoff.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts another JVM, on Bakeoff's own classes or on a user's. */
public final class Jvm {
  /** Java reads file names by the locale, and the user's may not be UTF-8. */
  public static final Map<String, String> ENVIRONMENT =
      System.getProperty("os.name").equals("Linux") ? Map.of("LC_ALL", "C.UTF-8") : Map.of();

  private Jvm() {}

  public static List<String> command(List<String> flags, String mainClass) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED"));
    if (Runtime.version().feature() >= 23) {
      words.add("--sun-misc-unsafe-memory-access=allow");
    }
    words.addAll(flags);
    words.addAll(List.of("-cp", classPath(), mainClass));
    return words;
  }

  /** Bakeoff's own class path, in a form that holds in any folder. */
  public static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }

  /** The java program that {@code --java} names, as a JDK or as itself; else Bakeoff's own. */
  public static String program(Optional<String> given, Path directory) {
    String java = given.orElse(System.getProperty("java.home"));
    Path inJdk = directory.resolve(java).resolve("bin/java").toAbsolutePath();
    return Files.isExecutable(inJdk) ? inJdk.toString() : java;
  }

  /** The entries of a user's class path as absolute paths, with each {@code *} spelled out. */
  public static List<String> classPathOf(String given, Path directory) {
    List<String> entries = new ArrayList<>();
    for (String entry : given.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*")) {
        Path folder = directory.resolve(entry.substring(0, entry.length() - 1)).toAbsolutePath();
        Proc.list(folder.toString()).stream()
            .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".jar"))
            .sorted()
            .forEach(name -> entries.add(folder.resolve(name).toString()));
      } else if (!entry.isEmpty()) {
        entries.add(directory.resolve(entry).toAbsolutePath().toString());
      }
    }
    return entries;
  }

  /** The version of a library that Bakeoff ships, from the name of its jar. */
  public static Optional<String> libraryVersion(String artifact) {
    Path folder =
        Path.of(System.getProperty("java.class.path")).toAbsolutePath().resolveSibling("");
    Pattern name = Pattern.compile(Pattern.quote(artifact) + "-(\\d.*)\\.jar");
    return Proc.list(folder.toString()).stream()
        .sorted()
        .map(name::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .findFirst();
  }
}
