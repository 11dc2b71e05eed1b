package dev.bakeoff.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Moments as reports write them. */
public final class Dates {
  private static final DateTimeFormatter MINUTES =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  private Dates() {}

  public static String utc(Instant moment) {
    return in(ZoneOffset.UTC, moment) + " UTC";
  }

  public static String in(ZoneId zone, Instant moment) {
    return MINUTES.withZone(zone).format(moment);
  }
}
