/**
 * The only public Java API, which stays compatible from release to release. A {@link
 * dev.bakeoff.api.Study} describes a comparison and runs it, and gives a {@link
 * dev.bakeoff.api.Result}. {@link dev.bakeoff.api.Codec} is what a user implements to enter a codec
 * in a comparison of formats.
 *
 * <p>It may not know any other package of Bakeoff, or any library: it runs in users' programs, with
 * no other class of ours in sight.
 */
package dev.bakeoff.api;
