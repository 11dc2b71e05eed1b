package dev.bakeoff.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfiledServicesTest {
  private static final List<Frame> WAITING = List.of(Frame.WAITING);

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "the server took its client's CPU, 10, 8, 8",
    "a neighbour took it too, 30, 8, 8",
    "the client slept while the server worked, 30, 1, 1",
    "the server worked beside its client, 3, 8, 1"
  })
  void aClientThatComputedFor2AndSleptFor1(String when, double wall, double served, double waited) {
    Profile profile = new Profile(Map.of(List.of(Frame.library("ask", "")), 2.0, WAITING, 1.0));
    assertThat(ProfiledServices.withServersTurns(profile, wall, served).seconds())
        .as(when)
        .containsEntry(WAITING, waited);
  }
}
