package dev.bakeoff.kind.load.generator;

import static dev.bakeoff.model.Timing.EVENT_GAP;
import static dev.bakeoff.model.Timing.FIRST_BYTE;
import static dev.bakeoff.model.Timing.FIRST_EVENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.counts.ReplyTimes;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.reply.Expectations;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.kind.load.reply.ReplyCheck;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.model.Timing;
import dev.bakeoff.plan.Options;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Times are small numbers of nanoseconds, which a histogram holds exactly. */
class ArrivalsTest {
  private static final long DUE = 5_000;
  private static final long TIMEOUT = 1_000;

  private final ReplyCheck check =
      new ReplyCheck(
          Expectations.of(Options.NONE, new References()),
          new Step(0, 0, "", Step.Rules.USUAL, null),
          1);
  private final ReplyTimes times = new ReplyTimes();
  private long now;
  private long reads;

  /** Each look at the clock takes time, as parsing does. */
  private final Arrivals arrivals = new Arrivals(() -> now++);

  private void head(long at, EventFormat format) {
    now = DUE + at;
    arrivals.firstByte(++reads);
    arrivals.stream(format, check);
  }

  private void read(long at, String... chunks) {
    now = DUE + at;
    arrivals.firstByte(++reads);
    for (String chunk : chunks) {
      arrivals.body(Unpooled.copiedBuffer(chunk, UTF_8), reads, check);
    }
  }

  private void end(long at) {
    arrivals.ended();
    arrivals.count(times, DUE, at, false);
    arrivals.reset();
  }

  private void timeOut() {
    arrivals.count(times, DUE, TIMEOUT, true);
    arrivals.reset();
  }

  private List<Long> all(Timing timing) {
    List<Long> values = new ArrayList<>();
    times
        .histogram(timing)
        .recordedValues()
        .forEach(
            each ->
                values.addAll(
                    Collections.nCopies(
                        (int) each.getCountAtValueIteratedTo(), each.getValueIteratedTo())));
    return values;
  }

  @Test
  void anEventComesWhenItIsWhole() {
    head(10, EventFormat.SERVER_SENT);
    read(20, ": wait\r\n\r\n");
    read(30, "data: a\r");
    read(40, "\n");
    read(100, "\r");
    read(110, "\n");
    read(150, "data: b\r\n\r\n", "data: c\r\n\r\nda");
    read(220, "ta: d\r\n\r\n");
    read(290, "data: [DONE]\r\n\r\n");
    end(300);
    assertThat(all(FIRST_BYTE)).containsExactly(10L);
    assertThat(all(FIRST_EVENT)).containsExactly(100L);
    assertThat(all(EVENT_GAP)).containsExactly(0L, 50L, 70L);
    assertThat(times.events(0).events()).isEqualTo(4);
  }

  @Test
  void aLastLineWithoutItsNewlineCameWithItsLastByte() {
    head(10, EventFormat.JSON_LINES);
    read(20, "1\n");
    read(50, "2");
    read(90, "");
    end(90);
    assertThat(all(EVENT_GAP)).containsExactly(30L);
  }

  @Test
  void aPlainReplyHasOnlyAFirstByte() {
    read(10, "data: a\n\n");
    end(30);
    end(40);
    timeOut();
    assertThat(all(FIRST_BYTE)).containsExactly(10L, 40L, TIMEOUT);
    assertThat(all(FIRST_EVENT)).isEmpty();
  }

  @Test
  void timeOutsAreAmongTheSlowestAndTheirEventsAreNoWork() {
    timeOut();
    head(10, EventFormat.JSON_LINES);
    timeOut();
    head(10, EventFormat.JSON_LINES);
    read(20, "1\n");
    read(30, "2\n");
    timeOut();
    assertThat(all(FIRST_EVENT)).containsExactly(20L, TIMEOUT, TIMEOUT);
    assertThat(all(EVENT_GAP)).containsExactly(10L, 970L);
    assertThat(times.events(0).events()).isZero();
  }

  @Test
  void aGapThatATimeOutCutShortDoesNotCount() {
    head(10, EventFormat.JSON_LINES);
    read(500, "1\n");
    read(990, "2\n");
    timeOut();
    assertThat(all(EVENT_GAP)).containsExactly(490L);
  }

  @Test
  void aStreamWithoutEventsCountsItsEndOnlyBesideStreamsThatHadSome() {
    head(10, EventFormat.JSON_LINES);
    end(700);
    assertThat(all(FIRST_EVENT)).isEmpty();
    head(10, EventFormat.JSON_LINES);
    read(20, "1\n");
    end(30);
    assertThat(all(FIRST_EVENT)).containsExactly(20L, 700L);
  }
}
