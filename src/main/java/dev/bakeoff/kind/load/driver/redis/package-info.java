/** Redis's protocol, RESP2, which Valkey and others speak too. */
@NullMarked
package dev.bakeoff.kind.load.driver.redis;

import org.jspecify.annotations.NullMarked;
