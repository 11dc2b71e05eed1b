package dev.bakeoff.kind.load.traffic;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One word of a line, as redis-cli reads it.
 *
 * @param typed with its quotes and escapes
 * @param pieces its bytes. One that was written as {@code \xHH} is never a placeholder's brace
 */
record RedisWord(String typed, List<Piece> pieces) {
  /** A quote may open in the middle of a word, but it always ends the word. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?s)\\G(?=\\S)([^\\s\"']*+)(?:\"((?:[^\\\\\"]++|\\\\.)*+)\"|'((?:\\\\'|[^'])*+)')?"
              + "(?:\\s++|\\z)");

  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:x(\\p{XDigit}{2})|(.))");

  static List<RedisWord> split(String line) {
    List<RedisWord> words = new ArrayList<>();
    String bytes = Request.asBytes(line);
    Matcher word = WORD.matcher(bytes);
    for (int done = 0; done < bytes.length(); done = word.end()) {
      if (!word.find()) {
        // The word itself is not shown, since it may be a password.
        throw new BadInput(
            "word "
                + (words.size() + 1)
                + " of the request"
                + (words.isEmpty() ? "" : " for " + words.get(0).typed)
                + " has a quote that is not closed, or text after its closing quote; put a value"
                + " that holds \" in single quotes, as in '{\"id\": 1}'");
      }
      String inSingleQuotes = word.group(3) == null ? "" : word.group(3).replace("\\'", "'");
      words.add(
          new RedisWord(
              Template.text(word.group()).strip(),
              word.group(2) == null
                  ? List.of(Piece.typed(word.group(1) + inSingleQuotes))
                  : unescaped(word.group(1), word.group(2))));
    }
    return words;
  }

  private static List<Piece> unescaped(String start, String inDoubleQuotes) {
    List<Piece> pieces = new ArrayList<>();
    StringBuilder text = new StringBuilder(start);
    Matcher escape = ESCAPE.matcher(inDoubleQuotes);
    while (escape.find()) {
      escape.appendReplacement(text, "");
      if (escape.group(1) != null) {
        pieces.add(Piece.typed(text.toString()));
        pieces.add(new Piece(HexFormat.of().parseHex(escape.group(1)), false));
        text.setLength(0);
      } else {
        int control = "nrtba".indexOf(escape.group(2));
        text.append(control < 0 ? escape.group(2).charAt(0) : "\n\r\t\b\007".charAt(control));
      }
    }
    pieces.add(Piece.typed(escape.appendTail(text).toString()));
    return pieces;
  }

  /** Without its quotes and escapes. */
  String text() {
    return Template.text(pieces.stream().map(Piece::text).collect(joining()));
  }

  /** Whether it is {@code @FILE}. In quotes, that is text. */
  boolean namesFile() {
    return typed.startsWith("@");
  }
}
