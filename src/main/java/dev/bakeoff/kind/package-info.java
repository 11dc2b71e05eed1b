/**
 * What the contenders of a study can be. Each package below this one is a kind, with a {@code
 * ContenderKind} as its way in. No kind knows another.
 */
package dev.bakeoff.kind;
