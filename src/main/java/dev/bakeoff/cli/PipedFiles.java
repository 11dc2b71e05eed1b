package dev.bakeoff.cli;

import dev.bakeoff.importer.ResultFile;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies standard input and pipes to a scratch folder, since they can be read only once. */
final class PipedFiles implements AutoCloseable {
  private final Interruption interruption;
  private final Set<Path> copied = new HashSet<>();
  private @Nullable Path folder;

  PipedFiles(Interruption interruption) {
    this.interruption = interruption;
  }

  static boolean isStandardInput(Path file) {
    return file.toString().equals("-");
  }

  ResultFile open(Path file) {
    boolean stdin = isStandardInput(file);
    if (!stdin && (Files.isRegularFile(file) || Files.isDirectory(file) || !Files.exists(file))) {
      return new ResultFile(file.toString(), file);
    }
    String name = stdin ? "stdin" : file.toString();
    if (!copied.add(file)) {
      throw new BadInput(name + " is given twice, but can be read only once");
    }
    if (folder == null) {
      folder = Folders.createTemporary();
    }
    Path copy = folder.resolve(Integer.toString(copied.size()));
    try {
      // A pipe may never end, so Ctrl-C must be able to give up on it.
      return interruption.await(() -> copy(file, new ResultFile(name, copy)));
    } catch (IOException e) {
      throw BadInput.cannot("read " + name, e);
    }
  }

  private static ResultFile copy(Path pipe, ResultFile copy) throws IOException {
    try (InputStream in = isStandardInput(pipe) ? System.in : Files.newInputStream(pipe);
        OutputStream out = Files.newOutputStream(copy.path())) {
      byte[] buffer = new byte[1 << 16];
      long total = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        total += count;
        if (total > ResultFile.LARGEST_BYTES) {
          throw ResultFile.tooLarge(copy.name());
        }
        out.write(buffer, 0, count);
      }
    }
    return copy;
  }

  @Override
  public void close() {
    if (folder != null) {
      Folders.delete(folder);
    }
  }
}
