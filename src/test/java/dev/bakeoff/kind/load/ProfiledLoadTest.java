package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.plan.Options;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfiledLoadTest {
  private static final Pace TEN_SECONDS =
      new Pace(
          4, 1, Duration.ofSeconds(10), Long.MAX_VALUE, 0, false, Duration.ZERO, Duration.ZERO);

  @TempDir Path dir;

  private static List<Throughput.Share> eachUserMade(long requestsInASecond) {
    return Collections.nCopies(4, new Throughput.Share(requestsInASecond, 1, true));
  }

  @Test
  void aTrialIsShortenedAsFarAsEachUserStillMakesFivePasses() {
    assertThat(ProfiledLoad.shortened(TEN_SECONDS, 3, eachUserMade(1000)).duration())
        .hasMillis(1300);
    assertThat(ProfiledLoad.shortened(TEN_SECONDS, 3, eachUserMade(5)).duration()).hasSeconds(3);
    assertThat(ProfiledLoad.shortened(TEN_SECONDS, 3, eachUserMade(1))).isEqualTo(TEN_SECONDS);
  }

  @Test
  void aCountOfRequestsAndAColdServerKeepTheirLength() {
    Pace counted = TEN_SECONDS.ofCount(100_000);
    assertThat(ProfiledLoad.shortened(counted, 1, eachUserMade(1000))).isEqualTo(counted);
    assertThat(ProfiledLoad.shortened(TEN_SECONDS, 1, List.of())).isEqualTo(TEN_SECONDS);
  }

  @Test
  void onlyAnOpenLoopIsMovedOffTheBeat() {
    assertThat(ProfiledLoad.offBeat(TEN_SECONDS.atRate(1000), 0.5).rate())
        .isCloseTo(970, within(1e-6));
    assertThat(ProfiledLoad.offBeat(TEN_SECONDS, 0.5)).isEqualTo(TEN_SECONDS);
  }

  private Options limitsLeftOf(String slo) throws IOException {
    String study = "load: {slo: '" + slo + "'}\ncontenders: {a: 'http://127.0.0.1:1/'}";
    return ProfiledLoad.withoutLimitsOnSpeed(
        Studies.read(dir, study, Options.NONE).cases().get(0).baseline().options());
  }

  @Test
  void onlyALimitOnErrorsHoldsUnderASampler() throws IOException {
    assertThat(limitsLeftOf("latency_p99<5ms").all(LoadOptions.SLO)).isEmpty();
    assertThat(limitsLeftOf("latency_p99<5ms,error_rate<2%").all(LoadOptions.SLO))
        .extracting(limit -> limit.metric().name())
        .containsExactly("error_rate");
  }
}
