package dev.bakeoff.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import java.nio.file.Path;
import java.util.List;

/** The samples of a journal's first case. One round of them shows what a profile covers. */
public record Sampled(Profiles profiles) {
  public static Sampled in(Path journal) {
    return new Sampled(JournalReader.read(journal).cases().get(0).profiles());
  }

  /** The share of a contender's time in stacks that have this function. */
  public double share(int contender, String function) {
    Profile all = profiles.of(contender);
    assertThat(all.total()).as("the samples; problems: %s", profiles.problems()).isPositive();
    Profile within =
        all.mapped(
            stack -> stack.stream().anyMatch(it -> it.name().equals(function)) ? stack : List.of());
    return within.total() / all.total();
  }
}
