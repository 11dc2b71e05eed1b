package dev.bakeoff.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitTest {
  @ParameterizedTest
  @CsvSource({
    "MS,s,0.001",
    "Milliseconds,s,0.001",
    "µs/op,s,1e-6",
    "ms per iteration,s,0.001",
    "mib,B,1048576",
    "MB/sec,B/s,1e6",
    "Mb/s,B/s,125000",
    "Gbps,B/s,1.25e8",
    "MBps,B/s,1e6",
    "ops/ms,1/s,1000",
    "kops/s,1/s,1000",
    "Requests per second,1/s,1",
    "RPS,1/s,1",
    "widgets/s,1/s,1",
    "%,1,0.01",
    "Mb,Mb,1",
    "ms/s,ms/s,1",
    "hits/op,hits,1"
  })
  void usualSpellingsAreMultiplesOfABase(String written, String base, double factor) {
    assertThat(Unit.parse(written).base()).isEqualTo(base);
    assertThat(Unit.parse(written).factor()).isCloseTo(factor, withinPercentage(1e-9));
  }
}
