package dev.bakeoff.kind.load.generator;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.StepCounts;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.reply.ErrorKind;
import dev.bakeoff.kind.load.reply.ReplyCheck;
import dev.bakeoff.kind.load.traffic.Call;
import dev.bakeoff.kind.load.traffic.RecordedValues;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.kind.load.traffic.User;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.secret.AllowList;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Text;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One user's requests and replies: it has the next call, checks its reply, and counts how it ended.
 */
final class Visit {
  private static final int LONGEST_PATH_SHOWN = 100;

  private static final Pattern TOKEN = Pattern.compile("(?=[-\\w]*\\d)[-\\w]{20,}");

  private static final String STALE =
      "\nThese requests may have changed the data since. If so, nothing is wrong: leave"
          + " --same-output out, or give the step \"same-output: false\".";

  private final Workload workload;
  private final User user;
  private final int users;
  private final boolean countsSteps;
  private final boolean mayStream;
  private final Arrivals arrivals = new Arrivals(System::nanoTime);
  private final @Nullable ReplyCheck[] checks;
  private @Nullable Call call;
  private @Nullable ReplyCheck check;
  private @Nullable String lacking;
  private boolean isBefore;

  // These are parts of the call. Among hundreds of users, it has left the CPU's cache by its reply.
  private @Nullable Step step;
  private String method = "";
  private int recordedStatus;

  Visit(Workload workload, User user, int users) {
    this.workload = workload;
    this.user = user;
    this.users = users;
    countsSteps = workload.traffic().steps().size() > 1;
    mayStream = workload.destination().target().protocol().has(Feature.STREAMS);
    checks = new ReplyCheck[workload.traffic().steps().size()];
  }

  User user() {
    return user;
  }

  Call call() {
    return requireNonNull(call);
  }

  Step step() {
    return requireNonNull(step);
  }

  ReplyCheck check() {
    return requireNonNull(check);
  }

  Arrivals arrivals() {
    return arrivals;
  }

  /** Whether the call is a step of {@code before}. */
  boolean isBefore() {
    return isBefore;
  }

  void nextCall() {
    isBefore = user.isPreparing();
    call = user.next();
    lacking = null;
    arrivals.reset();
    step = call.step();
    method = call.request().method();
    recordedStatus = call.recordedStatus();
    if (checks[step.index()] == null) {
      checks[step.index()] =
          new ReplyCheck(
              workload.expected().forStep(step.rules(), isBefore), step, users * checks.length);
    }
    check = checks[step.index()];
  }

  /** The request that is about to be sent, perhaps for the second time. */
  Request request() {
    check().reset(call().identity(), recordedStatus);
    return call().request();
  }

  /** Ends the reply; null if it was right. */
  @Nullable ErrorKind judge() {
    arrivals.ended();
    ErrorKind error = check().finish();
    if (check().becameReference()) {
      requireNonNull(workload.expected().references()).describe(call().identity(), this::keyText);
    }
    if (error == null && !step().rules().captures().isEmpty()) {
      lacking = user.capture(call(), check().keptBody());
      return lacking == null ? null : ErrorKind.BODY;
    }
    return error;
  }

  /** What a call's identity may be made of: its path, and the values of its pass. */
  private String keyText() {
    return call().request().path() + "\n" + user.namedValues();
  }

  /** What was wrong with the reply that {@link #judge} has just refused. */
  String describe() {
    boolean mayBeStale = check().wasCompared() && workload.traffic().mayWrite();
    return lacking == null
        ? check().describe() + (mayBeStale ? STALE : "")
        : lacking + (check().readsBody() ? " in: " + check().excerpt() : "");
  }

  void countRight(Counts counts, long due, long nanos) {
    took(counts, due, nanos, false);
    counts.right++;
    ReplySort sort = check().isEmpty() ? ReplySort.EMPTY : ReplySort.of(check().status(), method);
    counts.replies.count(
        step().index(),
        ReplySort.of(recordedStatus, method),
        sort == ReplySort.FULL && arrivals.isStreamWithoutEvents() ? ReplySort.NO_EVENTS : sort);
    if (check().wasCompared()) {
      counts.compared++;
      counts.comparedContent |= check().hasBody();
    }
    if (countsSteps) {
      StepCounts own = counts.of(step());
      own.latency.recordValue(nanos);
      own.right++;
    }
  }

  private void took(Counts counts, long due, long nanos, boolean timedOut) {
    counts.took(nanos);
    if (mayStream) {
      arrivals.count(counts.of(step()).times, due, nanos, timedOut);
    }
  }

  /** A time-out has a latency too, of {@code nanos}. */
  void countError(Counts counts, ErrorKind kind, long due, long nanos, Supplier<String> evidence) {
    Supplier<String> sample = () -> sample(evidence);
    counts.error(kind, sample);
    if (kind == ErrorKind.TIMEOUT) {
      took(counts, due, nanos, true);
    }
    if (countsSteps) {
      StepCounts own = counts.of(step());
      own.errors++;
      own.refusals += kind == ErrorKind.STATUS || kind == ErrorKind.BODY ? 1 : 0;
      own.sample = own.sample != null ? own.sample : sample.get();
      if (kind == ErrorKind.TIMEOUT) {
        own.latency.recordValue(nanos);
      }
    }
    user.failed(step());
  }

  private String describe(List<?> bound, Masker masker) {
    return Text.cut(masker.mask(step().name()), LONGEST_PATH_SHOWN / 2)
        + (bound.isEmpty() ? "" : " with " + bound);
  }

  private String sample(Supplier<String> evidence) {
    if (workload.traffic().isPlain()) {
      return evidence.get();
    }
    user.keepSecrets();
    Masker masker = workload.traffic().masker();
    Request request = call().request();
    // The query of a replayed line may hold a code or a key that nothing else has seen.
    new AllowList(masker).learn("url", request.path());
    // A header with a placeholder is known only as it was typed, and not as it was filled.
    RecordedValues.hide("", request.headers(), masker);
    String what =
        request.sql() != null
            ? describe(request.sql().values(), masker)
            : step().method() != null
                ? describe(masker.mask(user.namedValues()).lines().toList(), masker)
                : request.method() + " " + request.path();
    String sample =
        Text.cut(Text.printable(masker.mask(what)), LONGEST_PATH_SHOWN) + " → " + evidence.get();
    // The baseline's reply, or a part of it, may hold a token of another user's.
    return workload.traffic().isScenario() ? TOKEN.matcher(sample).replaceAll(Masker.MASK) : sample;
  }
}
