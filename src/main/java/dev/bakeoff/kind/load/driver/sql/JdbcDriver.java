package dev.bakeoff.kind.load.driver.sql;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.process.Background;
import dev.bakeoff.service.postgresql.PostgresqlUrl;
import dev.bakeoff.text.BadInput;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * SQL through JDBC: each statement is prepared once on each connection, and every row is fetched.
 */
public final class JdbcDriver implements Driver {
  private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final SqlDialect dialect;
  private final java.sql.Driver driver;

  public JdbcDriver(Destination destination) {
    dialect = SqlDialect.of(destination.target().url(), destination.route().directory());
    driver = find(dialect.url(), destination.route().driverJars());
    DriverManager.setLoginTimeout((int) destination.timeout().toSeconds() + 1);
  }

  public static void check(Destination destination) {
    destination
        .route()
        .driverJars()
        .forEach(jar -> FileChecks.requireReadable("the --driver-jar", jar));
    String url = destination.target().url();
    java.sql.Driver driver = find(url, destination.route().driverJars());
    if (url.startsWith(PostgresqlUrl.JDBC_PREFIX)) {
      PostgresqlDialect.requireKnownParameters(url, driver);
    }
  }

  /**
   * Whether the database runs inside Bakeoff. PostgreSQL's short form of URL has no host either.
   */
  public static boolean isEmbedded(String url) {
    return !url.contains("//") && !url.startsWith("jdbc:postgresql");
  }

  /** Users' jars come first, and do not see the drivers that Bakeoff ships. */
  private static java.sql.Driver find(String url, List<Path> jars) {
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
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new Session(exchange);
  }

  private final class Session implements Connection {
    private final Exchange exchange;
    private java.sql.@Nullable Connection database;
    private final IdentityHashMap<Query.Part, Statement> prepared = new IdentityHashMap<>();
    private volatile @Nullable Statement statement;

    Session(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void open() {
      try {
        database = dialect.connect(driver);
      } catch (SQLException e) {
        exchange.broke(e, false);
        return;
      }
      exchange.connected();
    }

    @Override
    public void send(Request request) {
      Query.Bound sql = requireNonNull(request.sql());
      try {
        if (sql.query().isEmpty()) {
          throw new SQLException("the query holds no statement");
        }
        SqlReply reply = new SqlReply(exchange, dialect);
        Iterator<@Nullable Object> values = sql.values().iterator();
        for (Query.Part part : sql.query().parts) {
          run(part, values, reply);
        }
      } catch (SQLException e) {
        if (isLost(e)) {
          exchange.broke(e, true);
          return;
        }
        exchange.refused(String.valueOf(e.getMessage()));
        if (sql.query().statements.size() > 1) {
          // A query that failed between its BEGIN and its COMMIT would fail every later request.
          rollBack();
        }
      } catch (RuntimeException e) {
        // A fault in the driver would otherwise show only as a time-out.
        exchange.broke(e, true);
        return;
      }
      exchange.completed(true);
    }

    /** Class 08 is a lost connection in SQL's standard, but a server may say goodbye otherwise. */
    private boolean isLost(SQLException error) {
      try {
        return String.valueOf(error.getSQLState()).startsWith("08")
            || requireNonNull(database).isClosed();
      } catch (SQLException e) {
        return true;
      }
    }

    /** A part is prepared only when it is reached, since an earlier one may make its tables. */
    private void run(Query.Part part, Iterator<@Nullable Object> values, SqlReply reply)
        throws SQLException {
      Statement kept = prepared.get(part);
      Statement current = kept != null ? kept : prepare(part);
      statement = current;
      try {
        int count = part.names().size();
        for (int position = 1; position <= count; position++) {
          dialect.bind((PreparedStatement) current, position, values.next());
        }
        boolean hasRows =
            count > 0
                ? ((PreparedStatement) current).execute()
                : dialect.execute(current, part.sql());
        reply.read(current, hasRows, part.countsRows());
      } catch (SQLException e) {
        // After most errors SQLite's driver will not run the same statement again.
        prepared.remove(part);
        try (current) {
          throw e;
        }
      }
    }

    private Statement prepare(Query.Part part) throws SQLException {
      java.sql.Connection open = requireNonNull(database);
      Statement fresh =
          part.names().isEmpty()
              ? dialect.prepare(open, part.sql())
              : open.prepareStatement(part.sql());
      prepared.put(part, fresh);
      return fresh;
    }

    @Override
    public boolean rollBack() {
      try (Statement rollback = requireNonNull(database).createStatement()) {
        rollback.execute("rollback");
      } catch (SQLException e) {
        // No transaction was open.
      }
      return true;
    }

    @Override
    public void cancel() {
      Statement running = statement;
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
}
