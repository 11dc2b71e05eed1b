package dev.bakeoff.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Locale;

/** Shows pieces of output so that a difference between two of them can always be seen. */
public final class Excerpts {
  /** How much is shown on each side of a difference. */
  public static final int CONTEXT_BYTES = 30;

  private static final int LONGEST_CHARACTER = 4;

  private Excerpts() {}

  /** An "expected" and a "got" line, around the first byte in which the two differ. */
  public static String difference(byte[] expected, byte[] actual) {
    return difference("expected: ", expected, "     got: ", actual);
  }

  /** A last line names the two characters, where they might look alike or not show at all. */
  public static String difference(String label, byte[] one, String otherLabel, byte[] other) {
    int mismatch = Math.max(0, Arrays.mismatch(one, other));
    int at = Math.min(characterStart(one, mismatch), characterStart(other, mismatch));
    int from = at;
    while (from > 0 && from > at - CONTEXT_BYTES && one[from - 1] != '\n') {
      from--;
    }
    from = characterStart(one, from);
    String lines = label + around(one, from, at) + "\n" + otherLabel + around(other, from, at);
    return isPlain(one, at) && isPlain(other, at)
        ? lines
        : lines + "\n that is: " + name(other, at) + " in place of " + name(one, at);
  }

  /** Where the UTF-8 character that holds this byte starts. A stray byte stands alone. */
  private static int characterStart(byte[] bytes, int index) {
    int start = index;
    while (start > 0 && index - start < LONGEST_CHARACTER - 1 && isContinuation(bytes, start)) {
      start--;
    }
    if (start == index) {
      return index;
    }
    // A first byte has as many leading ones as its character has bytes.
    int announcedLength = Integer.numberOfLeadingZeros(~bytes[start] << 24);
    return announcedLength > index - start && !isContinuation(bytes, start) ? start : index;
  }

  private static boolean isContinuation(byte[] bytes, int index) {
    return index < bytes.length && (bytes[index] & 0xC0) == 0x80;
  }

  private static String around(byte[] bytes, int from, int at) {
    int to = at;
    while (to < bytes.length && to < at + CONTEXT_BYTES && bytes[to] != '\n') {
      to++;
    }
    to = characterStart(bytes, to);
    boolean lineEnds = to < bytes.length && bytes[to] == '\n';
    // A line break is shown only where it is the difference.
    String text = visible(Arrays.copyOfRange(bytes, from, lineEnds && to == at ? to + 1 : to));
    String lead = from > 0 && bytes[from - 1] != '\n' ? "…" : "";
    String tail = at == bytes.length ? "(the end)" : lineEnds || to == bytes.length ? "" : "…";
    return lead + text + tail;
  }

  private static boolean isPlain(byte[] bytes, int at) {
    return at < bytes.length && bytes[at] > ' ' && bytes[at] < 0x7F && bytes[at] != '\\';
  }

  private static String name(byte[] bytes, int at) {
    if (at == bytes.length) {
      return "the end";
    }
    int character =
        new String(bytes, at, Math.min(LONGEST_CHARACTER, bytes.length - at), UTF_8).codePointAt(0);
    return switch (character) {
      case '\n' -> "a line break";
      case '\r' -> "a carriage return";
      case '\t' -> "a tab";
      case ' ' -> "a space";
      case 0xFFFD -> String.format(Locale.ROOT, "the byte 0x%02x", bytes[at]);
      default ->
          isPlain(bytes, at)
              ? "'" + (char) character + "'"
              : String.format(Locale.ROOT, "U+%04X", character);
    };
  }

  /** The bytes as one line of text, with escapes for what a terminal would hide. */
  public static String visible(byte[] bytes) {
    StringBuilder shown = new StringBuilder();
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer text = CharBuffer.allocate(bytes.length);
    for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
      boolean malformed = decoder.decode(rest, text.clear(), true).isError();
      text.flip().codePoints().forEach(character -> shown.append(visible(character)));
      if (malformed) {
        shown.append(String.format(Locale.ROOT, "\\x%02x", rest.get()));
      }
    }
    String line = shown.toString();
    return line.endsWith(" ") ? "\"" + line + "\"" : line;
  }

  private static String visible(int character) {
    if (character == '\n' || character == '\t') {
      return character == '\n' ? "\\n" : "\\t";
    }
    if (character < ' ' || character == 0x7F) {
      return String.format(Locale.ROOT, "\\x%02x", character);
    }
    boolean hidden =
        Character.isISOControl(character)
            || Character.getType(character) == Character.FORMAT
            || (character != ' ' && Character.isSpaceChar(character));
    return hidden
        ? String.format(Locale.ROOT, "\\u%04x", character)
        : Character.toString(character);
  }
}
