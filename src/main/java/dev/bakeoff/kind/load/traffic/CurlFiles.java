package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The files that a curl command names. They are listed as it is parsed, and read later. */
final class CurlFiles {
  private final Path directory;
  private final List<Path> named = new ArrayList<>();

  CurlFiles(Path directory) {
    this.directory = directory;
  }

  Supplier<byte[]> add(String name) {
    if (name.equals("-") || name.equals(".")) {
      throw new BadInput("standard input (" + name + ") is not read; name a file");
    }
    Path file = directory.resolve(Template.text(name));
    named.add(file);
    return () -> InputFiles.bytes("the file", file);
  }

  List<Path> all() {
    return List.copyOf(named);
  }

  static String withoutFolders(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
