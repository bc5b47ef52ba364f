/** The loopback server that Studio's plugin talks to, and the sessions that it keeps. */
package dev.troupe.backend.studio.bridge;
