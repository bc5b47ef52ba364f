/** A farm's settings, tokens and certificates, as validated records, and Akka's view of them. */
package dev.troupe.cluster;
