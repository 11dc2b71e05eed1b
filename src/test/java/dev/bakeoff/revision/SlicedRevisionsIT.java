package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command is too short for slices, so that the pilots' answer is the same on any machine. */
class SlicedRevisionsIT extends Project {
  private static final String PILOTS_ANSWER = "Whole trials were used instead of slices";

  @Test
  void revisionsOfACommandAreTriedInSlicesWithoutBeingAsked() throws Exception {
    project("script run 'echo cost=1'", "");
    Result result = run("B ./run" + REVISIONS).expect(0);
    assertThat(result.err()).contains(PILOTS_ANSWER);
    assertThat(caveats(result.first())).doesNotContain("not_sliced");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--prepare true", "--conclude true", "--check true", "--order rounds"})
  void aHookAroundEachTrialOrAnOrderKeepsWholeTrials(String flag) throws Exception {
    project("script run 'echo cost=1'", "");
    assertThat(run("B ./run " + flag + REVISIONS).expect(0).err()).doesNotContain(PILOTS_ANSWER);
  }
}
