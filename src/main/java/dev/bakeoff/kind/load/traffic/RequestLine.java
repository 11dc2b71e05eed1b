package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code --request} takes: perhaps a weight, and then a request in its protocol's words. */
public record RequestLine(double weight, RequestSpec request) {
  private static final Pattern WEIGHT = Pattern.compile("\\s*(-?[\\d.]+)%?\\s+");

  public static RequestLine parse(String line, Protocol protocol, Path directory) {
    Matcher start = WEIGHT.matcher(line);
    boolean hasWeight = start.lookingAt();
    double weight = hasWeight ? Quantities.number(start.group(1)).orElse(0) : 1;
    if (!(weight > 0)) {
      throw new BadInput("the weight in " + quoted(line) + " must be a number above 0");
    }
    String words = hasWeight ? line.substring(start.end()) : line.stripLeading();
    return new RequestLine(weight, request(words, protocol, directory));
  }

  private static RequestSpec request(String words, Protocol protocol, Path directory) {
    if (protocol.has(Feature.QUERIES)) {
      return SqlLine.parse(words, directory);
    }
    if (protocol.has(Feature.CALLS)) {
      return GrpcLine.parse(words, directory);
    }
    if (protocol.has(Feature.COMMANDS)) {
      return new RedisLine(words, directory);
    }
    protocol.require(Feature.METHODS, "--request");
    return HttpLine.parse(words, directory);
  }

  /** The start of a line, for a message. */
  static String quoted(String line) {
    return "'" + Text.cut(Text.printable(line), 60) + "'";
  }

  /** Matches a line, or else refuses it and shows the form that it should have. */
  static Matcher parts(Pattern pattern, String line, String form) {
    Matcher parts = pattern.matcher(line);
    if (!parts.matches()) {
      throw new BadInput(quoted(line) + " is not [WEIGHT] " + form);
    }
    return parts;
  }
}
