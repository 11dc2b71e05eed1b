package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code redis://[[user]:password@]host[:port][/db]} asks of each new connection. */
public final class RedisUrl {
  public static final int USUAL_PORT = 6379;

  private RedisUrl() {}

  /**
   * The commands that log in and choose the database, with one character for each byte.
   *
   * @param path with its query
   */
  public static List<String> login(@Nullable String userInfo, String path) {
    if (userInfo != null && !userInfo.contains(":")) {
      throw new BadInput("in a Redis URL, write the login as :PASSWORD@ or USER:PASSWORD@");
    }
    if (!path.matches("/\\d{0,9}")) {
      throw new BadInput("after its host, a Redis URL takes only a database's number, as in /2");
    }
    List<String> commands = new ArrayList<>();
    if (userInfo != null && !userInfo.equals(":")) {
      String[] parts = ("AUTH:" + userInfo).split(":", 3);
      commands.add(
          command(
              (parts[1].isEmpty() ? Stream.of(parts[0], parts[2]) : Stream.of(parts))
                  .map(part -> new String(PercentCoding.decode(part), ISO_8859_1))
                  .toList()));
    }
    // Every connection starts in database 0, and a cluster or a proxy may have no SELECT.
    if (!path.matches("/0*")) {
      commands.add(command(List.of("SELECT", Integer.valueOf(path.substring(1)).toString())));
    }
    return commands;
  }

  /** A command as it is sent. All the text has one character for each byte. */
  public static String command(List<String> words) {
    StringBuilder sent = new StringBuilder("*" + words.size() + "\r\n");
    words.forEach(word -> sent.append("$" + word.length() + "\r\n" + word + "\r\n"));
    return sent.toString();
  }
}
