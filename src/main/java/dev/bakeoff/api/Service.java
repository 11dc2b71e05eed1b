package dev.bakeoff.api;

/** A server that Bakeoff starts and stops. It is immutable: each method returns a changed copy. */
public final class Service {
  final String name;
  final Keys keys;

  private Service(String name, Keys keys) {
    this.name = name;
    this.keys = keys;
  }

  /**
   * A server that this shell command runs. The command may use {@code {port}} and {@code {tmp}}.
   */
  public static Service of(String name, String start) {
    return new Service(name, Keys.NONE.with("start", start));
  }

  /** Sets any key that a service has in a study file, such as {@code ready} or {@code cpus}. */
  public Service option(String key, Object... values) {
    return new Service(name, keys.withOption(key, values));
  }

  /** Sets a variable of its environment. */
  public Service env(String variable, String value) {
    return new Service(name, keys.withMember("env", variable, value));
  }

  /** Renders a file into its folder. {@code source} is a file's name, or several lines of text. */
  public Service template(String file, String source) {
    return new Service(name, keys.withMember("templates", file, source));
  }
}
