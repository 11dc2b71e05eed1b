/**
 * How to log in to PostgreSQL as psql would, for load and for readiness checks alike. {@link
 * dev.bakeoff.service.postgresql.PostgresqlUrl} turns libpq's URLs and variables into a URL for the
 * JDBC driver.
 *
 * <p>It opens no connection.
 */
package dev.bakeoff.service.postgresql;
