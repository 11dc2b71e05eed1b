package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.process.DollarQuote;
import dev.bakeoff.process.ShellLexer;
import dev.bakeoff.process.ShellToken;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a copied command as bash or cmd would, but refuses whatever would make a shell run or look
 * up something. The words have one character for each byte, since bash can spell any byte.
 */
final class CurlWords {
  /** Only a command for cmd has a caret that opens a quote, escapes one or ends a line. */
  private static final Pattern FOR_CMD =
      Pattern.compile("[^']*?(?:\\s\\^\"|\\^\\\\\\^\"|\\^\\r?\\n)");

  private static final Pattern MAY_BE_FOR_CMD = Pattern.compile("\\^[%&{]|\\^\\\\[\\[{]");

  /** An ampersand inside a word is left out, since manuals often leave a URL's query unquoted. */
  private static final Pattern FOR_A_SHELL = Pattern.compile("[$`|;<>()]");

  private CurlWords() {}

  static List<String> of(String command) {
    String text = command.strip().replaceFirst("^\\$ +", "").replaceFirst("\\s*;$", "");
    if (FOR_CMD.matcher(text).lookingAt()) {
      return CmdWords.of(Request.asBytes(text));
    }
    return ShellLexer.words(withUnixLineEnds(text)).stream().map(CurlWords::bytes).toList();
  }

  /** A command that was saved on Windows ends its lines in CR LF, but a quoted CR is data. */
  private static String withUnixLineEnds(String text) {
    StringBuilder edited = new StringBuilder(text);
    List<ShellToken> words = ShellLexer.words(text);
    for (int i = words.size() - 1; i >= 0; i--) {
      if (words.get(i).text().endsWith("\r")) {
        edited.deleteCharAt(words.get(i).end() - 1);
      }
    }
    return edited.toString();
  }

  private static String bytes(ShellToken word) {
    if (!word.isClosed()) {
      throw new BadInput("a quote is never closed");
    }
    if (word.text().startsWith("&")) {
      throw needsShell("a & outside quotes");
    }
    return word.pieces().stream().map(CurlWords::bytes).collect(joining());
  }

  private static String bytes(ShellToken.Piece piece) {
    String text = piece.text();
    switch (piece.quoting()) {
      case BARE -> {
        Matcher syntax = FOR_A_SHELL.matcher(text);
        if (syntax.find()) {
          throw needsShell("a " + syntax.group() + " outside quotes");
        }
      }
      case DOUBLE -> {
        if (piece.expands()) {
          throw needsShell("a $ or a ` in double quotes");
        }
        if (MAY_BE_FOR_CMD.matcher(text).find()) {
          throw new BadInput(
              "a ^ in double quotes may be text, or an escape for cmd; copy the command for bash,"
                  + " or put that text in single quotes");
        }
      }
      case DOLLAR -> {
        DollarQuote.impossibleEscape(text)
            .ifPresent(
                escape -> {
                  throw new BadInput(
                      "bash cannot pass "
                          + escape
                          + " on to curl; save the body, and give --data-binary @FILE");
                });
        return new String(DollarQuote.bytes(text), ISO_8859_1);
      }
      case LITERAL, UNCLOSED -> {}
    }
    return Request.asBytes(text);
  }

  /** It names the form alone, since any value may be a password. */
  static BadInput needsShell(String form) {
    return new BadInput(
        form + " needs a shell, and the command is never run; for a variable, write {env.NAME}");
  }
}
