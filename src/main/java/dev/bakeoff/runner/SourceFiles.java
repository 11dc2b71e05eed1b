package dev.bakeoff.runner;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.io.Fingerprint;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.scratch.Folders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the project's source code, for the run's {@link Fingerprints}. Which files a program loads
 * cannot be told from outside, so all the code of its project counts.
 */
final class SourceFiles {
  private static final String TRACKED = "tracked source";

  /** Files that git does not track are hashed at every start, so their number is bounded. */
  private static final int MOST_FILES = 200;

  private static final int MOST_ENTRIES = 2_000;
  private static final long LARGEST_BYTES = 1 << 20;
  private static final Pattern DOCUMENTATION =
      Pattern.compile("(?si).*\\.(md|rst|adoc|org|png|svg)");
  private static final List<String> SEARCH_PATHS =
      List.of("PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB");

  private final Path directory;
  private final List<Path> ownFiles;
  private final Fingerprints fingerprints = new Fingerprints();

  private SourceFiles(Path directory, List<Path> ownFiles) {
    this.ownFiles = ownFiles.stream().map(Folders::real).toList();
    this.directory = Folders.real(directory);
  }

  static Fingerprints of(StudySpec study, List<Path> ownFiles, RunContext context) {
    boolean runsCode =
        !List.of(StudyHeader.LOAD, StudyHeader.FORMATS).contains(study.kind().name())
            || study.services().findAny().isPresent();
    SourceFiles found = new SourceFiles(study.directory(), ownFiles);
    if (runsCode) {
      Path top = context.gitTreeOf(found.directory).flatMap(found::addRepository).orElse(null);
      List<Path> folders = new ArrayList<>(top == null ? List.of(found.directory) : List.of());
      found
          .namedFolders(study)
          .filter(each -> top == null || !each.startsWith(top))
          .forEach(folders::add);
      folders.forEach(found::addFolder);
    }
    return found.fingerprints;
  }

  /** The folders of the scripts that it names, and those in which interpreters look for modules. */
  private Stream<Path> namedFolders(StudySpec study) {
    Stream<String> searched =
        Stream.concat(System.getenv().entrySet().stream(), study.variables().stream())
            .filter(variable -> SEARCH_PATHS.contains(variable.getKey()))
            .flatMap(variable -> Stream.of(variable.getValue().split(File.pathSeparator, -1)));
    Stream<String> scripts =
        study.texts().stream()
            .flatMap(text -> Shell.namesIn(text).stream())
            .filter(
                word ->
                    word.contains("/")
                        && Shell.fileNamed(word, directory).filter(CodeFile::isSource).isPresent())
            .map(word -> word.substring(0, word.lastIndexOf('/') + 1));
    return Stream.concat(scripts, searched)
        .distinct()
        .flatMap(name -> Shell.fileNamed(name, directory).stream())
        .map(Folders::real);
  }

  /** Returns the repository's top; empty if git cannot read it. */
  private Optional<Path> addRepository(GitTree tree) {
    try {
      fingerprints.addListing(TRACKED, listingOf(tree));
      return Optional.of(tree.top());
    } catch (IOException gitCannotTell) {
      return Optional.empty();
    }
  }

  /**
   * Any tracked file may be a build's or a program's input, unless it is prose or a picture. Git
   * knows the hash of each that is as it was staged, so only the others are read.
   */
  private String listingOf(GitTree tree) throws IOException {
    Map<String, String> hashes = new TreeMap<>();
    for (GitTree.Tracked entry : tree.listing().tracked()) {
      Path file = tree.top().resolve(entry.name());
      if (entry.isSubmodule() && Files.exists(file.resolve(".git"))) {
        hashes.put(entry.name(), listingOf(tree.inner(file)));
      } else if (!DOCUMENTATION.matcher(entry.name()).matches() && !ownFiles.contains(file)) {
        if (!tree.status().edited().contains(entry.name())) {
          hashes.put(entry.name(), entry.hash());
        } else if (Files.isRegularFile(file)) {
          hashes.put(entry.name(), "edited");
          note(file);
        }
      }
    }
    tree.listing().untracked().stream()
        .map(tree.top()::resolve)
        .sorted(Comparator.comparingInt(Path::getNameCount))
        .forEach(this::add);
    return hashes.toString();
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
  private static boolean startsWithShebang(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() == '#' && in.read() == '!';
    } catch (IOException unreadable) {
      return false;
    }
  }

  private void add(Path file) {
    if (fingerprints.untracked().size() < MOST_FILES
        && (CodeFile.isSource(file) || (CodeFile.isCode(file) && startsWithShebang(file)))
        && file.toFile().length() <= LARGEST_BYTES) {
      note(file);
    }
  }

  private void note(Path file) {
    if (Fingerprints.canHash(file)) {
      fingerprints.addUntracked(directory.relativize(file), new Fingerprint.OfFile(file));
    }
  }
}
