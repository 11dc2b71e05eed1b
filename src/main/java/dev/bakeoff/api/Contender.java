package dev.bakeoff.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A contender with settings of its own, which override the study's. It is immutable: each method
 * returns a changed copy.
 */
public final class Contender {
  final String name;
  final @Nullable String subject;
  final Keys keys;

  private Contender(String name, @Nullable String subject, Keys keys) {
    this.name = name;
    this.subject = subject;
    this.keys = keys;
  }

  /** The subject is its snippet or {@code Class#method}, its command, its URL or its codec. */
  public static Contender of(String name, String subject) {
    return new Contender(name, requireNonNull(subject), Keys.NONE);
  }

  /** A contender that differs only in its settings, and measures what the study says: its suite. */
  public static Contender of(String name) {
    return new Contender(name, null, Keys.NONE);
  }

  /** Sets an option, as {@link Study#option} does. */
  public Contender option(String flag, Object... values) {
    return new Contender(name, subject, keys.withOption(flag, values));
  }

  /** Adds a server of its own, which is started afresh for each trial. */
  public Contender service(Service service) {
    return new Contender(name, subject, keys.withMember("services", service.name, service.keys));
  }
}
