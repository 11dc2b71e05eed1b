package dev.bakeoff.model;

/** How many right answers of one sort a group of requests had. */
public record ReplyCount(Group group, ReplySort sort, long replies) {
  /**
   * Requests that are alike. Contenders get unequally far through a replay, so only shares inside
   * such a group can be compared.
   *
   * @param step its place among the measured steps
   * @param recorded how a replayed file says that they were answered; FULL if nothing says so
   */
  public record Group(int step, ReplySort recorded) {}
}
