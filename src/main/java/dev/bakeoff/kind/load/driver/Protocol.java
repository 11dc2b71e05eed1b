package dev.bakeoff.kind.load.driver;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.Set;
import java.util.function.Consumer;

/**
 * All that Bakeoff knows of one protocol. No other code tests a URL's scheme.
 *
 * @param usualPort 0 if a URL must give its port
 * @param standIn starts a local stand-in for its servers, on which the driver's code is warmed
 * @param check refuses, with {@link BadInput}, a request that it could never send
 */
public record Protocol(
    String scheme,
    int usualPort,
    Set<Feature> features,
    DriverFactory driver,
    StandIn.Factory standIn,
    Consumer<Destination> check) {
  /** Makes a driver. It may look the host up, but does not connect. */
  public interface DriverFactory {
    Driver create(Destination destination) throws IOException;
  }

  /** A protocol whose features say all that there is to check. */
  Protocol(
      String scheme,
      int usualPort,
      Set<Feature> features,
      DriverFactory driver,
      StandIn.Factory standIn) {
    this(scheme, usualPort, features, driver, standIn, destination -> {});
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Refuses {@code what} the user asked for if it needs a feature that this protocol lacks. */
  public void require(Feature feature, String what) {
    if (!has(feature)) {
      throw new BadInput(what + " does not apply to " + scheme);
    }
  }
}
