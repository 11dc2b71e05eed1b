package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.process.Background;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** SQL through JDBC: a prepared statement on each connection, with every row fetched. */
public final class JdbcDriver implements Driver {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final Request request;
  private final String url;
  private final java.sql.Driver driver;

  JdbcDriver(Request request) {
    this.request = request;
    String given = request.target().url();
    boolean relativeFile = given.matches(SQLITE + "(?!file:)[^:/].*");
    url =
        relativeFile
            ? SQLITE + request.route().directory().resolve(given.substring(SQLITE.length()))
            : given;
    driver = find(url, request.route().driverJars());
    DriverManager.setLoginTimeout((int) request.timeout().toSeconds() + 1);
  }

  /** Users' jars come first, and do not see the drivers that Bakeoff ships. */
  public static java.sql.Driver find(String url, List<Path> jars) {
    try {
      for (ClassLoader loader :
          List.of(
              LOADERS.computeIfAbsent(jars, JdbcDriver::loader),
              JdbcDriver.class.getClassLoader())) {
        for (java.sql.Driver driver : ServiceLoader.load(java.sql.Driver.class, loader)) {
          if (driver.acceptsURL(url)) {
            return driver;
          }
        }
      }
    } catch (SQLException | ServiceConfigurationError e) {
      throw new BadInput("cannot load a driver for " + url + ": " + e.getMessage());
    }
    throw new BadInput(
        "no driver accepts "
            + url
            + "; PostgreSQL's and SQLite's are included, and --driver-jar adds others");
  }

  private static ClassLoader loader(List<Path> jars) {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      try {
        urls.add(jar.toUri().toURL());
      } catch (IOException e) {
        throw BadInput.cannot("read " + jar, e);
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @Override
  public boolean blocks() {
    return true;
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new Session(exchange);
  }

  private final class Session implements Connection {
    private final Exchange exchange;
    private java.sql.@Nullable Connection database;
    private volatile @Nullable PreparedStatement statement;

    Session(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void open() {
      try {
        database = driver.connect(url, new Properties());
      } catch (SQLException e) {
        exchange.broke(e, false);
        return;
      }
      exchange.connected();
    }

    @Override
    public void send() {
      try {
        PreparedStatement prepared =
            statement != null
                ? statement
                : requireNonNull(database).prepareStatement(request.query());
        statement = prepared;
        for (boolean hasRows = prepared.execute();
            hasRows || prepared.getUpdateCount() >= 0;
            hasRows = prepared.getMoreResults()) {
          if (hasRows) {
            fetch(prepared);
          }
        }
      } catch (SQLException e) {
        // Class 08 is a lost connection, in SQL's standard.
        if (String.valueOf(e.getSQLState()).startsWith("08")) {
          exchange.broke(e, true);
          return;
        }
        exchange.refused(String.valueOf(e.getMessage()));
      }
      exchange.completed(request.keepAlive());
    }

    private void fetch(PreparedStatement prepared) throws SQLException {
      try (ResultSet rows = prepared.getResultSet()) {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
          StringJoiner row = exchange.readsBody() ? new StringJoiner("\t", "", "\n") : null;
          for (int column = 1; column <= columns; column++) {
            Object value = rows.getObject(column);
            if (row != null) {
              row.add(text(value));
            }
          }
          if (row != null) {
            exchange.body(Unpooled.wrappedBuffer(row.toString().getBytes(UTF_8)));
            exchange.rowEnded();
          }
        }
      }
    }

    @Override
    public void cancel() {
      PreparedStatement running = statement;
      Background.THREADS.execute(
          () -> {
            try {
              if (running != null) {
                running.cancel();
              }
            } catch (SQLException e) {
              // It has ended already.
            }
          });
    }

    @Override
    public void close() {
      try {
        if (database != null) {
          database.close();
        }
      } catch (SQLException e) {
        // The connection is gone either way.
      }
    }
  }

  /** Numbers are spelled by value, so that 2 and 2.0 are the same answer. */
  private static String text(@Nullable Object value) {
    if (value instanceof BigDecimal
        || ((value instanceof Double || value instanceof Float)
            && Double.isFinite(((Number) value).doubleValue()))) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value == null ? "\\N" : value.toString().replace("\\", "\\\\").replace("\t", "\\t");
  }

  static StandIn standIn(Request request) {
    return new StandIn(request.rehearsedAt(Target.parse(SQLITE + ":memory:", false)), () -> {});
  }
}
