/**
 * The only public Java API, which stays compatible from release to release. {@link
 * dev.bakeoff.api.Codec} is what a user implements to enter a codec in a comparison of formats.
 *
 * <p>It may not know any other package of Bakeoff: users' jars are loaded with no other class of
 * ours in sight.
 */
package dev.bakeoff.api;
