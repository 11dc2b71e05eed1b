package dev.bakeoff.text;

import java.util.regex.Pattern;

/** Fits text to a terminal's columns. */
public final class Text {
  /** The width to lay text out for, which the start script finds out. */
  public static final int COLUMNS =
      Math.max(40, Math.min(500, Integer.getInteger("bakeoff.columns", 80)));

  /** ECMA-48's control sequences, its strings such as a title or a link, and its short escapes. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:\\e\\[|\\x9b)[0-?]*+[ -/]*+[@-~]|\\e[\\]PX^_][^\\a\\e\\n]*+(?:\\a|\\e\\\\)"
              + "|\\e[ -/]*+[0-~]");

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  private Text() {}

  /** One line with nothing that a terminal would act on. */
  public static String printable(String text) {
    StringBuilder clean = new StringBuilder();
    withoutColour(text)
        .codePoints()
        .forEach(
            c ->
                clean.appendCodePoint(
                    c == '\n' || c == '\t' || c == '\r'
                        ? ' '
                        : Character.isISOControl(c)
                                || c == 0xFFFE
                                || c == 0xFFFF
                                || Character.getType(c) == Character.SURROGATE
                            ? '\uFFFD'
                            : c));
    return clean.toString();
  }

  /** The text without a terminal's escapes and control characters. Line breaks and tabs stay. */
  public static String withoutEscapes(String text) {
    if (text.chars().noneMatch(Character::isISOControl)) {
      return text;
    }
    String lines = text.replace("\r\n", "\n").replace('\r', '\n');
    return CONTROL.matcher(ESCAPE.matcher(lines).replaceAll("")).replaceAll("");
  }

  private static String withoutColour(String text) {
    return text.indexOf('\u001b') < 0 ? text : ESCAPE.matcher(text).replaceAll("");
  }

  public static int width(String text) {
    return withoutColour(text).codePoints().map(Text::width).sum();
  }

  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    if (Character.getType(c) == Character.NON_SPACING_MARK
        || Character.getType(c) == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115F)
            || (c >= 0x2E80 && c <= 0xD7A3)
            || (c >= 0xF900 && c <= 0xFAFF)
            || (c >= 0xFF00 && c <= 0xFF60)
            || (c >= 0x1F300 && c <= 0x3FFFD);
    return wide ? 2 : 1;
  }

  /** The index at which the text has filled the columns. */
  private static int fit(String text, int columns) {
    int end = 0;
    int used = 0;
    while (end < text.length() && used + width(text.codePointAt(end)) <= columns) {
      used += width(text.codePointAt(end));
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  public static String cut(String text, int columns) {
    return width(text) <= columns ? text : text.substring(0, fit(text, columns - 1)) + "…";
  }

  /** Breaks at spaces where it can; lines after the first start with {@code indent}. */
  public static String wrap(String text, String indent) {
    StringBuilder lines = new StringBuilder();
    String rest = printable(text);
    for (int end = fit(rest, COLUMNS); end < rest.length(); end = fit(rest, COLUMNS)) {
      int space = rest.lastIndexOf(' ', end);
      int cut = space > Math.max(COLUMNS / 4, indent.length()) ? space : end;
      lines.append(rest, 0, cut).append('\n');
      rest = indent + rest.substring(cut).stripLeading();
    }
    return lines.append(rest).toString();
  }
}
