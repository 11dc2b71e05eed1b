package dev.bakeoff.api;

/**
 * A contender with settings of its own, which override the study's. It is immutable: each method
 * returns a changed copy.
 */
public final class Contender {
  final String name;
  final String subject;
  final Keys keys;

  private Contender(String name, String subject, Keys keys) {
    this.name = name;
    this.subject = subject;
    this.keys = keys;
  }

  /** The subject is its snippet or {@code Class#method}, its command, its URL or its codec. */
  public static Contender of(String name, String subject) {
    return new Contender(name, subject, Keys.NONE);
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
