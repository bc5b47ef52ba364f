/** {@code troupe debug}: one run under the Debug Adapter Protocol. */
package dev.troupe.frontend.debug;
