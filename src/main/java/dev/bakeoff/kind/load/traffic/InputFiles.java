package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each of the user's files once, however many contenders and cases use it. */
final class InputFiles {
  private static final int MOST_BODY_BYTES = 1 << 30;
  private static final Map<List<Object>, Version> READ = new ConcurrentHashMap<>();

  private InputFiles() {}

  /** A setup may write a file again, and so may the user under {@code --watch}. */
  private record Version(FileTime changed, long size, Object content) {}

  /** Makes something of a file's text. */
  interface Reader<T> {
    T read(TextFile text) throws IOException;
  }

  /** A body's file as it is. These are too large to keep. */
  static byte[] bytes(String what, Path file) {
    requireRegular(what, file);
    if (file.toFile().length() > MOST_BODY_BYTES) {
      throw new BadInput(what + " " + file + " is over the limit of 1 GiB");
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw BadInput.cannot("read " + what + " " + file, e);
    }
  }

  static String text(String flag, Path file, int mostMebibytes) {
    return read(flag, file, mostMebibytes, String.class, "whole", TextFile::read);
  }

  private static void requireRegular(String what, Path file) {
    FileChecks.requireReadable(what, file);
    if (!Files.isRegularFile(file)) {
      throw new BadInput(what + " " + file + " must be a regular file, since it is read again");
    }
  }

  /** {@code choices} is whatever else decides what the reader makes of the file. */
  static <T> T read(
      String flag, Path file, int mostMebibytes, Class<T> type, Object choices, Reader<T> reader) {
    requireRegular("the " + flag + " file", file);
    try {
      List<Object> key = List.of(file.toAbsolutePath(), type, choices);
      Version known = READ.get(key);
      FileTime changed = Files.getLastModifiedTime(file);
      if (known == null || !known.changed.equals(changed) || known.size != Files.size(file)) {
        known = new Version(changed, Files.size(file), parse(file, mostMebibytes, reader));
        READ.put(key, known);
      }
      return type.cast(known.content);
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  private static Object parse(Path file, int mostMebibytes, Reader<?> reader) throws IOException {
    TextFile text = new TextFile(file, null);
    if (text.exceeds((long) mostMebibytes << 20)) {
      throw new BadInput(
          file
              + " is over the limit of "
              + Amounts.grouped(mostMebibytes)
              + " MiB; take a part of it");
    }
    try {
      return reader.read(text);
    } catch (CharacterCodingException e) {
      throw text.badBytes(file.toString(), "save it as UTF-8");
    }
  }
}
