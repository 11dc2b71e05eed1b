package dev.bakeoff.revision;

import dev.bakeoff.process.Git;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the files that Git LFS keeps in the place of their pointers, from the user's own store. */
final class LargeFiles {
  /** The specification of LFS allows no larger pointer. */
  private static final int LARGEST_POINTER = 1024;

  private static final Pattern POINTER =
      Pattern.compile(
          "(?s)version https://git-lfs\\S+\n.*?oid sha256:((..)(..)\\p{XDigit}{60})\n.*");

  private LargeFiles() {}

  /**
   * Returns the files that are still pointers, because the user never fetched them.
   *
   * @param gitFolder that of the user's repository, which {@code clone} was made from
   */
  static List<Path> fill(Path clone, Path gitFolder) throws IOException {
    List<String> names = Git.in(clone).list("ls-files", "-z", ":(attr:filter=lfs)");
    List<Path> missing = new ArrayList<>();
    if (names.isEmpty()) {
      return missing;
    }
    String storage =
        Git.in(clone).run("--git-dir=" + gitFolder, "config", "--default", "lfs", "lfs.storage");
    for (String name : names) {
      Path file = clone.resolve(name);
      Optional<Path> object = objectOf(file).map(gitFolder.resolve(storage)::resolve);
      if (object.filter(Files::exists).isPresent()) {
        // Writing into the pointer's file keeps its mode.
        try (OutputStream content = Files.newOutputStream(file)) {
          Files.copy(object.get(), content);
        }
      } else if (object.isPresent()) {
        missing.add(file);
      }
    }
    return missing;
  }

  /** Where in a store a pointer's content is; empty if the file is no pointer. */
  static Optional<String> objectOf(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || file.toFile().length() > LARGEST_POINTER) {
      return Optional.empty();
    }
    Matcher pointer = POINTER.matcher(Proc.read(file.toString()));
    return pointer.matches()
        ? Optional.of(
            String.join("/", "objects", pointer.group(2), pointer.group(3), pointer.group(1)))
        : Optional.empty();
  }
}
