/**
 * SQL through JDBC. {@code JdbcDriver} is the way in, and a {@code SqlDialect} makes each database
 * run a query as its own shell would.
 */
package dev.bakeoff.kind.load.driver.sql;
