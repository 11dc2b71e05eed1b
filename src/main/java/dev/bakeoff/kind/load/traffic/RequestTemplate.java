package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.mapping.proto.RpcMethod;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the requests of one step. Whatever has no placeholder is made once. */
interface RequestTemplate {
  /** What reports call the step, unless the user names it. */
  String name();

  /** Where its placeholders get their values. */
  Stream<Scope.Source> sources();

  Request fill(Scope.Values values, boolean isReused);

  /** The gRPC method that it calls, once the schema is known. */
  default @Nullable RpcMethod method() {
    return null;
  }

  /** Whether there is something to upload. */
  default boolean hasBody() {
    return false;
  }

  /** Whether it is known to change what other requests read. */
  default boolean writes() {
    return writtenTables().findAny().isPresent();
  }

  default Stream<String> writtenTables() {
    return Stream.empty();
  }

  /** Whether it names this table, other than to insert into it. */
  default boolean reads(String table) {
    return false;
  }

  /** Whether a transaction is open after it, given whether one was before it. */
  default boolean leavesTransactionOpen(boolean wasOpen) {
    return wasOpen;
  }

  /** Whether it is safe to send twice. */
  default boolean isIdempotent() {
    return false;
  }
}
