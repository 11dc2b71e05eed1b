package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an access log, or a list of paths or URLs. */
record LogReader(Path file, Replay replay, RecordedHosts hosts) {
  private static final Pattern REQUEST =
      Pattern.compile("(?:([A-Z]+)\\s+)?((?:/|(?i:https?)://).*?)(?: +HTTP/[\\d.]+)?");
  private static final String W3C_FIELDS = "#Fields:";
  private static final int LONGEST_LINE = 1 << 17;

  void read(TextFile text) throws IOException {
    try (BufferedReader reader = text.open()) {
      long number = 0;
      boolean isLog = false;
      List<String> fields = List.of();
      for (String line = reader.readLine(), next; line != null; line = next) {
        next = reader.readLine();
        number++;
        String content = line.strip();
        if (content.length() > LONGEST_LINE) {
          throw new BadInput(file + ":" + number + ": this line is over the limit of 128 KiB");
        }
        if (content.startsWith(W3C_FIELDS)) {
          fields = List.of(content.substring(W3C_FIELDS.length()).strip().split("\\s+", -1));
        }
        if (content.isEmpty() || content.startsWith("#")) {
          continue;
        }
        Optional<LogLine> logged = parse(content, fields);
        if (logged.isPresent()) {
          isLog = true;
          takeLogged(logged.get());
        } else if (isLog && next == null) {
          // The server was still writing it.
          replay.leaveOut("cut short");
        } else if (isLog || !fields.isEmpty() || content.startsWith("{")) {
          throw error(number, "this is not a line of an access log", content);
        } else {
          takeListed(content, number);
        }
      }
    }
  }

  private static Optional<LogLine> parse(String line, List<String> fields) {
    if (!fields.isEmpty()) {
      return LogLine.ofW3c(line, fields);
    }
    return line.startsWith("{") ? LogLine.ofJson(line) : LogLine.ofText(line);
  }

  private BadInput error(long number, String why, String line) {
    return new BadInput(
        file + ":" + number + ": " + why + ": " + Text.cut(Text.printable(line), 60));
  }

  private void takeLogged(LogLine line) {
    Matcher request = REQUEST.matcher(line.request());
    if (!request.matches() || request.group(1) == null) {
      replay.leaveOut("without a method and a path");
    } else if (!line.wasPassedOn()) {
      replay.leaveOut("that no server answered");
    } else if (request.group(1).equals("GET") || request.group(1).equals("HEAD")) {
      add(request.group(1), request.group(2), line.status());
    } else {
      replay.leaveOut("with other methods than GET and HEAD");
    }
  }

  /** A spreadsheet may have put quotes around it. */
  private void takeListed(String line, long number) {
    Matcher request =
        REQUEST.matcher(
            line.matches("\".*\"")
                ? line.substring(1, line.length() - 1).replace("\"\"", "\"")
                : line);
    if (!request.matches()) {
      throw error(
          number,
          "this is no path that starts with / or http URL, and no line of an access log",
          line);
    }
    if (request.group(2).chars().anyMatch(Character::isWhitespace)) {
      throw error(
          number,
          "this is no path alone; write a space as %20, and send a body, such as that of siege's"
              + " URL POST BODY, with --request",
          line);
    }
    add(requireNonNullElse(request.group(1), "GET"), request.group(2), 0);
  }

  private void add(String method, String url, int status) {
    if (hosts.admit(RecordedHosts.of(url))) {
      replay.add(new Replay.Line(method, BaseUrl.pathOf(url), status));
    } else {
      replay.leaveOut("for other hosts");
    }
  }
}
