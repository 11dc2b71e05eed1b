package dev.bakeoff.plan;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.trial.Stage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One contender as the user described it, with its case's parameters filled in.
 *
 * @param directory where its commands run, and its files are found
 * @param origin the file and line that describe it, with a colon; empty for a command line
 */
public record ContenderSpec(
    ContenderHeader header,
    FlagValues flags,
    Path directory,
    Surroundings surroundings,
    String origin) {
  public static ContenderSpec of(ContenderHeader header, FlagValues flags) {
    return new ContenderSpec(header, flags, Path.of(""), Surroundings.NONE, "");
  }

  /** With ports and folders filled in as far as they are known, for checking and for setups. */
  public ContenderSpec sample() {
    return filled(surroundings.placeholders());
  }

  private ContenderSpec filled(Map<String, String> placeholders) {
    Map<String, String> all = new HashMap<>(placeholders);
    if (!origin.isEmpty()) {
      all.put("dir", directory.toAbsolutePath().toString());
    }
    return new ContenderSpec(
        new ContenderHeader(
            header.name(), Placeholders.fill(header.subject(), all), header.parameters()),
        flags.filled(all),
        directory,
        surroundings,
        origin);
  }

  /** Reads something from the sample, and puts the entry's place before any complaint. */
  public <T> T checked(Function<ContenderSpec, T> reader) {
    try {
      return reader.apply(sample());
    } catch (BadInput e) {
      throw new BadInput(origin + e.getMessage());
    }
  }

  public @Nullable String hook(String flag) {
    if (flags.get(flag).size() > 1) {
      throw new BadInput(flag + " takes one command");
    }
    return flags.get(flag).stream().findFirst().orElse(null);
  }

  /** A contender that puts its setup and its servers in place around what {@code build} makes. */
  public Contender contender(
      Stage stage, Stage.Fixture fixture, BiFunction<ContenderSpec, Runnable, Contender> build) {
    AtomicReference<@Nullable Contender> built = new AtomicReference<>();
    return round ->
        surroundings
            .awaitShared()
            .or(() -> stage.enter(fixture))
            .map(Outcome::failed)
            .orElseGet(
                () ->
                    surroundings.around(
                        directory,
                        (placeholders, measuring) -> {
                          try {
                            if (built.get() == null || surroundings.changes()) {
                              built.set(build.apply(filled(placeholders), measuring));
                            }
                          } catch (BadInput e) {
                            return Outcome.failed(String.valueOf(e.getMessage()));
                          }
                          return requireNonNull(built.get()).measure(round);
                        }));
  }
}
