/** The one place that lists the frameworks. */
package dev.troupe.framework.all;
