package dev.bakeoff.load.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an access log of nginx or Apache, or a list of paths or URLs. */
record LogReader(Path file, Replay replay) {
  /** The time, the request line and the status stand together in every usual format. */
  private static final Pattern LOGGED =
      Pattern.compile("] \"((?:[^\"\\\\]++|\\\\.)*+)\" +(\\d{3})(?!\\d)");

  private static final Pattern QUOTED_REQUEST =
      Pattern.compile("\"([A-Z]+ [^\"]* HTTP/[\\d.]+)\"(?: +(\\d{3})(?!\\d))?");
  private static final Pattern REQUEST =
      Pattern.compile("(?:([A-Z]+) +)?((?:/|(?i:https?)://).*?)(?: +HTTP/[\\d.]+)?");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|[\"\\\\])");
  private static final int LONGEST_LINE = 1 << 17;

  void read(TextFile text) throws IOException {
    try (BufferedReader reader = text.open()) {
      long number = 0;
      boolean isLog = false;
      for (String line = reader.readLine(), next; line != null; line = next) {
        next = reader.readLine();
        number++;
        String content = line.strip();
        if (content.length() > LONGEST_LINE) {
          throw new BadInput(file + ":" + number + ": this line is over the limit of 128 KiB");
        }
        if (content.isEmpty() || content.startsWith("#")) {
          continue;
        }
        if (takeLogged(content)) {
          isLog = true;
        } else if (isLog && next == null) {
          // The server was still writing it.
          replay.leaveOut("cut short");
        } else if (isLog || !takeListed(content)) {
          throw new BadInput(
              file
                  + ":"
                  + number
                  + ": "
                  + (isLog
                      ? "this is not a line of an access log"
                      : "this is no path that starts with / or http URL (without a body), and no"
                          + " line of an access log")
                  + ": "
                  + Text.cut(Text.printable(content), 60));
        }
      }
    }
  }

  private boolean takeLogged(String line) {
    Matcher logged = LOGGED.matcher(line);
    if (!logged.find() && !logged.usePattern(QUOTED_REQUEST).reset().find()) {
      return false;
    }
    Matcher request = REQUEST.matcher(logged.group(1));
    if (!request.matches() || request.group(1) == null) {
      replay.leaveOut("without a path");
    } else if (request.group(1).equals("GET") || request.group(1).equals("HEAD")) {
      int status = logged.group(2) == null ? 0 : Integer.parseInt(logged.group(2));
      replay.add(
          new Replay.Line(request.group(1), BaseUrl.pathOf(unescaped(request.group(2))), status));
    } else {
      replay.leaveOut("with other methods than GET and HEAD");
    }
    return true;
  }

  /**
   * Both servers write an unusual byte as a backslash, x and its number. Apache also escapes
   * quotes.
   */
  private static String unescaped(String path) {
    if (path.indexOf('\\') < 0) {
      return path;
    }
    return ESCAPE
        .matcher(path)
        .replaceAll(
            match ->
                "%"
                    + (match.group(1).length() == 3
                            ? match.group(1).substring(1)
                            : HexFormat.of().toHexDigits((byte) match.group(1).charAt(0)))
                        .toUpperCase(Locale.ROOT));
  }

  /** A spreadsheet may have put quotes around it. */
  private boolean takeListed(String line) {
    Matcher request =
        REQUEST.matcher(
            line.matches("\".*\"")
                ? line.substring(1, line.length() - 1).replace("\"\"", "\"")
                : line);
    if (!request.matches() || request.group(2).matches(".*\\s[{\\[@].*")) {
      return false;
    }
    replay.add(
        new Replay.Line(
            requireNonNullElse(request.group(1), "GET"), BaseUrl.pathOf(request.group(2)), 0));
    return true;
  }
}
