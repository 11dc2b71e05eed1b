package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A user's text file, perhaps gzipped. A byte order mark at its start names its encoding. */
public final class TextFile {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Stands for bad bytes while they are searched for. Unicode keeps it out of any text. */
  private static final char BAD_BYTES = '\uFFFF';

  private final Path file;
  private final Charset charset;

  /** A file without a byte order mark is in {@code unmarked}, or in UTF-8 if that is null. */
  public TextFile(Path file, @Nullable Charset unmarked) throws IOException {
    this.file = file;
    try (BOMInputStream in = afterMark()) {
      charset =
          in.hasBOM()
              ? Charset.forName(in.getBOMCharsetName())
              : requireNonNullElse(unmarked, UTF_8);
    }
  }

  private BOMInputStream afterMark() throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes())
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  private InputStream bytes() throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES);
    in.mark(2);
    boolean gzipped = in.read() == 0x1F && in.read() == 0x8B;
    in.reset();
    return gzipped ? new GZIPInputStream(in, BUFFER_BYTES) : in;
  }

  /** Whether there is more than {@code limit} once it is unzipped. It keeps nothing. */
  public boolean exceeds(long limit) throws IOException {
    try (InputStream in = bytes()) {
      return (in instanceof GZIPInputStream ? IOUtils.skip(in, limit + 1) : Files.size(file))
          > limit;
    } catch (EOFException e) {
      throw new IOException("the gzip data is cut short", e);
    }
  }

  /** Throws {@link CharacterCodingException} at bytes that are not in the encoding. */
  public BufferedReader open() throws IOException {
    return new BufferedReader(
        new InputStreamReader(afterMark(), charset.newDecoder()), BUFFER_BYTES);
  }

  /** All of the text. Bytes that are not in the encoding are refused, with their place. */
  public String read() throws IOException {
    try (Reader reader = open()) {
      return IOUtils.toString(reader);
    } catch (CharacterCodingException e) {
      throw badBytes(file.toString(), "save it as UTF-8");
    }
  }

  /** Up to {@code length} characters, only for telling what kind of file this is. */
  public String start(int length) throws IOException {
    try (Reader reader = openPastBadBytes()) {
      char[] text = new char[length];
      return new String(text, 0, IOUtils.read(reader, text));
    }
  }

  /** The refusal for a file that has bytes which are not in its encoding. */
  public BadInput badBytes(String name, String remedy) throws IOException {
    long line = 1;
    long column = 1;
    try (Reader reader = openPastBadBytes()) {
      for (int c = reader.read(); c >= 0 && c != BAD_BYTES; c = reader.read()) {
        line += c == '\n' ? 1 : 0;
        column = c == '\n' ? 1 : column + 1;
      }
    }
    return new BadInput(
        name + ":" + line + ":" + column + ": this is not " + charset.name() + " text; " + remedy);
  }

  private Reader openPastBadBytes() throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            afterMark(),
            charset
                .newDecoder()
                .replaceWith(String.valueOf(BAD_BYTES))
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)));
  }
}
