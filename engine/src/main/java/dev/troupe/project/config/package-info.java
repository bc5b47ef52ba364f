/** A project's configuration, read into records. */
package dev.troupe.project.config;
