package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One virtual user. It has one request at a time, and keeps its place, its captures and its
 * cookies.
 */
public final class User {
  /** A short value, or a plain word, is more likely an id or a name than a secret. */
  private static final Pattern NO_SECRET = Pattern.compile("(?s).{0,5}|\\p{L}{0,15}");

  private final Traffic traffic;
  private final Sequence sequence;
  private final boolean identifiesCalls;
  private final Scope.Values values;
  private final @Nullable Call only;
  private final CookieJar cookies;
  private final List<Map.Entry<String, String>> replyHeaders = new ArrayList<>();
  private @Nullable List<Map<String, @Nullable Object>> rows;
  private int nextBefore;
  private int nextStep;

  /** With {@code identifiesCalls}, each call gets the identity by which replies are compared. */
  public User(Traffic traffic, Sequence sequence, int index, boolean identifiesCalls) {
    this.traffic = traffic;
    this.sequence = sequence;
    this.identifiesCalls = identifiesCalls;
    cookies = new CookieJar(traffic.isPlainHttp, System::currentTimeMillis);
    values = new Scope.Values(sequence.ofUser(index));
    only = traffic.isPlain() ? traffic.plans.get(0).fixed : null;
  }

  /** Whether it has steps of {@code before} left. */
  public boolean isPreparing() {
    return nextBefore < traffic.before.size();
  }

  /** How many requests make a pass that must run whole, on one connection; else 1. */
  public int requestsTogether() {
    return traffic.hasSessions && traffic.inOrder ? traffic.plans.size() : 1;
  }

  /** Whether its next request relies on what its last one left on the connection. */
  public boolean isUnderWay() {
    return traffic.hasSessions && (nextStep > 0 || (nextBefore > 0 && isPreparing()));
  }

  /** A new session lacks what the steps of {@code before} set up, so they come next. */
  public void reconnects() {
    nextBefore = traffic.hasSessions ? 0 : nextBefore;
  }

  /** Gives up the pass that it is in the middle of. */
  public void startAfresh() {
    nextStep = 0;
  }

  public Call next() {
    if (only != null) {
      return only;
    }
    Call call;
    try {
      call = isPreparing() ? traffic.before.get(nextBefore++).call(values, false) : nextMeasured();
    } catch (BadInput misfit) {
      // Its message may show a value that did not fit.
      keepSecrets();
      throw misfit;
    }
    if (!traffic.isScenario()) {
      return call;
    }
    replyHeaders.clear();
    rows = null;
    return new Call(
        call.step(), cookies.addTo(call.request()), call.identity(), call.recordedStatus());
  }

  private Call nextMeasured() {
    if (nextStep == 0) {
      values.pass = sequence.next();
    }
    if (traffic.replay != null) {
      return traffic.replayed(traffic.replay, values, identifiesCalls);
    }
    Plan plan = traffic.inOrder ? traffic.plans.get(nextStep) : traffic.choose(values.pass);
    nextStep = traffic.inOrder ? (nextStep + 1) % traffic.plans.size() : 0;
    return plan.call(values, identifiesCalls);
  }

  public void header(Call call, String name, String value) {
    replyHeaders.add(Map.entry(name, value));
    if (traffic.keepsCookies && name.equalsIgnoreCase("Set-Cookie")) {
      cookies.take(value, call.request());
    }
  }

  /** An empty list for the rows of the call's reply, if it captures anything. */
  public @Nullable List<Map<String, @Nullable Object>> rows(Call call) {
    rows = call.step().rules().captures().isEmpty() ? null : new ArrayList<>();
    return rows;
  }

  /**
   * Takes the step's values from a reply that is otherwise right. Returns what it lacks, if
   * anything.
   */
  public @Nullable String capture(Call call, byte[] body) {
    Capture.Reply reply = new Capture.Reply(call.request().path(), replyHeaders, body, rows);
    for (Capture capture : call.step().rules().captures()) {
      Value value =
          traffic.hasCommands
              ? capture.inStored(reply)
              : capture.in(reply, call.step().method() != null);
      if (value == null) {
        return capture.failure();
      }
      values.captured.put(capture.name, value);
    }
    return null;
  }

  /**
   * The later steps of a pass would lack what a failed one was to capture, or would run outside its
   * transaction, so they are left out. So is the rest of {@code before}.
   */
  public void failed(Step step) {
    nextBefore = traffic.before.size();
    if (traffic.hasSessions || !step.rules().captures().isEmpty()) {
      nextStep = 0;
    }
  }

  /** The values of its pass, a line of name=value each, in which the masker can tell a secret. */
  public String namedValues() {
    return traffic
        .allPlans()
        .flatMap(plan -> plan.variables.stream())
        .map(variable -> variable.name() + "=" + variable.in(values).text())
        .collect(Collectors.joining("\n"));
  }

  /** Has what it was given masked from now on, since a server may echo or log any of it. */
  public void keepSecrets() {
    Stream.concat(
            values.captured.values().stream().filter(Value::mayBeToken).map(Value::text),
            cookies.values())
        .filter(value -> !NO_SECRET.matcher(value).matches())
        .forEach(traffic.masker()::addValueAndItsLike);
    values.captured.forEach((name, value) -> traffic.masker().learn(name, value.text()));
    traffic.keepSecrets(values);
  }
}
