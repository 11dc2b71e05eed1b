package dev.bakeoff.journal;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.text.secrets.Secrets;
import java.util.List;

/**
 * Copies of the model's records that are safe to save or publish, since their secrets are masked.
 */
public final class Masked {
  private Masked() {}

  public static List<Caveat> caveats(List<Caveat> caveats) {
    return caveats.stream()
        .map(each -> new Caveat(each.code(), each.contender(), Secrets.mask(each.message())))
        .toList();
  }
}
