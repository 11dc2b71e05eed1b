/**
 * What runs inside a Java snippet's JVM. {@link dev.bakeoff.kind.function.jvm.SnippetServer}
 * answers Bakeoff, and {@link dev.bakeoff.kind.function.jvm.Sink} takes the snippet's results.
 *
 * <p>It may know nothing but the JDK. Its classes are copied beside the snippet's, so that none of
 * Bakeoff's libraries gets onto the user's class path.
 */
package dev.bakeoff.kind.function.jvm;
