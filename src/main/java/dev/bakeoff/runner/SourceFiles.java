package dev.bakeoff.runner;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the source code that a study may run, so that a resumed run notices an edit. Which files a
 * program loads cannot be told from outside, so all the code of its project counts.
 */
final class SourceFiles {
  private static final String TRACKED = "tracked source";
  private static final String EDITED = "C";

  /** Files that git does not track are hashed at every start, so their number is bounded. */
  private static final int MOST_FILES = 200;

  private static final int MOST_ENTRIES = 2_000;
  private static final long LARGEST_BYTES = 1 << 20;
  private static final long LARGEST_EDITED_BYTES = 256L << 20;
  private static final Pattern DOCUMENTATION =
      Pattern.compile("(?si).*\\.(md|rst|adoc|org|png|svg)");
  private static final List<String> SEARCH_PATHS =
      List.of("PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB");

  private final Path directory;
  private final List<Path> ownFiles;
  private final Map<String, Path> files = new LinkedHashMap<>();

  private SourceFiles(Path directory, List<Path> ownFiles) {
    this.ownFiles = ownFiles.stream().map(file -> file.toAbsolutePath().normalize()).toList();
    this.directory = directory.toAbsolutePath().normalize();
  }

  /** The files to hash, by the names that messages give them. */
  static Map<String, Path> of(StudySpec study, List<Path> ownFiles, RunContext context) {
    boolean runsCode =
        !List.of(StudyHeader.LOAD, StudyHeader.FORMATS).contains(study.kind().name())
            || StudySources.services(study).findAny().isPresent();
    SourceFiles found = new SourceFiles(study.directory(), ownFiles);
    if (runsCode) {
      Path top = found.addRepository(context).orElse(null);
      List<Path> folders = new ArrayList<>(top == null ? List.of(found.directory) : List.of());
      found
          .namedFolders(study)
          .filter(each -> top == null || !each.startsWith(top))
          .forEach(folders::add);
      folders.forEach(found::addFolder);
    }
    return found.files;
  }

  /** The folders of the scripts that it names, and those in which interpreters look for modules. */
  private Stream<Path> namedFolders(StudySpec study) {
    Stream<String> searched =
        Stream.concat(System.getenv().entrySet().stream(), StudyTexts.variables(study).stream())
            .filter(variable -> SEARCH_PATHS.contains(variable.getKey()))
            .flatMap(variable -> Stream.of(variable.getValue().split(File.pathSeparator, -1)));
    Stream<String> scripts =
        StudyTexts.of(study).stream()
            .flatMap(text -> Shell.namesIn(text).stream())
            .filter(
                word -> word.contains("/") && resolve(word).filter(CodeFile::isSource).isPresent())
            .map(word -> word.substring(0, word.lastIndexOf('/') + 1));
    return Stream.concat(scripts, searched).distinct().flatMap(name -> resolve(name).stream());
  }

  private Optional<Path> resolve(String name) {
    File file = new File(name).isAbsolute() ? new File(name) : new File(directory.toFile(), name);
    return file.exists() ? Optional.of(file.toPath().normalize()) : Optional.empty();
  }

  /** Returns the repository's top; empty if the study is in none, or git cannot read it. */
  private Optional<Path> addRepository(RunContext context) {
    Path top = Git.topOf(directory).orElse(null);
    if (top == null) {
      return Optional.empty();
    }
    String fingerprint;
    try {
      fingerprint = fingerprint(top);
    } catch (IOException gitCannotTell) {
      return Optional.empty();
    }
    try {
      files.put(TRACKED, Files.writeString(context.scratch("sources"), fingerprint));
    } catch (IOException e) {
      throw OwnFault.cannot("write a scratch file", e);
    }
    return Optional.of(top);
  }

  /** Git knows the hash of each file that is as it was staged. The others are hashed one by one. */
  private String fingerprint(Path top) throws IOException {
    Map<Path, String> hashes = new TreeMap<>();
    List<Path> untracked = new ArrayList<>();
    for (String entry :
        Git.in(top)
            .list(
                "ls-files",
                "-z",
                "-t",
                "--stage",
                "--modified",
                "--others",
                "--exclude-standard")) {
      // An entry is "? NAME" if it is untracked, and else "TAG MODE HASH STAGE", a tab and the
      // name.
      Path file = top.resolve(entry.substring(entry.startsWith("?") ? 2 : entry.indexOf('\t') + 1));
      if (entry.startsWith("?")) {
        untracked.add(file);
      } else if (Files.exists(file.resolve(".git"))) {
        hashes.put(top.relativize(file), fingerprint(file));
      } else if (mayMatter(file) && entry.startsWith(EDITED)) {
        hashes.put(top.relativize(file), "edited");
        if (file.toFile().length() <= LARGEST_EDITED_BYTES) {
          note(file);
        }
      } else if (mayMatter(file)) {
        hashes.put(top.relativize(file), entry.split(" ", -1)[2]);
      }
    }
    untracked.stream().sorted(Comparator.comparingInt(Path::getNameCount)).forEach(this::add);
    return hashes.toString();
  }

  /** Any tracked file may be a build's or a program's input, unless it is prose or a picture. */
  private boolean mayMatter(Path file) {
    return !DOCUMENTATION.matcher(file.toString()).matches()
        && !ownFiles.contains(file)
        && Files.isRegularFile(file);
  }

  private void addFolder(Path folder) {
    Deque<Path> folders = new ArrayDeque<>(List.of(folder));
    for (int entries = 0; !folders.isEmpty() && entries < MOST_ENTRIES; ) {
      Path parent = folders.pop();
      for (String name : Proc.list(parent.toString()).stream().sorted().toList()) {
        if (!name.startsWith(".") && ++entries < MOST_ENTRIES) {
          if (Files.isDirectory(parent.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
            folders.add(parent.resolve(name));
          } else {
            add(parent.resolve(name));
          }
        }
      }
    }
  }

  /** A compiled program is left out, since a setup may well build it anew. */
  private static boolean isScript(Path file) {
    return CodeFile.isCode(file)
        && file.toFile().length() <= LARGEST_BYTES
        && Proc.read(file.toString()).startsWith("#!");
  }

  private void add(Path file) {
    if (files.size() < MOST_FILES
        && (CodeFile.isSource(file) || isScript(file))
        && Files.isReadable(file)
        && file.toFile().length() <= LARGEST_BYTES) {
      note(file);
    }
  }

  private void note(Path file) {
    files.put("untracked " + directory.relativize(file), file);
  }
}
