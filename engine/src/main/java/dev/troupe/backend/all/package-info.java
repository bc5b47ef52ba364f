/** The one place that lists the backends. */
package dev.troupe.backend.all;
