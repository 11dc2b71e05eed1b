package dev.bakeoff.api;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalInt;

/** What one contender's trials gave, in one case. */
public final class ContenderResult {
  private final Fields fields;

  /** Only a contender that is OK is ranked. */
  public enum Status {
    /** Every trial went well. */
    OK,
    /** It threw, exited, timed out or could not start. */
    FAILED,
    /** It gave a wrong answer. */
    WRONG,
    /** It is a codec that cannot hold the data. */
    UNSUPPORTED,
    /** Its figure is not of the work that was meant. The option {@code accept} ranks it anyway. */
    INVALID
  }

  ContenderResult(Fields fields) {
    this.fields = fields;
  }

  /** Its name. */
  public String name() {
    return fields.text("name");
  }

  /** Whether it is ranked. */
  public Status status() {
    return fields.word("status", Status.class);
  }

  /** Why it is not, with the evidence. */
  public Optional<String> reason() {
    return fields.optionalText("reason");
  }

  /** How many trials it had. */
  public int trials() {
    return (int) fields.number("trials");
  }

  /** Its last round, if it was dropped from the later ones for being out of the running. */
  public OptionalInt droppedAfter() {
    return fields.optionalNumber("dropped_after").stream().mapToInt(round -> (int) round).findAny();
  }

  /** Its figures, by the name of each metric. */
  public Map<String, Figure> metrics() {
    return fields.members("metrics", value -> new Figure(new Fields((Map<?, ?>) value)));
  }

  /** Its figures for each request; none unless it got a mix, a scenario or a replay. */
  public List<Request> requests() {
    return fields.map().get("requests") == null ? List.of() : fields.list("requests", Request::new);
  }

  /**
   * One request.
   *
   * @throws NoSuchElementException if none has this name
   */
  public Request request(String name) {
    return requests().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("no " + name + " among " + requests()));
  }

  @Override
  public String toString() {
    return name() + ": " + status() + reason().map(why -> ", " + why).orElse("");
  }
}
