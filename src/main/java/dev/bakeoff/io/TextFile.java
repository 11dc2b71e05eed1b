package dev.bakeoff.io;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A user's text file as it was saved: perhaps gzipped, with a BOM, or in UTF-16. */
public final class TextFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE);

  private final Path file;
  private final Charset charset;

  /** Without {@code charset} the first bytes decide, and the default is UTF-8. */
  public TextFile(Path file, @Nullable Charset charset) throws IOException {
    this.file = file;
    this.charset = charset != null ? charset : unicodeEncoding();
  }

  /** Jackson tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte order mark. */
  private Charset unicodeEncoding() throws IOException {
    try (InputStream in = bytes();
        IOContext context =
            new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, in).detectEncoding().getJavaName());
    }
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
      if (!(in instanceof GZIPInputStream)) {
        return Files.size(file) > limit;
      }
      byte[] buffer = new byte[BUFFER_BYTES];
      long total = 0;
      for (int count = 0; count >= 0 && total <= limit; count = in.read(buffer)) {
        total += count;
      }
      return total > limit;
    } catch (EOFException e) {
      throw new IOException("the gzip data is cut short", e);
    }
  }

  /** Throws {@link CharacterCodingException} at bytes that are not in the encoding. */
  public BufferedReader open() throws IOException {
    return new BufferedReader(
        new InputStreamReader(withoutBom(), charset.newDecoder()), BUFFER_BYTES);
  }

  /** The bytes after the encoding's byte order mark, if they start with that. */
  private InputStream withoutBom() throws IOException {
    ByteOrderMark[] marks =
        MARKS.stream()
            .filter(mark -> mark.getCharsetName().equals(charset.name()))
            .toArray(ByteOrderMark[]::new);
    return marks.length == 0
        ? bytes()
        : BOMInputStream.builder().setInputStream(bytes()).setByteOrderMarks(marks).get();
  }

  /** Up to {@code length} characters from the start. */
  public String start(int length) throws IOException {
    try (Reader reader = new BufferedReader(new InputStreamReader(withoutBom(), charset))) {
      CharBuffer text = CharBuffer.allocate(length);
      for (int count = 1; count > 0; ) {
        count = reader.read(text);
      }
      return text.flip().toString();
    }
  }

  /** Where the first undecodable bytes are, as {@code line:column: what}. */
  public String describeBadBytes() throws IOException {
    long line = 1;
    long column = 1;
    try (Reader reader = new BufferedReader(new InputStreamReader(withoutBom(), charset))) {
      for (int c = reader.read(); c >= 0 && c != '\uFFFD'; c = reader.read()) {
        line += c == '\n' ? 1 : 0;
        column = c == '\n' ? 1 : column + 1;
      }
    }
    return line + ":" + column + ": this is not " + charset.name() + " text";
  }
}
