package dev.bakeoff.kind.format.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Names the binary files that people hand over as data, which no {@code --encoding} would mend. */
final class BinaryFiles {
  private static final int START_LENGTH = 512;
  private static final String EXPORT = "export its records as JSON Lines or CSV";
  private static final String UNPACK = "unpack it first";
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\x00-\\x08]");

  private static final List<Kind> KINDS =
      List.of(
          new Kind("Obj\\x01", "an Avro container", EXPORT + ", as avro-tools tojson does"),
          new Kind("PAR1[\\x00-\\x1f]", "a Parquet file", EXPORT),
          new Kind("ARROW1\\x00", "an Arrow file", EXPORT),
          new Kind("ORC[\\x00-\\x08\\x11]", "an ORC file", EXPORT),
          new Kind("SQLite format 3\\x00", "an SQLite database", EXPORT),
          new Kind("\\x89HDF", "an HDF5 file", EXPORT),
          new Kind("\\x93NUMPY", "a NumPy array", EXPORT),
          new Kind("\\x80[\\x02-\\x05]", "a Python pickle", EXPORT),
          new Kind("\\xd0\\xcf\\x11\\xe0", "a spreadsheet or another Office file", EXPORT),
          new Kind(
              "PK\\x03\\x04", "a zip archive or a spreadsheet", "save the data as CSV or JSON"),
          new Kind(".{257}ustar[ \\x00]{1,2}[0\\x00]", "a tar archive", UNPACK),
          new Kind("\\x1f\\x8b", "gzipped twice", UNPACK),
          new Kind("\\x28\\xb5\\x2f\\xfd", "compressed with zstd", UNPACK),
          new Kind("\\xfd7zXZ", "compressed with xz", UNPACK),
          new Kind("BZh\\d1AY", "compressed with bzip2", UNPACK),
          new Kind("\\x04\\x22\\x4d\\x18", "compressed with lz4", UNPACK));

  /** A kind of file, known by a pattern for its first bytes. */
  private record Kind(String start, String name, String remedy) {}

  private BinaryFiles() {}

  /** A gzipped file is judged by what it holds. */
  static void refuseKnownKinds(Path path, Source source) throws IOException {
    String start = new TextFile(path, ISO_8859_1).start(START_LENGTH);
    for (Kind kind : KINDS) {
      if (Pattern.compile(kind.start, Pattern.DOTALL).matcher(start).lookingAt()) {
        throw refusal(source, kind.name, kind.remedy);
      }
    }
  }

  /** For a file that could not be read: control characters at its start show why. */
  static void refuseUnlessText(String sample, Source source) {
    if (CONTROL_CHARACTER
        .matcher(sample)
        .region(0, Math.min(sample.length(), START_LENGTH))
        .find()) {
      throw refusal(
          source,
          "binary data, not text",
          "if it is UTF-16, give --encoding UTF-16LE; otherwise " + EXPORT);
    }
  }

  private static BadInput refusal(Source source, String kind, String remedy) {
    return new BadInput(
        source.name()
            + " is "
            + kind
            + "; "
            + remedy
            + ", or give --input-format raw to compare compressors on its bytes");
  }
}
