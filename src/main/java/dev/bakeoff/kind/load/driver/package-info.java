/**
 * Speaks each protocol to a server.
 *
 * <p>{@code Protocols} is the table. A {@code Protocol} says what it can do and checks its own
 * requests; its {@code Driver} sends a {@code Request} and tells an {@code Exchange} what came
 * back. This package may not know options, pacing or what makes a reply right.
 */
package dev.bakeoff.kind.load.driver;
