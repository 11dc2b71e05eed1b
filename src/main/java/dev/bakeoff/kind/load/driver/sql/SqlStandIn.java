package dev.bakeoff.kind.load.driver.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.StandIn;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.service.postgresql.PostgresqlUrl;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Canned replies for PostgreSQL's driver, and an empty SQLite database for any other. */
public final class SqlStandIn {
  private static final List<String> REQUESTS = List.of("select :n, 'warm'");
  private static final String READY = message('Z', "I");
  private static final String GREETING =
      message('R', "\0\0\0\0") + message('S', "server_version\0" + "15\0") + READY;

  /** An int4 and a text, whose types are numbered 23 and 25. */
  private static final String COLUMNS = message('T', "\0\2" + column(23) + column(25));

  /** The number has four bytes, so that it can be read as text and as binary. */
  private static final String ROW =
      message('D', "\0\2\0\0\0\4" + "1234" + "\0\0\0\4" + "warm") + message('C', "SELECT 1\0");

  private SqlStandIn() {}

  public static StandIn start(Destination destination) throws IOException {
    if (!destination.target().url().startsWith(PostgresqlUrl.JDBC_PREFIX)) {
      return new StandIn(at(SqliteDialect.PREFIX + ":memory:", destination), REQUESTS, () -> {});
    }
    StandIn started = StandIn.start(destination, REQUESTS, SqlStandIn::serve);
    String url =
        PostgresqlUrl.JDBC_PREFIX
            + "//127.0.0.1:"
            + started.destination().target().port()
            + "/warm?user=warm&sslmode=disable&gssEncMode=disable";
    return new StandIn(at(url, destination), REQUESTS, started.server());
  }

  /** The user's variables for libpq are not read, since they may ask for TLS or a password. */
  private static Destination at(String url, Destination like) {
    return like.forStandIn(new Target(url, like.target().protocol(), null, "", "", 0, "", ""));
  }

  private static void serve(DataInputStream in, OutputStream out) throws IOException {
    in.skipNBytes(in.readInt() - 4L);
    StringBuilder reply = new StringBuilder(GREETING);
    while (true) {
      if (in.available() == 0) {
        out.write(reply.toString().getBytes(ISO_8859_1));
        reply.setLength(0);
      }
      byte type = in.readByte();
      byte[] body = in.readNBytes(in.readInt() - 4);
      reply.append(
          switch (type) {
            case 'P' -> message('1', "");
            case 'B' -> message('2', "");
            case 'D' -> (body[0] == 'S' ? message('t', "\0\1\0\0\0\27") : "") + COLUMNS;
            case 'E' -> ROW;
            case 'Q' -> message('C', "SET\0") + READY;
            case 'S' -> READY;
            default -> "";
          });
    }
  }

  private static String column(int type) {
    return "c" + "\0".repeat(10) + (char) type + "\0".repeat(8);
  }

  /** The body has under 252 bytes, one to a character. */
  private static String message(char type, String body) {
    return type + "\0\0\0" + (char) (body.length() + 4) + body;
  }
}
