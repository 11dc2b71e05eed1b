/** The only public Java API. It stays compatible from release to release. */
package dev.bakeoff.api;
