/**
 * Makes a schema file ready for one input. {@code Binder} has the format's own parser read the
 * {@code SchemaFile}, fits each message to it, and has code generated and kept in the {@code
 * CodeCache}. All of that happens once, untimed, in a worker.
 *
 * <p>Fitting follows each format's own rules for JSON. It gives a tree in the schema's terms, which
 * every codec of that format must give back exactly, or throws a {@code Misfit}.
 */
package dev.bakeoff.kind.format.binding;
