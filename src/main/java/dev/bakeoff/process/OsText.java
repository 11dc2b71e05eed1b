package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Arguments and variables as text without loss: a byte that is not UTF-8 becomes a lone surrogate,
 * and goes back to that byte for a child.
 */
public final class OsText {
  private static final int ESCAPE = 0xDC00;

  private OsText() {}

  /** The arguments with the bytes that the JVM replaced put back, where Linux still has them. */
  public static List<String> arguments(String[] decoded) {
    if (Arrays.stream(decoded).anyMatch(argument -> argument.indexOf('\uFFFD') >= 0)) {
      List<String> all = entries(Path.of("/proc/self/cmdline"));
      if (all.size() > decoded.length) {
        return all.subList(all.size() - decoded.length, all.size());
      }
    }
    return List.of(decoded);
  }

  /** The user's environment, with the locale that the start script replaced. */
  public static Map<String, String> userEnvironment() {
    Map<String, String> environment = new LinkedHashMap<>(System.getenv());
    for (String entry : entries(Path.of("/proc/self/environ"))) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        environment.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    restoreLocale(environment);
    return environment;
  }

  public static void restoreLocale(Map<String, String> environment) {
    String locale = System.getProperty("bakeoff.userLocale");
    if (locale != null) {
      environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
  }

  /** The NUL-terminated entries of a file; none if it cannot be read. */
  public static List<String> entries(Path file) {
    try {
      List<String> entries = Arrays.asList(decode(Files.readAllBytes(file)).split("\0", -1));
      return entries.subList(0, entries.size() - 1);
    } catch (IOException e) {
      return List.of();
    }
  }

  static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE + (in.get() & 0xFF)));
    }
    return out.flip().toString();
  }

  /** The bytes of a C string, with its NUL. */
  public static byte[] encode(String text) {
    CharsetEncoder encoder = UTF_8.newEncoder();
    CharBuffer in = CharBuffer.wrap(text.toCharArray());
    ByteBuffer out = ByteBuffer.allocate(3 * text.length() + 1);
    while (encoder.encode(in, out, true).isError()) {
      out.put((byte) in.get());
    }
    return Arrays.copyOf(out.array(), out.position() + 1);
  }
}
