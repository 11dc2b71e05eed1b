import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lays out a release's libraries, without the files that Bakeoff never loads, and their licences.
 * Its arguments are the build's list of libraries, the folder of their jars, and the folder to
 * make.
 */
final class Libraries {
  /** These name what goes, so that a library whose folders have unforeseen names still works. */
  private static final Pattern UNUSED =
      Pattern.compile(
          "(?i).*\\b(aix|\\w*bsd|sunos|win\\w*|android|x86(?!-64)|i386|arm(el|v\\d)?|ppc\\w*|mips\\w*"
              + "|s390x|riscv64|loongarch64)\\b.*\\.(so|a|dll|dylib|jnilib)"
              + "|META-INF/resources/webjars/echarts/.*(?<!/dist/echarts\\.min\\.js)");

  private static final Pattern NOTICE = Pattern.compile(".*(LICEN[CS]E|NOTICE|COPYING)[^/]*");

  private static final String PREFACE =
      """
      The libraries in ../lib, and their licences

      Each licence's text is in this folder, under its name. The licence and notice files that came
      in a jar are in a folder with that jar's name. Native libraries for other platforms, and the
      files of ECharts that Bakeoff does not use, were removed from the jars.
      A Java runtime in ../runtime has its licences in ../runtime/legal.
      """;

  private Libraries() {}

  public static void main(String[] arguments) throws IOException {
    List<String> libraries =
        List.of(Files.readString(Path.of(arguments[0])).strip().split(File.pathSeparator));
    String index = index(libraries);
    Path release = Path.of(arguments[2]);
    Path lib = emptied(release.resolve("lib"));
    Path licenses = emptied(release.resolve("licenses"));
    Files.writeString(licenses.resolve("README.txt"), index);
    for (String library : libraries) {
      String name = nameOf(library);
      trim(
          Files.copy(Path.of(arguments[1], name), lib.resolve(name)),
          licenses.resolve(name.replaceFirst("\\.jar$", "")));
    }
  }

  /** Fails for a library that has no paragraph, so that none is shipped without its licence. */
  private static String index(List<String> libraries) throws IOException {
    StringBuilder index = new StringBuilder(PREFACE);
    List<String> unlisted = new ArrayList<>(libraries);
    for (String paragraph : Files.readString(Path.of("packaging/libraries.txt")).split("\n\n")) {
      String[] parts = paragraph.split("\n", 2);
      if (!paragraph.startsWith("#")) {
        Pattern folders = Pattern.compile("REPOSITORY/(" + parts[0].replace(' ', '|') + ")/.*");
        List<String> listed = unlisted.stream().filter(folders.asMatchPredicate()).toList();
        unlisted.removeAll(listed);
        listed.stream().map(each -> "\n" + nameOf(each)).sorted().forEach(index::append);
        index.append(listed.isEmpty() ? "" : "\n" + parts[1].indent(4));
      }
    }
    if (!unlisted.isEmpty()) {
      throw new IOException("packaging/libraries.txt gives no licence for " + unlisted);
    }
    return index.toString();
  }

  /** Copies the jar's notices to a folder, and then removes what is unused from the jar. */
  private static void trim(Path jar, Path notices) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      for (Path entry : deepestFirst(zip.getPath("/"))) {
        String name = entry.toString().substring(1);
        if (Files.isDirectory(entry)) {
          continue;
        }
        if (NOTICE.matcher(name).matches()) {
          Path copy = notices.resolve(name.replace("META-INF/", ""));
          Files.createDirectories(copy.getParent());
          Files.copy(entry, copy);
        } else if (UNUSED.matcher(name).matches()) {
          Files.delete(entry);
        }
      }
    }
  }

  private static Path emptied(Path folder) throws IOException {
    for (Path each : deepestFirst(Files.createDirectories(folder))) {
      Files.delete(each);
    }
    return Files.createDirectory(folder);
  }

  private static List<Path> deepestFirst(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted(Comparator.reverseOrder()).toList();
    }
  }

  private static String nameOf(String library) {
    return Path.of(library).getFileName().toString();
  }
}
